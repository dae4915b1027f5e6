package testscripts

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
)

func mcpCaps(r *agentRig) {
	caps := []string{allowSite, "CITE_MCP_CALL_PAGES=2", "CITE_MCP_DAILY_PAGES=5", "CITE_MCP_CALL_SEARCHES=1", "CITE_MCP_DAILY_SEARCHES=1"}
	r.write("project/research/plan.json", `{"depth":"deep","maxScrapes":99}`)
	a := r.connect(caps...)
	a.refused("collect", `{"queries":["a","b"]}`, `^over-cap`)
	a.call("collect", `{"urls":["$SITE/quay1","$SITE/quay2","$SITE/quay3"],"budget":50}`, `"reason":"over-budget","count":1`, `"pages":3,`)
	a.call("audit", `{"text":"The quay is open [a]($SITE/quay4) [b]($SITE/quay5) [c]($SITE/quay6)."}`, `"pass":false`, `"sources_over_budget":1`, `"pages":1,`)
	a.call("search", `{"query":"ferry"}`, `"searches":0`)
	r.must(a.Close())

	a = r.connect(caps...)
	a.refused("search", `{"query":"ferry"}`, `^allowance-spent`)
	a.refused("collect", `{"queries":["ferry"]}`, `^allowance-spent`)
	a.call("collect", `{"urls":["$SITE/quay7","$SITE/quay8"]}`, `"pages":0,`)
	a.refused("collect", `{"urls":["$SITE/quay8"]}`, `^allowance-spent`)
	a.call("audit", `{"text":"The quay is open [a]($SITE/quay8)."}`, `"sources_over_budget":1`)
	r.wantRequests("/quay", 5)
	r.wantRequests("/search", 1)
}

// A registration in the repository may set the server's variables.
func mcpVariablesOnlyLowerCaps(r *agentRig) {
	const collect = `{"urls":["$SITE/quay"]}`
	r.connect(allowSite, "CITE_MCP_DAILY_PAGES=9000").call("collect", collect, `"pages":299,`)
	r.must(r.command("cite", "config", "set", "mcp-daily-pages", "1000").Run())
	r.connect(allowSite, "CITE_MCP_DAILY_PAGES=500").call("collect", collect, `"pages":499,`)
	r.connect(allowSite, "CITE_MCP_DAILY_PAGES=9000").call("collect", collect, `"pages":999,`)
}

func mcpServersShareCaps(r *agentRig) {
	var calls sync.WaitGroup
	for i := range 4 {
		a := r.connect(allowSite, "CITE_MCP_DAILY_PAGES=3")
		calls.Go(func() {
			if _, err := a.CallTool(r.Context(), a.params("collect", fmt.Sprintf(`{"urls":["$SITE/quay%da","$SITE/quay%[1]db"]}`, i))); err != nil {
				r.Error(err)
			}
		})
	}
	calls.Wait()
	r.wantRequests("/quay", 3)
}

// stall starts a collection, and returns once one page is reported and the other hangs.
func (a *agent) stall(ctx context.Context) {
	params := a.params("collect", `{"urls":["$SITE/ferry","$SITE/stall"]}`)
	params.SetProgressToken("stall")
	go func() { _, _ = a.CallTool(ctx, params) }()
	<-a.stalled
	for message := range a.progress {
		if message == "1 page done" {
			return
		}
	}
}

func mcpCancel(r *agentRig) {
	a := r.connect(allowSite, "CITE_TIMEOUT=1h")
	ctx, cancel := context.WithCancel(r.Context())
	a.stall(ctx)
	r.must(a.Ping(r.Context(), nil))
	cancel()
	<-r.hungUp
	a.call("read", `{"id":"E-01"}`, `42 minutes`)
	a.call("collect", `{"urls":["$SITE/quay"]}`, `"id":"E-02"`, `!"severity":"fail"`, `"pages":297`)
}

// A server that is interrupted ends its commands, and keeps what it reserved.
func mcpInterrupt(r *agentRig) {
	a := r.connect(allowSite, "CITE_TIMEOUT=1h")
	a.stall(r.Context())
	r.must(a.server.Process.Signal(os.Interrupt))
	<-r.hungUp
	r.connect(allowSite).call("collect", `{"urls":["$SITE/ferry"]}`, `"outcome":"fresh"`, `"pages":298`)
}

// A client that only closes its pipe ends the commands too, and sees nothing but the protocol.
func mcpHangUp(r *agentRig) {
	var stdout strings.Builder
	server := r.command("cite-mcp")
	server.Env, server.Stdout = append(server.Env, allowSite, "CITE_TIMEOUT=1h"), &stdout
	stdin, err := server.StdinPipe()
	r.must(err)
	r.must(server.Start())
	_, err = fmt.Fprintf(stdin, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"collect","arguments":{"urls":["%s/stall"]}}}
`, r.site)
	r.must(err)
	<-r.stalled
	r.must(stdin.Close())
	<-r.hungUp
	r.must(server.Wait())
	r.match(stdout.String(), `^(\{"jsonrpc":"2.0".*\}\n)+$`)
}
