package testscripts

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// These commands are for programs that keep running:
//
//	daemon NAME PROGRAM [ARG...]        start one, which reads any NAME.in and writes NAME.out and NAME.log
//	await [-N] FILE PATTERN [VARIABLE]  wait for N matches, and keep the last one's last group
//	signal NAME|PID INT|KILL|STOP|CONT  send it a signal
//	reap NAME [CODE]                    wait for it to exit, with that code

// longestWait ends a test that hangs. It is no measure of speed.
const longestWait = 4 * time.Minute

type daemon struct {
	*exec.Cmd
	exited chan struct{}
}

// daemons holds each by the path of its name.
var daemons sync.Map

func startDaemon(ts *testscript.TestScript, _ bool, args []string) {
	name := ts.MkAbs(args[0])
	ts.Check(ts.Exec("bash", "-c", `for v in $(compgen -e); do printf '%s=%s\0' "$v" "${!v}"; done`))
	const script = `[[ -e $0.in ]] && exec <"$0.in"; exec "$@" >>"$0.out" 2>>"$0.log"`
	d := daemon{exec.CommandContext(context.Background(), "bash", append([]string{"-c", script, name}, args[1:]...)...), make(chan struct{})}
	d.Dir, d.Env = ts.MkAbs("."), strings.Split(strings.TrimSuffix(ts.ReadFile("stdout"), "\x00"), "\x00")
	ts.Check(os.WriteFile(name+".out", nil, 0o666))
	ts.Check(os.WriteFile(name+".log", nil, 0o666))
	ts.Check(d.Start())
	go func() {
		_ = d.Wait() // reap reads the code
		close(d.exited)
	}()
	daemons.Store(name, d)
	ts.Defer(func() {
		_ = d.Process.Kill() // it may have exited
		<-d.exited
		log, _ := os.ReadFile(name + ".log")
		ts.Logf("the end of %s.log:\n%s", args[0], log[max(0, len(log)-2000):])
	})
}

func daemonOf(ts *testscript.TestScript, name string) daemon {
	d, ok := daemons.Load(ts.MkAbs(name))
	if !ok {
		ts.Fatalf("there is no daemon %s", name)
	}
	return d.(daemon)
}

func await(ts *testscript.TestScript, _ bool, args []string) {
	want := 1
	if n, err := strconv.Atoi(args[0]); err == nil {
		want, args = -n, args[1:]
	}
	pattern := regexp.MustCompile("(?m)" + args[1])
	var text []byte
	for deadline := time.Now().Add(longestWait); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		text, _ = os.ReadFile(ts.MkAbs(args[0])) // it may not be there yet
		if found := pattern.FindAllSubmatch(text, want); len(found) == want {
			if last := found[want-1]; len(args) > 2 {
				ts.Setenv(args[2], string(last[len(last)-1]))
			}
			return
		}
	}
	ts.Fatalf("%s never matched %q %d times; it ends:\n%s", args[0], args[1], want, text[max(0, len(text)-2000):])
}

func signalDaemon(ts *testscript.TestScript, _ bool, args []string) {
	signal := map[string]syscall.Signal{"INT": syscall.SIGINT, "KILL": syscall.SIGKILL, "STOP": syscall.SIGSTOP, "CONT": syscall.SIGCONT}[args[1]]
	pid, err := strconv.Atoi(args[0])
	if err != nil {
		pid = daemonOf(ts, args[0]).Process.Pid
	}
	process, err := os.FindProcess(pid)
	ts.Check(err)
	ts.Check(process.Signal(signal))
	if signal == syscall.SIGSTOP {
		ts.Defer(func() { _ = process.Signal(syscall.SIGCONT) }) // so that it can exit, unless it has
	}
}

func reap(ts *testscript.TestScript, _ bool, args []string) {
	d := daemonOf(ts, args[0])
	select {
	case <-d.exited:
	case <-time.After(longestWait):
		ts.Fatalf("%s is still running", args[0])
	}
	if code := strconv.Itoa(d.ProcessState.ExitCode()); len(args) > 1 && code != args[1] {
		ts.Fatalf("%s exited with %s, want %s", args[0], code, args[1])
	}
}
