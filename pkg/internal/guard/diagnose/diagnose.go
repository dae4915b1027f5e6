// Package diagnose finds out why a corpus is not whole, with git's help, and
// prints the findings of "cite doctor" and "cite handoff".
package diagnose

import (
	"fmt"
	"os"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/plain"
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
	return Shell{"cd " + plain.ShellWord(root) + " && "}
}

// Commandf returns a command that runs in the project's root. Each word is quoted.
func (s Shell) Commandf(format string, words ...string) string {
	quoted := make([]any, len(words))
	for i, word := range words {
		quoted[i] = plain.ShellWord(word)
	}
	return s.prefix + fmt.Sprintf(format, quoted...)
}

// Write prints the findings and their verdict, and returns [command.ErrNo] if
// that is no. With --strict a warning is a failure.
func Write(call *command.Call, found []stream.Diagnostic) error {
	result := rules.Tally(found, call.Flags.Bool("strict"))
	result.Pass = result.Pass && len(found) > 0
	for _, d := range found {
		if !slices.Contains(result.Checks, d.Check) {
			result.Checks = append(result.Checks, d.Check)
		}
	}
	if err := writeAll(call.Out, found); err != nil {
		return err
	}
	if err := call.Out.Write(result); err != nil || result.Pass {
		return err
	}
	return command.ErrNo
}

func writeAll(out *command.Output, found []stream.Diagnostic) error {
	for len(found) > 0 {
		alike := 1
		if out.Format == command.Text {
			for alike < len(found) && found[alike].Rule == found[0].Rule && found[alike].Remedy == found[0].Remedy {
				alike++
			}
			printGroup(out.Text, found[:alike])
		} else if err := out.Write(found[0]); err != nil {
			return err
		}
		found = found[alike:]
	}
	return out.Text.Err()
}

// printGroup prints the first few findings that share a rule and a remedy, and
// then the remedy once.
func printGroup(p *terminal.Printer, alike []stream.Diagnostic) {
	const most = 10
	for _, d := range alike[:min(len(alike), most)] {
		d.Remedy = ""
		p.Diagnostic(d)
	}
	if len(alike) > most {
		p.Block(terminal.Indent, terminal.Faint.Of("and %d more (%s); --format jsonl lists them", len(alike)-most, alike[0].Rule))
	}
	p.Remedy(alike[0].Remedy)
}
