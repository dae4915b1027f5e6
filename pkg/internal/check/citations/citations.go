// Package citations finds the cited sentences of a report.
//
// # Method
//
// Every format is first made Markdown ([Load]). That is parsed into blocks of
// plain text, which remember their links, code and raised numbers. The blocks
// that list references become a bibliography. In each of the others the
// citation marks are found, resolved and cut out, and what is left is split
// into sentences, each with the marks that stood in it or just after it. A mark
// may also cover sentences that have none ([Options.Coverage]).
//
// # Promises
//
// Claims come in the order of the report, each on one line, and a mark that
// names no source is reported, never dropped (TestGeneratedReports). Nothing
// that a report links to is opened. docs/reference/reports.md lists the shapes that are
// read, and the guesses made where a shape is ambiguous.
package citations

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/stream"
)

// Options says what a report's citations may refer to, besides the web.
type Options struct {
	// Evidence returns the URL of an evidence row, or "". It is nil outside a project.
	Evidence func(id string) string
	// File returns the URL of a path that the report links to. When it is nil,
	// such links cite nothing.
	File func(path string) string
	// Coverage asks for the implied claims too, and for the uncited sentences.
	Coverage bool
}

// Report is what was found in a document.
type Report struct {
	Title      string
	Sentences  int                // with table rows; cited or not
	Claims     []stream.Claim     // without ID and File
	References []stream.Reference // without File, and not looked up
	Uncited    []stream.Sentence  // with a figure or a quotation, and under no mark

	HasReferences bool // it lists a reference or a note
}

// ClaimsOf returns the claims, named for their places in a file. On each line the
// marked claims are numbered first, so their names do not depend on what they cover.
func (r Report) ClaimsOf(file string) []stream.Claim {
	claims, onLine := slices.Clone(r.Claims), map[int]int{}
	for _, implied := range []bool{false, true} {
		for i := range claims {
			c := &claims[i]
			if c.Implied != implied {
				continue
			}
			c.File, c.ID = file, fmt.Sprintf("%s:%d", file, c.Line)
			if onLine[c.Line]++; onLine[c.Line] > 1 {
				c.ID += fmt.Sprintf(".%d", onLine[c.Line])
			}
		}
	}
	return claims
}

// Read finds the claims of a document.
func Read(doc Document, o Options) Report {
	if doc.Format == Bibliography {
		var list referenceList
		for _, work := range doc.Works {
			list.add(work)
		}
		return Report{References: list.records, HasReferences: true}
	}
	source, title := blankNonProse(doc)
	blocks := splitRunOn(parse(source, doc.Format))
	r := &reader{Options: o, wiki: strings.Contains(source, "#cite_note")}
	body := r.readReferences(blocks, doc.Works)
	r.bareNumbers = r.listsNumbers && !r.usesBrackets(body)

	var all []sentence
	for _, b := range body {
		all = r.appendSentences(all, b)
	}
	report := Report{Title: cmp.Or(title, firstHeading(all), doc.Title)}
	if o.Coverage {
		cover(all)
		report.Uncited = findUncited(all)
	}
	report.HasReferences = len(r.labelled)+len(r.works) > 0
	for _, s := range all {
		cited := !s.isEmpty()
		if cited || !s.heading {
			report.Sentences++
		}
		if cited {
			claim := s.claim()
			claim.Implied, claim.Quoted, claim.LeadIn = s.implied, s.quoted, s.leadIn
			report.Claims = append(report.Claims, claim)
		}
	}
	report.References = r.list.inOrder(report.Claims)
	return report
}

// reader holds what is known of a report as a whole.
type reader struct {
	Options
	bibliography
	wiki        bool // it is an article of a wiki, whose own pages are no sources
	bareNumbers bool // its marks may be superscripts that have lost their style
	highest     int  // the highest number that such a mark has had so far
}

func firstHeading(all []sentence) string {
	for _, s := range all {
		if s.heading {
			return s.text
		}
	}
	return ""
}
