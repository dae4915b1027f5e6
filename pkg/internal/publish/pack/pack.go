package pack

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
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

// generate makes the files that describe a project, whose own files are names.
func generate(r *status.Research, names []string) (generated, error) {
	var page strings.Builder
	summary, err := json.MarshalIndent(summaryOf(r), "", "  ")
	err = errors.Join(err, dossier.Write(&page, r))
	return generated{readmeFile: documents.FirstPage(r, names), summaryFile: string(summary) + "\n", dossierFile: page.String()}, err
}

// Write writes the package of contents, whose assessment is r. key is nil, or the
// key of a seal that covers contents whole.
func Write(w io.Writer, contents *Contents, r *status.Research, key *keyring.Own) error {
	made, err := generate(r, contents.Names)
	if err != nil {
		return err
	}
	out := bagit.NewWriter(w)
	for _, name := range []string{readmeFile, summaryFile, dossierFile} {
		err = errors.Join(err, out.Add(name, []byte(made[name])))
	}
	if key != nil {
		c, readErr := readCheckpoint(contents, project.Checkpoint)
		signature, signErr := made.sign(c.text, key)
		err = errors.Join(err, readErr, signErr, out.Add(signatureFile, signature))
	}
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
