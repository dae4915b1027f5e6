// Package bibliography lists a project's pages, or a report's references, for a reference manager.
//
// A page is one item, however often it was captured. Its key is made from its
// address alone, so that it outlives new captures, new rows and a new title.
package bibliography

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

const checksFail = "The checks of this research fail."

// Works is what the scholarly indexes say of pages, by each page's [urls.Key].
type Works map[string]stream.Work

// item is a page, as its newest capture describes it.
type item struct {
	rules.EvidenceFacts
	key  string
	rows []rules.EvidenceFacts
	work *stream.Work // nil unless an index has the page
}

func itemsOf(r *status.Research, works Works) []*item {
	var items []*item
	pages := map[string]*item{}
	for _, e := range r.Facts.Evidence {
		e.URL = urls.Redact(e.URL)
		page := urls.Key(e.URL)
		if pages[page] == nil {
			pages[page] = &item{EvidenceFacts: e, key: citationKey(e.URL)}
			items = append(items, pages[page])
			if work, known := works[page]; known {
				work.URL = pages[page].webURL()
				pages[page].work = &work
			}
		}
		it := pages[page]
		if it.rows = append(it.rows, e); e.SupersededBy == "" {
			it.EvidenceFacts = e
		}
	}
	return items
}

// citationKey returns a key such as example-com-1a2b3c4d, which BibTeX and pandoc both take.
func citationKey(url string) string {
	name := strings.ToLower(cmp.Or(hostOf(url), path.Base(strings.TrimPrefix(url, "file:"))))
	words := strings.FieldsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return strings.Join(append(words, digest.Of(urls.Key(url))[:8]), "-")
}

func hostOf(url string) string { return strings.TrimPrefix(urls.Host(url), "www.") }

func (it *item) title() string { return cleanLine(cmp.Or(it.Title, it.URL)) }

// webURL returns "" for a local file, which a reader could not follow.
func (it *item) webURL() string {
	normal, _ := urls.Normal(it.URL)
	return normal
}

// provenance leads a reader from the item back to the corpus.
func (it *item) provenance() string {
	said := "Evidence " + it.ID
	if it.webURL() == "" {
		said += ", " + it.URL
	}
	if label := terminal.SourceLabel(it.Transport, it.Private); label != "" {
		said += ", " + label
	}
	if it.SHA256 != "" {
		said += ", SHA-256 " + it.SHA256
	}
	return cleanLine(said)
}

func dayOf(text string) (time.Time, bool) { return ledger.ParseTime(ledger.Day(text)) }

// cleanLine returns text on one line, safe to print.
func cleanLine(text string) string { return plain.OneLine(plain.Clean(text)) }

func describeDiagnostic(d stream.Diagnostic) string {
	return cleanLine(fmt.Sprintf("%s %s/%s: %s", d.Severity, d.Check, d.Rule, d.Message))
}

// itemsByDiagnostic returns a function that gives the items that a diagnostic is about:
// by a row, its capture, or an unknown that cites it.
func itemsByDiagnostic(r *status.Research, items []*item) func(stream.Diagnostic) []*item {
	byName := map[string][]*item{}
	for _, it := range items {
		for _, e := range it.rows {
			byName[e.ID], byName[e.Capture] = []*item{it}, []*item{it}
		}
	}
	delete(byName, "")
	for _, u := range r.Facts.Unknowns {
		for _, id := range u.Cites {
			if cited := byName[id]; len(cited) > 0 && !slices.Contains(byName[u.ID], cited[0]) {
				byName[u.ID] = append(byName[u.ID], cited[0])
			}
		}
	}
	return func(d stream.Diagnostic) []*item { return byName[cmp.Or(d.ID, d.File)] }
}
