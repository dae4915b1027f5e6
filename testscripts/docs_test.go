//go:build unix

package testscripts

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// TestDocs runs the "console" blocks of each page, in order, in one shell on a
// terminal. A line that starts with "$ " is a command, which must exit 0 unless
// it ends in "# exits N". The lines under it are all that it must print, where
// "..." stands for any text, and a date for any date.
func TestDocs(t *testing.T) {
	bin := build(t)
	for _, page := range docPages(t) {
		if examples := examplesIn(readPage(t, page)); len(examples) > 0 {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				runExamples(t, bin, examples)
			})
		}
	}
}

// docPages lists the README and every page of the manual.
func docPages(t *testing.T) []string {
	pages := []string{readmePath}
	err := filepath.WalkDir("../docs", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

type example struct{ command, output string }

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	continued    = regexp.MustCompile(`[\\|]\n$`)
	exitRemark   = regexp.MustCompile(`# exits (\d+)\n$`)
	date         = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	lineEnd      = regexp.MustCompile(`[ \r]*\n`)
)

func examplesIn(page string) []*example {
	var examples []*example
	for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				examples = append(examples, &example{command: command})
			} else if last := examples[len(examples)-1]; continued.MatchString(last.command) {
				last.command += line
			} else {
				last.output += line
			}
		}
	}
	return examples
}

func runExamples(t *testing.T, bin string, examples []*example) {
	const separator = "\x1e"
	var script strings.Builder
	for _, e := range examples {
		script.WriteString(e.command + `printf '` + separator + `%d` + separator + `' $?` + "\n")
	}
	results := strings.Split(onTerminal(t, bin, script.String()), separator)
	if len(results) != 2*len(examples)+1 {
		t.Fatalf("the shell stopped early:\n%s", strings.Join(results, "\n"))
	}
	for i, e := range examples {
		output, code, wanted := strings.TrimSpace(lineEnd.ReplaceAllString(results[2*i], "\n")), results[2*i+1], "0"
		if remark := exitRemark.FindStringSubmatch(e.command); remark != nil {
			wanted = remark[1]
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(e.output)), `\.\.\.`, `.*`)
		if code != wanted || !regexp.MustCompile(`(?s)^`+date.ReplaceAllLiteralString(pattern, date.String())+`$`).MatchString(output) {
			t.Errorf("$ %sexits %s with:\n%s\nwant %s with:\n%s", e.command, code, output, wanted, e.output)
		}
	}
}

func onTerminal(t *testing.T, bin, script string) string {
	modules, err := exec.CommandContext(t.Context(), "go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	shell := exec.CommandContext(t.Context(), "bash", "-c", script)
	shell.Dir = t.TempDir()
	shell.Env = []string{"TERM=dumb", "PATH=" + bin + ":" + os.Getenv("PATH"), "GOMODCACHE=" + strings.TrimSpace(string(modules))}
	for _, pair := range isolation(t.TempDir()) {
		shell.Env = append(shell.Env, pair[0]+"="+pair[1])
	}
	terminal, err := pty.Start(shell)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	output, _ := io.ReadAll(terminal) // on Linux a terminal ends with an error
	if err := shell.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}
