//go:build linux

package testscripts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

// strace kills a merge, or fills its disk, at its first call of a kind, then at its
// second, and so on. It counts for each thread, so each git is also failed alone.
func TestMergeFailsAtEachStep(t *testing.T) {
	soak.Sweep(t)
	if _, err := exec.LookPath("strace"); err != nil {
		t.Skip("strace is not installed")
	}
	bin := build(t)
	for _, fault := range []string{
		"/^rename:signal=KILL", "/^unlink:signal=KILL", "write:signal=KILL", "fsync:signal=KILL",
		"/^rename:error=ENOSPC", "write:error=ENOSPC", "openat:error=ENOSPC",
	} {
		for _, victim := range []string{"cite", "merge", "update-index"} {
			t.Run(strings.Trim(fault, "/^")+"/"+victim, func(t *testing.T) {
				t.Parallel()
				start := divergedCorpus(t, bin)
				want := start.clone().mergeOutcome()
				for nth, isInjected := 1, true; isInjected; nth++ {
					c := start.clone()
					isInjected = c.failMerge(victim, fault, nth)
					if got := c.mergeOutcome(); got != want {
						t.Fatalf("after call %d failed, the rerun gives\n%s\nwant\n%s", nth, got, want)
					}
				}
			})
		}
	}
}

// divergedCorpus has two branches that both collected, and both changed one file of code.
func divergedCorpus(t *testing.T, bin string) *trialCorpus {
	c := newTrialCorpus(t, bin)
	commit := func(script string) { c.succeed("", "sh", "-ec", script+"; git add -A; git commit -qm work") }
	commit("git init -qb main --template=; seq 20 > code.c; echo old > old.c")
	c.succeed("", "git", "switch", "-qc", "ann")
	c.succeed(trialPages("bus", 1, 0), "cite-record")
	commit("echo last >> code.c; echo See E-01. > design.md; rm old.c")
	c.succeed("", "git", "switch", "-q", "main")
	c.succeed(trialPages("ferry", 1, 0), "cite-record")
	commit("sed -i 1s/1/first/ code.c")
	return c
}

// failMerge merges with a fault in cite itself, or in one git command, and reports whether the fault was reached.
func (c *trialCorpus) failMerge(victim, fault string, nth int) bool {
	dir := c.TempDir()
	calls, _, _ := strings.Cut(fault, ":")
	strace := fmt.Sprintf("strace -A -o %s/trace -e 'trace=%s' -e 'inject=%s:when=%d'", dir, calls, fault, nth)
	script := strace + " -f -b execve cite merge ann"
	if victim != "cite" {
		git, _ := exec.LookPath("git") // the corpus was made with it
		// The command follows "-c SETTING".
		wrapper := fmt.Sprintf("#!/bin/sh\n[ \"$3\" = %s ] && exec %s %s \"$@\"\nexec %[3]s \"$@\"\n", victim, strace, git)
		script = "cat > " + dir + "/git; chmod +x " + dir + "/git; PATH=" + dir + ":$PATH cite merge ann"
		c.run(wrapper, "sh", "-c", script)
	} else {
		c.run("", "sh", "-c", script)
	}
	traced, err := os.ReadFile(filepath.Join(dir, "trace"))
	if err != nil {
		c.Fatal(err)
	}
	return strings.Contains(string(traced), "(INJECTED)") || strings.Contains(string(traced), "killed by SIGKILL")
}

// mergeOutcome merges, and returns the output, what is staged, and any file that is left over.
func (c *trialCorpus) mergeOutcome() string {
	output, code := c.run("", "cite", "merge", "ann")
	state, _ := c.run("", "sh", "-c", `git ls-files --stage; git status --porcelain; cat .git/MERGE_HEAD .git/MERGE_MODE
		find . -name '.cite-*' -o -name 'citekit-*' -o -path './.git/*.lock'`)
	return fmt.Sprintln(output, code, state)
}
