// Package diagnosis gathers and prints the findings of the commands that look
// at more than a corpus: at git, and at the machine.
package diagnosis

import (
	"fmt"
	"os"
	"slices"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

// Check is the findings under one name.
type Check struct {
	Name  string
	Found []stream.Diagnostic
}

// Addf adds a finding about a file, or "". The caller may add detail to it at once.
func (c *Check) Addf(severity stream.Severity, rule, file, format string, args ...any) *stream.Diagnostic {
	c.Found = append(c.Found, stream.Diagnostic{Check: c.Name, Rule: rule, Severity: severity, File: file, Message: fmt.Sprintf(format, args...)})
	return &c.Found[len(c.Found)-1]
}

// Passf says what was examined, unless something was found.
func (c *Check) Passf(rule, format string, args ...any) {
	if len(c.Found) == 0 {
		c.Addf(stream.Pass, rule, "", format, args...)
	}
}

// Shell is where the user will paste a remedy.
type Shell struct{ prefix string }

// ShellOf returns the shell that made a call about the project at root.
func ShellOf(call *command.Call, root string) Shell {
	here, _ := os.Stat(".") // nil is the same as no file
	there, _ := os.Stat(root)
	if os.SameFile(here, there) && call.Flags.String("C") == "" {
		return Shell{}
	}
	return Shell{"cd " + view.ShellWord(root) + " && "}
}

// Commandf returns a command that runs in the project's root. Each word is quoted.
func (s Shell) Commandf(format string, words ...string) string {
	quoted := make([]any, len(words))
	for i, word := range words {
		quoted[i] = view.ShellWord(word)
	}
	return s.prefix + fmt.Sprintf(format, quoted...)
}

// Write prints the findings and their verdict, and returns [command.ErrNo] if
// that is no. With --strict a warning is a failure.
func Write(call *command.Call, found []stream.Diagnostic) error {
	verdict := stream.Verdict{Counts: map[string]int{string(stream.Pass): 0, string(stream.Warn): 0, string(stream.Fail): 0}}
	for i, d := range found {
		if d.Severity == stream.Warn && call.Flags.Bool("strict") {
			d.Severity = stream.Fail
		}
		if verdict.Counts[string(d.Severity)]++; !slices.Contains(verdict.Checks, d.Check) {
			verdict.Checks = append(verdict.Checks, d.Check)
		}
		if call.Out.Format == command.Text && i+1 < len(found) && found[i+1].Remedy == d.Remedy {
			d.Remedy = "" // people need it once
		}
		if err := call.Out.Write(d); err != nil {
			return err
		}
	}
	verdict.Pass = len(found) > 0 && verdict.Counts[string(stream.Fail)] == 0
	if err := call.Out.Write(verdict); err != nil || verdict.Pass {
		return err
	}
	return command.ErrNo
}
