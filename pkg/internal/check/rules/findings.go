package rules

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/finding"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/stream"
)

// secondFormat is the package format that brought the rules of this file, and with
// them loosely typed markers and the comparison of short and non-Latin copies.
const secondFormat = 2

var quoteMisspelt = &Rule{
	Name:     "quote-misspelt",
	Severity: stream.Fail,
	Since:    secondFormat,
	Doc:      "A Finding has text that looks like a quote marker but is not one, such as [qoute: ...], (quote: ...) or an empty marker. Its text cannot be checked.",
	Remedy:   "write it as [quote: the page's words]",
	run: eachRow(func(p *pass, e *evidence) {
		if slips := quote.Slips(e.Get(table.Finding)); len(slips) > 0 && !e.isAutomatic() {
			p.rowf(e.Row, "has %q, which is not read as a quote", slips[0])
		}
	}),
}

var quoteMisplaced = &Rule{
	Name:     "quote-misplaced",
	Severity: stream.Fail,
	Since:    secondFormat,
	Doc:      "A quote in an unknown's Evidence cell is in none of the captures that it cites, or a quote is in a column of your own in EVIDENCE.md, where it is not checked.",
	Remedy:   "move the marker to the Finding of the row that it quotes",
	run: func(p *pass) {
		for _, u := range p.unknowns {
			for _, q := range u.ownQuotes() {
				if !u.isHeld(q) && !slices.ContainsFunc(u.cites, func(e *evidence) bool { return !e.hasCapture() }) {
					p.rowf(u.Row, "quotes %q, which no capture that it cites holds", q.Text)
				}
			}
		}
		own := slices.DeleteFunc(p.Evidence.Names(), func(c table.Column) bool { return slices.Contains(table.Evidence.Columns, c) })
		for _, column := range own {
			for _, e := range p.evidence {
				if quotes, _ := quote.Parse(e.Cells()[column]); len(quotes) > 0 {
					p.rowf(e.Row, "has a quote in its %s cell, where it is not checked", column)
				}
			}
		}
	},
}

var quoteDropsNegation = &Rule{
	Name:     "quote-drops-negation",
	Severity: stream.Fail,
	Since:    secondFormat,
	Doc:      `An ellipsis in a quote leaves out a negation of the quoted words, as "locks are ... released" does for "locks are not released".`,
	Remedy:   "quote the whole sentence",
	run: eachQuote(func(p *pass, e *evidence, q quoteResult) {
		if q.Reverses {
			p.rowf(e.Row, "quotes %q, whose ellipsis drops %q", q.Text, q.Negation)
		}
	}),
}

var findingContradicted = &Rule{
	Name:     "finding-contradicted",
	Severity: stream.Fail,
	Since:    secondFormat,
	Doc:      "A Finding has another number, date or negation than its quote, or than the sentence of its capture that it restates. A rounded, converted or computed value passes.",
	Remedy:   "correct it: cite note ID --finding TEXT; if the value is your own, give the page's value too",
	run: eachRow(func(p *pass, e *evidence) {
		if e.conflict != nil {
			p.rowf(e.Row, "%s", e.conflict.Message).Passage = e.conflict.Passage
		}
	}),
}

var noQuote = &Rule{
	Name:     "no-quote",
	Severity: stream.Fail,
	Since:    secondFormat,
	Doc:      "None of the rows that a CLOSED unknown cites has a quote of at least three words or 40 characters.",
	Remedy:   "quote the words that answer it: cite note E-01 --quote TEXT",
	run: eachUnknown(table.Closed, func(p *pass, u *unknown) {
		if slices.ContainsFunc(u.ownQuotes(), func(q quote.Quote) bool { return q.Anchors() && u.isHeld(q) }) {
			return
		}
		// A redaction has a rule of its own.
		if len(u.cites) > 0 && !slices.ContainsFunc(u.cites, func(e *evidence) bool { return p.isAnchored(e) || p.redactionOf(e) != nil }) {
			d := p.rowf(u.Row, "is CLOSED, but no row that it cites has a quote of three words or more")
			d.Remedy = strings.Replace(d.Remedy, "E-01", u.cites[0].ID(), 1)
		}
	}),
}

var unrelatedEvidence = &Rule{
	Name:     "unrelated-evidence",
	Severity: stream.Warn,
	Since:    secondFormat,
	Doc:      "A CLOSED unknown cites a page that has none of the words of its question, apart from common ones.",
	Remedy:   "cite a page that answers the question, or word the question as the page does",
	run: eachCitation(table.Closed, func(p *pass, u *unknown, e *evidence) {
		if slices.Contains(e.unrelatedTo, u) {
			p.rowf(u.Row, "cites %s, which shares no word with its question", e.ID())
		}
	}),
}

// isAnchored leaves a quote that is not found to the citations check, if that runs.
func (s *checkInput) isAnchored(e *evidence) bool {
	return slices.ContainsFunc(e.quotes, func(q quoteResult) bool { return q.Anchors() && (q.Found || s.checksCitations) })
}

// ownQuotes returns the quotes in an unknown's Evidence cell.
func (u *unknown) ownQuotes() []quote.Quote {
	quotes, _ := quote.Parse(u.Get(table.Citations))
	return quotes
}

func (u *unknown) isHeld(q quote.Quote) bool {
	return slices.ContainsFunc(u.cites, func(e *evidence) bool { return slices.Contains(e.heldQuotes, q.Text) })
}

func (e *evidence) isAutomatic() bool { return finding.IsAutomatic(e.Get(table.Finding), e.fetch) }

// compareFindings compares a capture's text with the Findings of its rows, and with
// the questions that they close.
func (s *checkInput) compareFindings(file *captureFile, body string) {
	for _, e := range file.rows {
		texts := []string{body}
		for _, q := range e.quotes {
			if q.outsideMain {
				texts = append(texts, q.Text)
			}
		}
		page := strings.Join(texts, "\n\n")
		if s.checksCitations && !e.isAutomatic() {
			e.conflict = finding.Conflict(e.Get(table.Finding), page)
		}
		for _, u := range e.citedBy {
			for _, q := range u.ownQuotes() {
				if match := quote.NewFinder(page).Find(q); match.Found && !match.Reverses {
					e.heldQuotes = append(e.heldQuotes, q.Text)
				}
			}
			if finding.IsUnrelated(u.Get(table.Unknown), file.frontMatter.Title, page) {
				e.unrelatedTo = append(e.unrelatedTo, u)
			}
		}
	}
}
