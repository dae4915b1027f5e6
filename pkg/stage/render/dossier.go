package render

import (
	"bytes"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/dossier"
)

func writeDossier(h *exporter) error {
	var page bytes.Buffer
	if err := dossier.Write(&page, h.Research); err != nil {
		return err
	}
	return h.deliver(project.Dossier, page.Bytes())
}
