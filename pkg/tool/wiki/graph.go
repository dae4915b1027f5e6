package wiki

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/publish/wiki"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
)

func kindFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "kind", Usage: "`KIND`: use only edges of this kind"}
}

func pathCommand() command.Spec {
	return command.Spec{
		Name:    "path",
		Summary: "print a shortest path between two pages",
		Args:    "PAGE PAGE",
		Description: `A page is named by the end of its path, its title, its source or its id.

The exit is 1 when there is no path.`,
		Example: "cite wiki path git-commit gitignore",
		Flags:   []cli.Flag{kindFlag(), &cli.BoolFlag{Name: "directed", Usage: "follow edges forward only", HideDefault: true}},
		Run:     asSavedRun("path", printPath),
	}
}

func graphCommand() command.Spec {
	return command.Spec{
		Name:        "graph",
		Summary:     "draw the graph, or the part round a page, as Mermaid",
		Args:        "[PAGE]",
		Description: "An edge that is INFERRED or AMBIGUOUS is dotted.",
		Example:     "cite wiki graph git-stash > stash.mmd\ncite wiki graph --kind supersedes",
		Flags:       []cli.Flag{kindFlag(), &cli.IntFlag{Name: "depth", Value: 1, Usage: "`N`: how many hops from the page to draw"}},
		Formats:     command.NoFormats,
		Run:         asSavedRun("graph", draw),
	}
}

// graph returns the graph, and the pages that the arguments name.
func (s *session) graph() (g *wiki.Graph, pages []string, err error) {
	kinds := s.Flags.StringSlice("kind")
	for _, kind := range kinds {
		if !slices.Contains(wiki.Kinds, kind) {
			return nil, nil, failure.New(failure.Usage, "--kind cannot be %q", kind).WithRemedy("%s", suggest.Hint(kind, wiki.Kinds))
		}
	}
	if g, err = s.wiki.Graph(kinds, s.Warnf); err != nil {
		return nil, nil, err
	}
	for _, name := range s.Args {
		page, err := s.wiki.Find(name)
		if err != nil {
			return nil, nil, err
		}
		pages = append(pages, page)
	}
	return g, pages, nil
}

func printPath(s *session) error {
	if len(s.Args) != 2 {
		return s.Usagef("name two pages")
	}
	g, ends, err := s.graph()
	if err != nil {
		return err
	}
	hops, err := g.Path(ends[0], ends[1], s.Flags.Bool("directed"))
	if err != nil {
		return s.fail(err)
	}
	if s.Out.Format != command.Text {
		for _, hop := range hops {
			err = cmp.Or(err, s.Out.Write(hop))
		}
		return err
	}
	out := s.Out.Text
	out.Line(terminal.Bold.Of("%s", ends[0]))
	for _, hop := range hops {
		arrow := "  --%s--> "
		if hop.Backward {
			arrow = "  <--%s-- "
		}
		_, reached := hop.Ends()
		out.Line(terminal.Cyan.Of(arrow, hop.Kind), terminal.Bold.Of("%s", reached), terminal.Aside(string(hop.Origin)))
		out.Block(4, terminal.Faint.Of("%s", hop.Evidence))
	}
	return out.Err()
}

func draw(s *session) error {
	const mermaidLimit = 500 // its default maxEdges
	if len(s.Args) > 1 || s.Flags.Int("depth") < 1 {
		return s.Usagef("name at most one page, and a depth of 1 or more")
	}
	g, pages, err := s.graph()
	if err != nil {
		return err
	}
	edges := g.Edges
	if len(pages) > 0 {
		edges = g.Around(pages[0], s.Flags.Int("depth"))
	} else if !s.Flags.IsSet("kind") {
		pages = g.Pages()
	}
	if len(edges) > mermaidLimit {
		s.Warnf("Mermaid draws at most %d edges by default, and this has %d; name a page, or use --kind", mermaidLimit, len(edges))
	}
	_, err = s.Out.Buffer.WriteString(g.Mermaid(pages, edges))
	return err
}
