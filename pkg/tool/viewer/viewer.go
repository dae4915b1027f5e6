// Package viewer is cite-view, which browses a run and its evidence.
package viewer

import (
	"context"
	"io"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Main runs cite-view.
func Main() {
	command.GC{Percent: 400}.Apply() // nearly all that is read is kept, so collecting finds little
	command.Main(command.Spec{
		Name:    "cite-view",
		Summary: "browse a run and its evidence",
		Args:    "[FILE]",
		Description: "Alone, it lists the project's saved runs. Given a FILE or a pipe, it opens that stream\n" +
			"and follows it as it grows. Press h for the keys. With no terminal it prints the same plainly.",
		Example: "cite view\ncite collect --format jsonl | cite view",
		Formats: command.NoFormats,
		Run:     run,
	})
}

func run(ctx context.Context, call *command.Call) error {
	in, title, err := openInput(call)
	if err != nil {
		return err
	}
	lib, err := openStore(project.Find())
	if err != nil {
		return err
	}
	lib.maxLineBytes, lib.maxDepth = call.Settings.MaxLineBytes, call.Settings.MaxDepth
	keys := keyboard(call)
	if in == nil {
		if _, err := project.Require(); err != nil {
			return err
		}
		if keys == nil {
			return printPlainly(call.Out.Buffer, runsScreen(lib))
		}
		return browse(ctx, keys, runsScreen(lib))
	}
	if keys == nil {
		whole := lib.readAll(in)
		if whole.Records() == 0 && len(call.Args) == 0 && lib.tree != nil {
			call.Warnf("standard input is empty, so these are the saved runs")
			return printPlainly(call.Out.Buffer, runsScreen(lib))
		}
		return printPlainly(call.Out.Buffer, runScreen(lib, title, whole, nil))
	}
	live := lib.follow(in)
	defer drain(call, live)
	return browse(ctx, keys, liveScreen(lib, title, live))
}

// openInput returns the stream to show, or nil for the list of saved runs.
func openInput(call *command.Call) (in *os.File, title string, err error) {
	switch {
	case len(call.Args) > 1:
		return nil, "", call.Usagef("give one FILE, or join several with cat")
	case len(call.Args) == 1 && call.Args[0] != "-":
		if in, err = os.Open(call.Args[0]); err != nil {
			return nil, "", err
		}
		if info, err := in.Stat(); err == nil && info.IsDir() {
			return nil, "", failure.New(failure.Usage, "%s is a folder", call.Args[0]).
				WithRemedy("to list a project's runs: cite view -C DIR")
		}
		return in, call.Args[0], nil
	case len(call.Args) == 1 && terminal.IsTerminal(os.Stdin):
		return nil, "", call.Usagef("standard input is a terminal, not a stream")
	case len(call.Args) == 1 || command.StdinIsData():
		return os.Stdin, "standard input", nil
	}
	return nil, "", nil
}

// keyboard returns the terminal to read keys from, or nil if no screen can be shown.
func keyboard(call *command.Call) *os.File {
	if !call.Out.IsTerminal() || os.Getenv("TERM") == "dumb" {
		return nil
	}
	if terminal.IsTerminal(os.Stdin) {
		return os.Stdin
	}
	keys, _, err := tea.OpenTTY()
	if err != nil {
		return nil
	}
	return keys
}

func browse(ctx context.Context, keys *os.File, first *screen) error {
	// The model leaves colour out by itself: the library would drop the highlights with it.
	program := tea.NewProgram(newModel(first, os.Getenv("NO_COLOR") == ""),
		tea.WithInput(keys), tea.WithoutSignalHandler(), tea.WithColorProfile(colorprofile.ANSI256))
	defer context.AfterFunc(ctx, program.Quit)()
	last, err := program.Run()
	if m, ok := last.(*model); ok && m.interrupted && err == nil {
		return errInterrupted
	}
	return err
}

var errInterrupted = command.Exit(command.CodeOf(context.Canceled))

// drain reads a pipe to its end, so that no stage before it is cut off in its work.
func drain(call *command.Call, live *feed) {
	live.stop()
	if !live.isPipe {
		return
	}
	select {
	case <-live.done:
	default:
		call.Warnf("waiting for the pipeline to finish; Ctrl+C interrupts it")
		<-live.done
	}
}

func printPlainly(out io.Writer, s *screen) error {
	for i, it := range s.list(nil) {
		for _, row := range (terminal.Layout{}).Rows(s.entry(it)) {
			if i == 0 && row.Offset == terminal.GapOffset {
				continue
			}
			if _, err := io.WriteString(out, strings.TrimRight(row.Margin.String()+row.Text.String(), " ")+"\n"); err != nil {
				return err
			}
		}
	}
	return nil
}
