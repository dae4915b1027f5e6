package filter

import (
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/publish/bibliography"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// correctedList writes a stream's references as BibTeX or CSL-JSON, with their corrections.
type correctedList struct {
	call       *command.Call
	references []stream.Reference
	// fatal is the first failure that cut the stream short.
	fatal *stream.Failure
}

func (d *correctedList) take(line stream.Line) error {
	if line.Type == stream.TypeReference {
		if r := decodeLeniently[stream.Reference](line); !citedwork.IsLinkOnly(&r) {
			d.references = append(d.references, r)
		}
	} else if line.Type == stream.TypeFailure && d.fatal == nil {
		if failed := decodeLeniently[stream.Failure](line); failed.Fatal {
			d.fatal = &failed
		}
	}
	return nil
}

func (d *correctedList) finish() (err error) {
	if d.fatal != nil {
		return failure.New(d.fatal.Reason, "no list was written: %s", d.fatal.Message)
	}
	if len(d.references) == 0 {
		return d.call.Usagef("--format %s needs a reference list, and the stream has none; for the project's pages, name the document bibliography", d.call.Out.Format)
	}
	var document []byte
	if d.call.Out.Format == command.BibTeX {
		document = bibliography.ReferencesBibTeX(d.references)
	} else if document, err = bibliography.ReferencesCSL(d.references); err != nil {
		return err
	}
	if d.call.Out.IsTerminal() {
		document = []byte(plain.Clean(string(document)))
	}
	_, err = d.call.Out.Buffer.Write(document)
	return err
}
