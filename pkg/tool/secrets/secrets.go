// Package secrets is cite-secrets, the child process that looks for credentials
// for the other commands. Package guard/secret starts it and speaks to it.
package secrets

import (
	"context"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/guard/secret"
	"github.com/citekit/citekit/pkg/internal/guard/secret/gitleaks"
)

// Main runs cite-secrets and exits.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-secrets",
		Summary: "look for credentials for citekit's other commands",
		Description: `You do not run it yourself. A command starts it when it first has something to
scan, and it exits when that command does. Keep it in the same folder as the
other binaries: without it, a scan fails with the reason not-installed.

To scan a project's tracked files, use cite doctor.`,
		Example: "cite doctor",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "serve", Usage: "answer another command's requests on standard input", HideDefault: true},
		},
		Formats:     command.NoFormats,
		OwnSettings: true,
		Run:         run,
	})
}

// run outlives an interrupt, since its parent still records the pages in flight.
func run(_ context.Context, call *command.Call) error {
	if !call.Flags.Bool("serve") {
		return call.ShowHelp()
	}
	rules, err := gitleaks.Load()
	if err != nil {
		return err
	}
	return secret.Serve(os.Stdin, os.Stdout, rules.Find)
}
