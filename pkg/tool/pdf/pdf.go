// Package pdf is cite-pdf, the child process that reads PDFs for the other
// commands. Package extract/pdf starts it and speaks to it.
package pdf

import (
	"context"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/extract/pdf"
	"github.com/citekit/citekit/pkg/internal/extract/pdfium"
)

// Main runs cite-pdf and exits.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-pdf",
		Summary: "read PDFs for citekit's other commands",
		Description: `You do not run it yourself. A command starts it at its first PDF, and it exits
when that command does. Keep it in the same folder as the other binaries:
without it, reading a PDF fails with the reason not-installed.

To get the text of a PDF, use cite-fetch.`,
		Example: "cite-fetch paper.pdf --jq .text",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "serve", Usage: "answer another command's requests on standard input", HideDefault: true},
		},
		Formats:     command.NoFormats,
		OwnSettings: true,
		Run:         run,
	})
}

func run(ctx context.Context, call *command.Call) error {
	if !call.Flags.Bool("serve") {
		return call.ShowHelp()
	}
	done := make(chan error, 1)
	go func() { done <- pdf.Serve(os.Stdin, os.Stdout, pdfium.Read) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
