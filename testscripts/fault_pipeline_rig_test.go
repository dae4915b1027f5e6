//go:build unix

package testscripts

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// pipelineRig is a project in which every pipeline passes, and a site for it.
type pipelineRig struct {
	t              *testing.T
	bin, dir, site string
	env            []string
}

const tideClaim = "High water at the harbour is at noon."

// newPipelineRig calls requested, unless that is nil, before it serves a page.
func newPipelineRig(t *testing.T, bin string, requested func()) pipelineRig {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/chat/completions" {
			answer := fmt.Sprintf(`{"queries":[],"claims":[{"sources":[1],"text":%q}]}`, tideClaim)
			_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":"stop"}]}`, answer)
			return
		}
		if !strings.HasPrefix(r.URL.Path, "/tides/") {
			http.NotFound(w, r)
			return
		}
		if requested != nil {
			requested()
		}
		_, _ = fmt.Fprintf(w, "<html><title>Tides</title><p>%s This is %s.", tideClaim, r.URL.Path) // the client may be gone
	}))
	t.Cleanup(server.Close)
	r := pipelineRig{t, bin, t.TempDir(), server.URL + "/tides/", nil}
	r.write("docs/tides.md", "# Harbour tides\n\n"+tideClaim+"\n")
	r.write("report.md", fmt.Sprintf("%s ([tides](%s0))\n", tideClaim, r.site))
	r.must("cite init --topic 'harbour tides'")
	return r
}

func (r pipelineRig) write(name, text string) {
	path := filepath.Join(r.dir, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		r.t.Fatal(err)
	}
}

func (r pipelineRig) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.t.Context(), program, args...)
	cmd.Dir = r.dir
	cmd.Env = []string{
		"PATH=" + r.bin + ":" + os.Getenv("PATH"), "SITE=" + r.site,
		"CITE_ALLOW_HOST=127.0.0.1", "CITE_ALLOW_DIR=docs", "CITE_PROVIDER=local:docs",
	}
	for _, pair := range isolation(r.dir) {
		cmd.Env = append(cmd.Env, pair[0]+"="+pair[1])
	}
	cmd.Env = append(cmd.Env, r.env...)
	return cmd
}

// run runs a line of bash.
func (r pipelineRig) run(script string) (code int, stdout, stderr string) {
	var out, complaints strings.Builder
	cmd := r.command("bash", "-c", script)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	if err := cmd.Run(); cmd.ProcessState == nil {
		r.t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), out.String(), complaints.String()
}

func (r pipelineRig) must(script string) string {
	r.t.Helper()
	code, stdout, stderr := r.run(script)
	if code != 0 {
		r.t.Fatalf("%s exits %d:\n%s%s", script, code, stdout, stderr)
	}
	return stdout
}
