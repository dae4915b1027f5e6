package plan

import (
	"context"
	"fmt"
	"os"

	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

func fileTarget(file files.File) stream.Target {
	return stream.Target{URL: file.URL, LocalFile: file.Locate(), Trail: stream.Trail{SourceType: stream.Primary}}
}

func (p *planner) readURLs(args []string) error {
	var targets []stream.Target
	for _, arg := range args {
		if files.IsPath(arg) {
			targets = append(targets, fileTarget(files.Named(p.root, arg)))
			continue
		}
		url, err := urls.Typed(arg)
		if err != nil {
			return err
		}
		targets = append(targets, stream.Target{URL: url, Trail: stream.Trail{SourceType: stream.Primary}})
	}
	p.add("urls", func() error {
		for _, target := range targets {
			if err := p.call.Out.Write(target); err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}

// readList streams its file, which may be of any length.
func (p *planner) readList(ctx context.Context, name string) error {
	file, err := openFile(name)
	if err != nil {
		return err
	}
	p.add("urls", func() error { return p.writeList(ctx, name, file) })
	return nil
}

func (p *planner) writeList(ctx context.Context, name string, file *os.File) error {
	defer file.Close()
	empty := true
	err := p.call.EachOf(ctx, file, func(line stream.Line) error {
		if empty = false; line.Plain == "" {
			return p.call.Out.Pass(line)
		}
		return p.writeListed(name, line.Plain, stream.Trail{Row: line.Number})
	})
	if err != nil || !empty || p.call.Broken() {
		return err
	}
	return p.call.Fail(stream.Line{}, stream.Failure{
		Reason: "no-urls", Message: displayName(name) + " lists no URL", Remedy: "write one URL a line",
	})
}

// writeListed writes the target for one row of a file, or why it names no page.
func (p *planner) writeListed(file, typed string, trail stream.Trail) error {
	target, err := files.Target(p.root, typed)
	if err != nil {
		failed := failure.Record(p.call.Stage, fmt.Errorf("%s:%d: %w", displayName(file), trail.Row, err))
		failed.Input, failed.Trail = typed, trail
		return p.call.Fail(stream.Line{}, failed)
	}
	trail.SourceType = stream.Primary
	target.Trail = trail
	return p.call.Out.Write(target)
}

func (p *planner) readFolders(ctx context.Context, dirs []string) error {
	for _, dir := range dirs {
		if err := files.RequireFolder(dir); err != nil {
			return err
		}
		p.add("files", func() error { return p.writeFolder(ctx, dir) })
	}
	return nil
}

func (p *planner) writeFolder(ctx context.Context, dir string) error {
	isIgnored := func(files.File) bool { return false }
	if p.call.Flags.Bool("gitignore") {
		var err error
		if isIgnored, err = files.Ignored(ctx, p.root, dir); err != nil {
			return err
		}
	}
	empty := true
	for file, err := range files.Walk(p.root, dir) {
		if isIgnored(file) {
			continue
		}
		empty = false
		if err != nil {
			err = p.call.Fail(stream.Line{}, stream.Failure{Reason: "file-unreadable", URL: file.URL, Message: err.Error()})
		} else {
			err = p.call.Out.Write(fileTarget(file))
		}
		if err != nil || ctx.Err() != nil {
			return err
		}
	}
	if !empty {
		return nil
	}
	return p.call.Fail(stream.Line{}, failure.Record(p.call.Stage, failure.New("no-documents", "there is no document under %s", dir).
		WithRemedy("documents are known by their endings, such as .md, .txt, .html and .pdf; name any other file itself")))
}
