package export

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/publish/bibliography"
)

func writeBibliography(ctx context.Context, e *exporter) error {
	formats := []command.Format{command.CSLJSON, command.BibTeX}
	if extension := strings.ToLower(filepath.Ext(e.call.Flags.String("o"))); extension == ".bib" || extension == ".bibtex" {
		formats = []command.Format{command.BibTeX, command.CSLJSON}
	}
	format, err := e.format(formats...)
	if err != nil {
		return err
	}
	works, err := e.lookUpWorks(ctx)
	if err != nil {
		return err
	}
	if format == command.BibTeX {
		return e.print(bibliography.BibTeX(e.Research, works))
	}
	document, unplaced, err := bibliography.CSL(e.Research, works)
	if err != nil {
		return err
	}
	if len(unplaced) > 0 {
		e.call.Warnf("no item's note holds %d of the checks' objections, which cite check lists; the first is\n%s", len(unplaced), unplaced[0])
	}
	return e.print(document)
}
