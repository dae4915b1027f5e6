package export

import (
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/publish/bibliography"
)

func writeBibliography(e *exporter) error {
	formats := []command.Format{command.CSLJSON, command.BibTeX}
	if extension := strings.ToLower(filepath.Ext(e.call.Flags.String("o"))); extension == ".bib" || extension == ".bibtex" {
		formats = []command.Format{command.BibTeX, command.CSLJSON}
	}
	switch format, err := e.format(formats...); {
	case err != nil:
		return err
	case format == command.BibTeX:
		return e.print(bibliography.BibTeX(e.Research, nil))
	}
	document, unplaced, err := bibliography.CSL(e.Research, nil)
	if err != nil {
		return err
	}
	if len(unplaced) > 0 {
		e.call.Warnf("no item's note holds %d of the checks' objections, which cite check lists; the first is\n%s", len(unplaced), unplaced[0])
	}
	return e.print(document)
}
