// Package auditpage writes a review as one HTML file: the report, with each claim
// labelled and its passage beside it.
//
// The page has no script, and its policy lets it load nothing. All text reaches
// it through html/template, and the only links are http, https and its own.
package auditpage

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/publish/findings"
	"github.com/citekit/citekit/pkg/internal/publish/htmlpage"
	"github.com/citekit/citekit/pkg/internal/sys/version"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	stylesheet string
)

type page struct {
	Title, Kind, Version string
	Status               findings.Status
	Summary              []string
	Notice, Meaning      string
	Next                 []findings.Step

	Total   int
	Filters []filter
	Bar     []barSegment
	// Sections start with the cards that belong to no report.
	Sections []*section

	Head htmlpage.Head
}

// Write writes the page.
func Write(r *findings.Review, w io.Writer) error {
	t, err := htmlpage.NewTemplate("page").Funcs(template.FuncMap{"fault": terminal.DescribeFault}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, newPage(r))
}

func newPage(r *findings.Review) page {
	cards := newCards(r)
	p := page{
		Kind: "Check", Version: version.String(), Status: r.Status(), Summary: r.Summary(), Next: r.Next(), Notice: r.Notice(),
		Total: len(cards), Filters: newFilters(cards), Sections: newSections(r.Reports, cards),
	}
	switch {
	case r.IsAudit():
		p.Kind, p.Meaning = "Citation audit", findings.Meaning
	case r.IsRefresh():
		p.Kind = "Changes in the sources"
	}
	if p.Title = p.Kind; len(r.Reports) == 1 {
		p.Title = cmp.Or(r.Reports[0].Title, r.Reports[0].File)
		for _, s := range p.Sections {
			s.dropHeading(p.Title)
		}
	}
	p.Bar = newBar(p.Filters, r.Uncited())

	p.Head = htmlpage.NewHead(string(p.Status)+": "+p.Title, stylesheet+filterRules(p.Filters), "")
	return p
}

// filter is one choice of which cards to show.
type filter struct {
	Name, Meaning string
	Count         int
}

func newFilters(cards []*card) []filter {
	var filters []filter
	for _, name := range slices.Concat([]string{failingTag}, labels) {
		f := filter{Name: name, Meaning: cmp.Or(findings.Explain("claims/"+name), findings.Explain("references/"+name), findings.Explain("drift/"+name))}
		for _, c := range cards {
			if slices.Contains(c.Tags(), name) {
				f.Count++
			}
		}
		if f.Count > 0 {
			filters = append(filters, f)
		}
	}
	return filters
}

// filterRules hides what a chosen filter leaves out, with no script.
func filterRules(filters []filter) string {
	var rules strings.Builder
	for _, f := range filters {
		fmt.Fprintf(&rules, "body:has(#show-%[1]s:checked) :is(.report,.block,.card,.label):not(.%[1]s){display:none}\n"+
			"body:has(#show-%[1]s:checked) .claim:not(.%[1]s){--tint:transparent;--tone:transparent}\n", f.Name)
	}
	return rules.String()
}

// barSegment is a part of the bar that shows the whole report, in percent.
type barSegment struct {
	Name         string
	Count        int
	Start, Width float64
}

func newBar(filters []filter, uncited int) []barSegment {
	var bar []barSegment
	total := 0
	for _, f := range slices.Concat(filters, []filter{{Name: "uncited", Count: uncited}}) {
		if f.Name != failingTag && f.Count > 0 {
			bar, total = append(bar, barSegment{Name: f.Name, Count: f.Count}), total+f.Count
		}
	}
	start := 0.0
	for i := range bar {
		bar[i].Start, bar[i].Width = start, 100*float64(bar[i].Count)/float64(total)
		start += bar[i].Width
	}
	return bar
}
