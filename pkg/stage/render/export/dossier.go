package export

import (
	"bytes"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/dossier"
)

func writeDossier(e *exporter) error {
	var page bytes.Buffer
	if err := dossier.Write(&page, e.Research); err != nil {
		return err
	}
	return e.deliver(project.Dossier, page.Bytes())
}
