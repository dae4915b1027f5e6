package render

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// A researchDocument is made from the project, not from a stream. It writes to
// call.Out, or under --write calls [exporter.save].
type researchDocument func(*exporter) error

// researchDocuments returns them by name.
func researchDocuments() map[string]researchDocument {
	return map[string]researchDocument{
		"brief":        writeBrief,
		"snapshot":     writeSnapshot,
		"timeline":     writeTimeline,
		"measure":      writeMeasures,
		"bibliography": writeBibliography,
		"stats":        writeStats,
		"warc":         writeWARC,
		"dossier":      writeDossier,
	}
}

func researchFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "write", Usage: "put a document of the project in its place under research/", HideDefault: true},
		&cli.BoolFlag{Name: "force", Usage: "with brief --write, replace what people wrote too, and keep a backup", HideDefault: true},
		&cli.StringFlag{Name: "as-of", Usage: "`DAY`: judge ages as on this day, written YYYY-MM-DD"},
		&cli.StringFlag{Name: "subtopic", Usage: "`ID`: with snapshot, only this row of the map"},
		&cli.StringFlag{Name: "since", Usage: "`TIME`: with stats, only the runs since then: 7d, a day or an RFC 3339 time"},
	}
}

func Run(ctx context.Context, call *command.Call, document researchDocument) error {
	var day time.Time
	root, err := project.Require()
	switch {
	case err != nil:
		return err
	case call.Flags.Bool("write") && call.Flags.IsSet("o"):
		return call.Usagef("give --write or -o, not both")
	case call.Flags.IsSet("as-of"):
		if day, err = time.Parse(time.DateOnly, call.Flags.String("as-of")); err != nil {
			return failure.New(failure.Usage, "--as-of cannot be %q", call.Flags.String("as-of")).WithRemedy("use a day such as 2026-03-31")
		}
	}
	research, err := status.Open(ctx, root, call.Settings, day)
	if err != nil {
		return err
	}
	return document(&exporter{research, call, root})
}

// refuseStrayFlags keeps a flag from being ignored by a document that has no use for it.
func refuseStrayFlags(call *command.Call) error {
	name := strings.Join(call.Args, " ")
	switch {
	case call.Flags.IsSet("subtopic") && name != "snapshot":
		return call.Usagef("--subtopic goes with snapshot")
	case call.Flags.IsSet("force") && name != "brief":
		return call.Usagef("--force goes with brief")
	case call.Flags.IsSet("since") && name != "stats":
		return call.Usagef("--since goes with stats")
	case (call.Out.Format == command.CSLJSON || call.Out.Format == command.BibTeX) && name != "bibliography":
		return call.Usagef("--format %s goes with bibliography", call.Out.Format)
	case call.Flags.Bool("write") && slices.Contains([]string{"measure", "bibliography", "stats", "warc"}, name):
		return call.Usagef("%s has no place under research/; use -o FILE", name)
	}
	return nil
}
