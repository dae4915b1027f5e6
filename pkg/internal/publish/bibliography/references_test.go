package bibliography

import (
	"reflect"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/stream"
)

func TestCorrectedListReadsBack(t *testing.T) {
	cited := stream.Work{Type: "article-journal", Title: "50% of R&D", Year: 2010, Venue: "Tides", Pages: "1-9", Authors: []stream.Author{{Family: "Lind", Given: "K."}, {Family: "Ice and Snow"}}}
	found := cited
	found.Year, found.DOI = 2020, "10.5555/a_b"
	references := []stream.Reference{
		{Key: "lind", Cited: cited, Found: &found, Outcome: stream.Mismatch, Differences: []stream.Difference{{Field: "year", Cited: "2010", Found: "2020"}}},
		{Key: "lind", Cited: cited, Outcome: stream.NotFound, Message: "}}\n@misc{planted,"},
	}
	csl, err := ReferencesCSL(references)
	if err != nil {
		t.Fatal(err)
	}
	for _, document := range [][]byte{csl, ReferencesBibTeX(references)} {
		entries, problem := bibentry.Parse(document)
		if problem != nil || len(entries) != 2 || !strings.Contains(string(document), "[not-found: ") {
			t.Fatalf("%v in\n%s", problem, document)
		}
		for i, want := range []stream.Work{found, cited} {
			if got := entries[i].Work(); !reflect.DeepEqual(got, want) || entries[i].Key != []string{"lind", "lind-2"}[i] {
				t.Errorf("got %s %+v, want %+v", entries[i].Key, got, want)
			}
		}
	}
}
