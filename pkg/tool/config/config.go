// Package config is "cite config", which reads and changes the user's settings.
package config

import (
	"context"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "config",
		Summary: "read and change your settings",
		Args:    "COMMAND [ARG...]",
		Description: `Most flags are also settings: --jobs is the setting jobs, and the variable
CITE_JOBS. A flag overrides the variable, which overrides the config file. Only
you can read that file, and API keys are never shown.`,
		Example: "cite config set provider searxng:https://searx.example.org wikipedia\ncite config list",
		Formats: command.NoFormats,
		Commands: []command.Spec{
			{
				Name: "list", Summary: "show every setting, and where its value comes from",
				Example: `cite config list --jq 'select(.source != "default") | .name'`, Run: list,
			},
			{
				Name: "get", Summary: "print a setting's value", Args: "NAME",
				Example: "cite config get jobs", Formats: command.NoFormats, Run: get,
			},
			{
				Name: "set", Summary: "store a value, or several for a list", Args: "NAME [VALUE...]",
				Description: "An API key with no VALUE is read from standard input, which keeps it out of\nyour shell's history.",
				Example:     "cite config set jobs 4", Formats: command.NoFormats, OwnSettings: true, Run: set,
			},
			{
				Name: "unset", Summary: "remove a stored value", Args: "NAME",
				Example: "cite config unset jobs", Formats: command.NoFormats, OwnSettings: true, Run: unset,
			},
			{
				Name: "path", Summary: "print where the config file is",
				Example: `cat "$(cite config path)"`, Formats: command.NoFormats, OwnSettings: true, Run: path,
			},
		},
	}
}

// settingRecord is a line of "cite config list".
type settingRecord struct {
	Name     string          `json:"name"`
	Value    string          `json:"value"`
	Source   settings.Source `json:"source"`
	Variable string          `json:"variable"`
}

func (settingRecord) RecordType() stream.Type { return "setting" }

func list(_ context.Context, call *command.Call) error {
	for _, s := range call.Settings.All() {
		if call.Out.Format == command.Text {
			value := strings.ReplaceAll(s.Shown(), "\n", ", ")
			call.Out.Text.Line(terminal.Bold.Of("%-20s ", s.Name), terminal.Plain.Of("%-24s", value), terminal.Aside(string(s.Source)))
		} else if err := call.Out.Write(settingRecord{s.Name, s.Shown(), s.Source, s.Variable()}); err != nil {
			return err
		}
	}
	return nil
}

func get(_ context.Context, call *command.Call) error {
	if len(call.Args) != 1 {
		return call.Usagef("name one setting")
	}
	s, err := call.Settings.Lookup(call.Args[0])
	if err == nil {
		call.Out.Text.Block(0, terminal.Plain.Of("%s", s.Shown()))
	}
	return err
}

func set(ctx context.Context, call *command.Call) error {
	if len(call.Args) == 0 {
		return call.Usagef("name a setting and its value")
	}
	s, err := call.Settings.Lookup(call.Args[0])
	if err != nil {
		return err
	}
	text, err := valueFor(call, s)
	if err != nil {
		return err
	}
	if err := s.Set(text, settings.FromConfig, s.Name); err != nil {
		return err
	}
	if err := validateWithStage(ctx, s, text); err != nil {
		return err
	}
	config, err := settings.OpenConfig()
	if err != nil {
		return err
	}
	if err := config.Put(s); err != nil {
		return err
	}
	if os.Getenv(s.Variable()) != "" {
		call.Warnf("%s is set, and comes before the config file", s.Variable())
	}
	return config.Save()
}

func valueFor(call *command.Call, s *settings.Setting) (string, error) {
	switch values := call.Args[1:]; {
	case len(values) == 0 && s.Secret:
		return readSecret(call, s)
	case len(values) == 0:
		return "", call.Usagef("give a value for %s", s.Name)
	case len(values) > 1 && !s.IsList():
		return "", call.Usagef("%s takes one value", s.Name)
	default:
		return strings.Join(values, "\n"), nil
	}
}

func readSecret(call *command.Call, s *settings.Setting) (string, error) {
	if !terminal.IsTerminal(os.Stdin) {
		secret, err := textfile.ReadAll(os.Stdin, "standard input")
		return string(secret), err
	}
	call.Warnf("paste %s and press Enter; it is not shown", s.Name)
	secret, err := term.ReadPassword(int(os.Stdin.Fd()))
	return string(secret), err
}

// unset takes any name that is in the file, so that a mistyped one can go.
func unset(_ context.Context, call *command.Call) error {
	if len(call.Args) != 1 {
		return call.Usagef("name one setting")
	}
	config, err := settings.OpenConfig()
	if err != nil {
		return err
	}
	if config.Delete(call.Args[0]) {
		return config.Save()
	}
	_, err = call.Settings.Lookup(call.Args[0])
	return err
}

func path(_ context.Context, call *command.Call) error {
	call.Out.Text.Line(terminal.Plain.Of("%s", settings.ConfigPath()))
	return nil
}
