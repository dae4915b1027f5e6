//go:build integration

package testscripts

import (
	"context"
	"net"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestIntegration runs the scripts that need real programs. They can also use:
//
//	freeport VARIABLE   set a variable to a loopback port that nothing listens on
//	awaitport PORT      wait until something listens on it
func TestIntegration(t *testing.T) {
	p := params(build(t), integrationDir)
	p.Cmds["freeport"], p.Cmds["awaitport"] = freePort, awaitPort
	testscript.Run(t, p)
}

func freePort(ts *testscript.TestScript, _ bool, args []string) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	ts.Check(err)
	ts.Setenv(args[0], strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	ts.Check(listener.Close())
}

func awaitPort(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if conn, err := new(net.Dialer).DialContext(context.Background(), "tcp", "127.0.0.1:"+args[0]); err == nil {
			ts.Check(conn.Close())
			return
		}
	}
	ts.Fatalf("nothing listens on port %s", args[0])
}
