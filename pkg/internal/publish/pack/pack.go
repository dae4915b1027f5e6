package pack

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/publish/bagit"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
	"github.com/citekit/citekit/pkg/internal/publish/dossier"
	"github.com/citekit/citekit/pkg/stream"
)

// Assess judges a project as its package will say, whatever the machine or the day.
func Assess(tree corpus.Tree) (*status.Research, error) {
	snapshot := corpus.Read(tree)
	return status.Assess(snapshot, status.ReproducibleOptions(snapshot))
}

func summaryOf(r *status.Research) Summary {
	return Summary{
		Format: Format, Topic: r.Facts.Topic, AsOf: r.Facts.Today, Entries: len(r.Ledger.Entries), Captures: len(r.Captures),
		Pass: r.Verdict.Pass, Warnings: r.Verdict.Counts[string(stream.Warn)],
		Review: r.Review, BuildAuthorized: r.Review.State == status.ApprovedBrief,
	}
}

// Write writes the package of contents, whose assessment is r.
func Write(w io.Writer, contents *Contents, r *status.Research) error {
	var page bytes.Buffer
	summary, err := json.MarshalIndent(summaryOf(r), "", "  ")
	if err := errors.Join(err, dossier.Write(&page, r)); err != nil {
		return err
	}
	out := bagit.NewWriter(w)
	err = errors.Join(
		out.Add(readmeFile, []byte(documents.FirstPage(r, contents.Names))),
		out.Add(summaryFile, append(summary, '\n')),
		out.Add(dossierFile, page.Bytes()),
	)
	for i := 0; err == nil && i < len(contents.Names); i++ {
		var text string
		if text, err = corpus.ReadFile(contents, contents.Names[i], bagit.MaxFileBytes); err == nil {
			err = out.Add(bagit.Payload+contents.Names[i], []byte(text))
		}
	}
	if err != nil {
		return err
	}
	return out.Close(softwareAgent)
}
