package bibliography

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/check/status"
)

type cslItem struct {
	ID        string   `json:"id"`
	Type      string   `json:"type"`
	Title     string   `json:"title"`
	Container string   `json:"container-title,omitempty"`
	URL       string   `json:"URL,omitempty"`
	Issued    *cslDate `json:"issued,omitempty"`
	Accessed  *cslDate `json:"accessed,omitempty"`
	Note      string   `json:"note"`
}

type cslDate struct {
	Parts [1][3]int `json:"date-parts"`
}

// CSL returns the bibliography as CSL-JSON, with each objection in the note of
// the items that it is about. The format has no place for the others, so they
// are returned.
func CSL(r *status.Research) (document []byte, unplaced []string, err error) {
	items := itemsOf(r)
	about, notes := itemsByDiagnostic(r, items), map[*item][]string{}
	for _, d := range r.Objections() {
		if len(about(d)) == 0 {
			unplaced = append(unplaced, describeDiagnostic(d))
		}
		for _, it := range about(d) {
			notes[it] = append(notes[it], "["+describeDiagnostic(d)+"]")
		}
	}
	list := make([]cslItem, len(items))
	for i, it := range items {
		if !r.Verdict.Pass {
			notes[it] = append([]string{checksFail}, notes[it]...)
		}
		list[i] = it.csl(notes[it])
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(list)
	return out.Bytes(), unplaced, err
}

func (it *item) csl(notes []string) cslItem {
	c := cslItem{
		ID: it.key, Type: "webpage", Title: withoutMarkup(it.title()), Container: hostOf(it.URL), URL: it.webURL(),
		Issued: cslDay(it.Published), Accessed: cslDay(it.Retrieved),
		// One line, since processors read a note's lines of "name: value" as fields.
		Note: withoutMarkup(strings.Join(append([]string{it.provenance() + "."}, notes...), " ")),
	}
	if c.URL == "" {
		c.Type = "document"
	}
	return c
}

func cslDay(text string) *cslDate {
	day, ok := dayOf(text)
	if !ok {
		return nil
	}
	return &cslDate{[1][3]int{{day.Year(), int(day.Month()), day.Day()}}}
}

var cslTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(/?(?:i|b|sc|sub|sup|span)\b)`) })

// withoutMarkup breaks the few tags that CSL obeys. It has no escape, so an
// invisible word joiner does that.
func withoutMarkup(text string) string { return cslTag().ReplaceAllString(text, "<\u2060$1") }
