package testscripts

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits N PROGRAM [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

var variable = regexp.MustCompile(`\$\{\w+\}`)

func expandText(text string, getenv func(string) string) string {
	return variable.ReplaceAllStringFunc(text, func(name string) string { return getenv(name[2 : len(name)-1]) })
}

func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		rewrite(ts, file, func(text string) string { return expandText(text, ts.Getenv) })
	}
}

var escape = regexp.MustCompile(`\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[rnt\\])`)

func unescape(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		rewrite(ts, file, func(text string) string {
			return escape.ReplaceAllStringFunc(text, func(escaped string) string {
				char, err := strconv.Unquote(`"` + escaped + `"`)
				ts.Check(err)
				return char
			})
		})
	}
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	files, err := filepath.Glob(ts.MkAbs(args[0]))
	if err != nil || len(files) != 1 {
		ts.Fatalf("%s matches %d files, want 1", args[0], len(files))
	}
	rewrite(ts, files[0], func(text string) string {
		if !strings.Contains(text, args[1]) {
			ts.Fatalf("%s does not hold %q", files[0], args[1])
		}
		return strings.ReplaceAll(text, args[1], args[2])
	})
}

func rewrite(ts *testscript.TestScript, file string, change func(string) string) {
	ts.Check(os.WriteFile(ts.MkAbs(file), []byte(change(ts.ReadFile(file))), 0o666))
}
