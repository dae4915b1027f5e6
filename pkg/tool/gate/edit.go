package gate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

func editCommand() command.Spec {
	return command.Spec{
		Name:    "edit",
		Summary: "say whether a coding agent may write a file",
		Description: `It is a PreToolUse hook: it reads the event on standard input, and answers deny,
ask or nothing, but never allow. When it cannot decide it exits 2, which blocks.`,
		Example:  `echo '{"tool_name":"Write","tool_input":{"file_path":"main.go"}}' | cite gate edit`,
		Settings: settings.Gate | settings.Verdict,
		Flags: []cli.Flag{&cli.BoolFlag{
			Name: "ask", Usage: "while the verdict fails, ask the user about code edits rather than deny them", HideDefault: true,
		}},
		Formats: command.NoFormats,
		Run:     gateEdit,
	}
}

// There is no "allow", since that would skip the user's own permission prompt.
const (
	deny = "deny"
	ask  = "ask"
)

// A hookDecision is the hook's output. The zero value is no opinion.
type hookDecision struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision"`
	Reason   string `json:"permissionDecisionReason"`
}

func decisionf(decision, format string, args ...any) hookDecision {
	return hookDecision{"PreToolUse", decision, "citekit: " + fmt.Sprintf(format, args...)}
}

func gateEdit(ctx context.Context, call *command.Call) error {
	gate := editGate{settings: call.Settings, whileFailing: deny}
	if call.Flags.Bool("ask") {
		gate.whileFailing = ask
	}
	decision, err := withTimeout(ctx, call, func(ctx context.Context) (hookDecision, error) {
		dir, file, err := readEvent(os.Stdin)
		if err != nil || file == "" {
			return hookDecision{}, err
		}
		return gate.judge(ctx, dir, file)
	})
	if err != nil || decision == (hookDecision{}) {
		return err
	}
	return json.NewEncoder(call.Out.Buffer).Encode(struct {
		Output hookDecision `json:"hookSpecificOutput"`
	}{decision})
}

// hookEvent is what the gate needs of a PreToolUse event.
type hookEvent struct {
	Cwd   string `json:"cwd"`
	Tool  string `json:"tool_name"`
	Input struct {
		File     string `json:"file_path"`
		Notebook string `json:"notebook_path"`
	} `json:"tool_input"`
}

// readEvent returns the file that a tool is about to write, or "", and the agent's folder.
func readEvent(input *os.File) (dir, file string, err error) {
	data, err := textfile.ReadAll(input, "the event")
	if err != nil {
		return "", "", err
	}
	var e hookEvent
	if err := json.Unmarshal(data, &e); err != nil {
		return "", "", badEvent(err.Error())
	}
	file = cmp.Or(e.Input.File, e.Input.Notebook)
	if e.Tool == "NotebookEdit" {
		file = e.Input.Notebook
	}
	switch {
	case e.Tool == "":
		return "", "", badEvent("it has no tool_name")
	case e.Tool == "Read":
		return "", "", nil
	case file == "" && slices.Contains([]string{"Write", "Edit", "MultiEdit", "NotebookEdit"}, e.Tool):
		return "", "", badEvent("its tool_input names no file")
	}
	dir, err = filepath.Abs(e.Cwd)
	return dir, file, err
}

func badEvent(why string) error {
	return failure.New(failure.BadInput, "the input is not a PreToolUse event, so the edit is blocked: %s", why).
		WithRemedy("see cite gate edit --help")
}
