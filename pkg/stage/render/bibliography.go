package render

import (
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/publish/bibliography"
)

func writeBibliography(h *exporter) error {
	formats := []command.Format{command.CSLJSON, command.BibTeX}
	if extension := strings.ToLower(filepath.Ext(h.call.Flags.String("o"))); extension == ".bib" || extension == ".bibtex" {
		formats = []command.Format{command.BibTeX, command.CSLJSON}
	}
	switch format, err := h.format(formats...); {
	case err != nil:
		return err
	case format == command.BibTeX:
		return h.print(bibliography.BibTeX(h.Research))
	}
	document, unplaced, err := bibliography.CSL(h.Research)
	if err != nil {
		return err
	}
	if len(unplaced) > 0 {
		h.call.Warnf("no item's note holds %d of the checks' objections, which cite check lists; the first is\n%s", len(unplaced), unplaced[0])
	}
	return h.print(document)
}
