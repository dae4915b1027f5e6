package record

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// listCandidate adds a page to the map's candidates, under its likely owner.
func listCandidate(batch *corpus.Batch, note stream.Note) (stream.Record, error) {
	page := *note.Candidate
	switch {
	case note.ID != "" || note.Intent != "" || len(note.Cells)+len(note.Quotes) > 0:
		return nil, failure.New(badNote, "a note that lists a candidate changes nothing else").WithRemedy("make it two notes")
	case !isRecordable(page.URL):
		return nil, failure.New(badNote, "a candidate needs an http or https URL, or a file URL with a relative path, not %q", urls.Redact(page.URL))
	}
	subtopics, err := batch.Table(table.Map)
	if err != nil {
		return nil, err
	}
	page.URL = urls.Redact(page.URL)
	if strings.TrimSpace(page.Owner) == "" {
		page.Owner = urls.Site(page.URL)
	}
	if subtopics.HasCandidate(page) {
		return stream.Skip{Stage: stage, Reason: "present", URL: page.URL}, nil
	}
	_, err = batch.Edit(table.Map, table.Edit{Candidate: &page})
	return stream.Row{File: table.Map.File, Candidate: &page}, err
}
