package claims

import (
	"fmt"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/stream"
)

func addText(l *Library, url, title, text string) {
	p := new(stream.Page)
	p.URL, p.Title, p.Text = url, title, text
	l.AddPage(p)
}

func TestWhichTextIsRead(t *testing.T) {
	const (
		doi, open, walled = "https://doi.org/10.5555/ferry", "https://open.example/ferry", "https://walled.example/ferry"
		summary           = "The ferry carries 12 cars on each crossing."
		detail            = "The lighthouse keeper painted the tower green in spring."
		paper             = "# Introduction\n\n" + summary + "\n\n" + detail
		landing           = "# Abstract\n\n" + summary
	)
	copies := []stream.Copy{{URL: walled}, {URL: open, Version: "preprint"}}
	verified := func(copies []stream.Copy, abstract string) stream.Reference {
		return stream.Reference{Outcome: stream.Verified, Copies: copies, Abstract: abstract}
	}
	mismatch := func(field string) stream.Reference {
		return stream.Reference{Outcome: stream.Mismatch, Copies: copies, Abstract: summary, Differences: []stream.Difference{{Field: field}}}
	}
	for name, c := range map[string]struct {
		stream.Reference
		atDOI, claim, want string
	}{
		"the cited URL comes first":   {verified(copies, summary), paper, detail, "grounded cited-url"},
		"past a landing page":         {verified(copies, summary), landing, detail, "grounded open-copy preprint"},
		"past a paywall":              {verified(copies, summary), "Buy this article.", detail, "grounded open-copy preprint"},
		"past a bot check":            {verified(copies, summary), "wall", detail, "grounded open-copy preprint"},
		"a copy's silence fails":      {verified(copies, summary), landing, "Volcanoes erupt beneath Antarctic glaciers.", "ungrounded topic open-copy preprint"},
		"an abstract grounds":         {verified(copies[:1], summary), "", summary, "grounded abstract"},
		"an abstract contradicts":     {verified(nil, summary), "", strings.Replace(summary, "12", "18", 1), "ungrounded number abstract"},
		"an abstract is silent":       {verified(nil, summary), "", detail, "unverifiable abstract-only abstract"},
		"a paywall is silent":         {verified(nil, ""), "Buy this article.", detail, "unverifiable partial-page cited-url"},
		"no text":                     {verified(copies[:1], ""), "", summary, "unverifiable no-text"},
		"not verified":                {stream.Reference{Outcome: stream.ReferenceUnverifiable}, "", summary, "unverifiable no-text"},
		"not verified, with a link":   {stream.Reference{Outcome: stream.ReferenceUnverifiable}, paper, summary, "grounded"},
		"not found":                   {stream.Reference{Outcome: stream.NotFound}, paper, summary, "unverifiable no-such-work"},
		"not found, but at its link":  {stream.Reference{Outcome: stream.NotFound}, "# Island ferries\n\n" + paper, summary, "grounded"},
		"another work":                {mismatch("title"), paper, summary, "unverifiable other-work"},
		"another work's DOI":          {mismatch("doi"), paper, summary, "grounded open-copy preprint"},
		"the work, with a wrong year": {mismatch("year"), "", summary, "grounded open-copy preprint"},
	} {
		l, claim := NewLibrary(""), &stream.Claim{Text: c.claim, References: []string{"1"}, File: "a.md"}
		c.Key, c.File, c.Cited = "1", "a.md", stream.Work{Title: "Island ferries", DOI: "10.5555/ferry"}
		l.AddReference(stream.Reference{Key: "1", File: "other.md", Outcome: stream.NotFound})
		l.AddReference(c.Reference)
		addText(l, open, "", paper)
		l.AddFault(walled, "gone", "")
		if c.atDOI != "" {
			claim.URLs = []string{doi}
		}
		if c.atDOI == "wall" {
			l.AddFault(doi, "bot-check", "")
		} else {
			addText(l, doi, "", c.atDOI)
		}
		judged, err := l.Judge(t.Context(), []*stream.Claim{claim})
		if err != nil {
			t.Fatal(err)
		}
		j := judged[0]
		if got := strings.Join(strings.Fields(fmt.Sprintln(j.Outcome, j.Reason, j.Read, j.Version)), " "); got != c.want || len(j.Faults) > 0 {
			t.Errorf("%s: got %q with faults %v, want %q", name, got, j.Faults, c.want)
		}
	}
}

func TestWrongPage(t *testing.T) {
	const url = "https://harbour.example/ferry"
	lind := []stream.Author{{Family: "Lind", Given: "K."}}
	for _, c := range []struct {
		title   string
		authors []stream.Author
		by      string
		want    string
	}{
		{"Quantum effects in lighthouse lamps", lind, "", "title"},
		{"Quantum effects in lighthouse lamps", nil, "", ""}, // a link's label
		{"The island ferry", lind, "", ""},
		{"Harbour Times", lind, "", ""},
		{"The island ferry", lind, "By Maria Okafor", "author"},
		{"The island ferry", lind, "By Maria Okafor and Kari Lind", ""},
		{"The island ferry", lind, "By Harbour Staff", ""},
		{"The island ferry", []stream.Author{{Family: "Port Authority"}}, "By Maria Okafor", ""},
	} {
		l, got := NewLibrary(""), ""
		addText(l, url, "The island ferry: a guide for drivers", c.by+"\n\nThe ferry carries 12 cars on each crossing.")
		l.AddReference(stream.Reference{Key: "1", Text: c.title, Cited: stream.Work{Title: c.title, Authors: c.authors, URL: url}})
		for _, d := range l.ReferenceDiagnostics() {
			got += d.Kind
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
