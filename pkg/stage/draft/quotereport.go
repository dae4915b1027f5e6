package draft

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/publish/answer"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// Why a passage is left out.
const (
	offTopic   = "off-topic"
	outranked  = "outranked"
	duplicate  = "duplicate"
	unquotable = "unquotable"
)

// A quotation is an excerpt that an audit finds grounded.
type quotation struct {
	excerpt
	answer.Paragraph
	offset int // of its passage in the page
	// duplicateTitles are the titles of other pages that say the same.
	duplicateTitles []string
}

// quoteReport writes a report of the sources' own sentences.
func quoteReport(ctx context.Context, m *reportInput) (answer.Report, error) {
	r := answer.Report{Question: m.question}
	var quoted []*quotation
	for _, p := range m.subquestions {
		n := m.weighTerms(p)
		candidates, err := m.quotable(ctx, relevant(p, n))
		if err != nil {
			return r, err
		}
		chosen, repeated, err := m.choose(ctx, inSearchOrder(p, candidates), quoted)
		if err != nil {
			return r, err
		}
		quoted = append(quoted, chosen...)
		r.Gaps = append(r.Gaps, gapsOf(p, n, slices.Concat(chosen, repeated))...)
		if len(chosen)+len(repeated) > 0 {
			r.Sections = append(r.Sections, m.section(p, chosen))
		}
	}
	r.Sources = m.sourcesOf(r.Sections)
	r.Gaps = slices.Concat(r.Gaps, m.recencyGaps(r.Sources), m.failureGaps())
	if len(r.Gaps) == 0 {
		r.Gaps = []string{"The passages touch on every term of the question. That does not show that the answer is complete."}
	}
	day := m.now.UTC().Format(time.DateOnly)
	if r.Method = fmt.Sprintf("Quoted from %s on %s, with no model.", plain.Count(len(r.Sources), "source"), day); len(r.Sources) == 0 {
		r.Method = fmt.Sprintf("Answer not found in %s, as of %s.", plain.Count(len(m.snapshot.Current()), "collected page"), day)
	}
	return r, nil
}

// relevant returns the excerpts that bear on a subquestion: none, unless some
// passage answers it.
func relevant(p *subquestion, n *weightedTerms) (excerpts []excerpt) {
	const besideBest, strong, mostTried = 0.55, 0.8, 24
	best := 0.0
	for _, f := range p.passages {
		if n.isAnsweredBy(f) {
			best = max(best, n.coverage(n.termsIn(f)))
		}
	}
	for _, f := range p.passages {
		e := excerptOf(f, n)
		e.byMeaning = n.isSemanticMatch(f) && !n.isAnsweredBy(f)
		share := n.coverage(n.inTextOrSynonyms(f.Title + "\n" + f.Heading + "\n" + e.text()))
		switch e.strong = share >= strong*best; {
		case (best == 0 || share < besideBest*best) && !n.isSemanticMatch(f):
			f.skipReason = offTopic
		case len(excerpts) == mostTried:
			f.skipReason = outranked
		default:
			excerpts = append(excerpts, e)
		}
	}
	return excerpts
}

func (m *reportInput) section(p *subquestion, chosen []*quotation) (s answer.Section) {
	if len(m.subquestions) > 1 {
		s.Heading = p.query
	}
	for i, q := range chosen {
		// A run of quotations from one place has one caption.
		if q.Caption = m.caption(q); i > 0 && q.ID == chosen[i-1].ID && q.Caption == chosen[i-1].Caption {
			s.Paragraphs[i-1].Caption = ""
		}
		s.Paragraphs = append(s.Paragraphs, q.Paragraph)
	}
	if len(chosen) == 0 {
		s.Paragraphs = []answer.Paragraph{{Sentences: []answer.Sentence{{Text: "The passages above speak to this too."}}}}
	}
	return s
}

func (m *reportInput) caption(q *quotation) string {
	place := strings.Split(cmp.Or(q.Heading, q.Title, q.URL), " > ")
	if q.label != "" {
		place = append(place, q.label)
	}
	s := m.source(q.passageHit)
	date := "fetched " + s.Fetched
	if s.Published != "" {
		date = "published " + s.Published
	}
	caption := strings.Join(slices.Compact(place), " › ") + ", " + date
	if q.byMeaning {
		caption += ", found by meaning"
	}
	if len(q.duplicateTitles) > 0 {
		caption += ". Much the same is in: " + strings.Join(q.duplicateTitles, "; ")
	}
	return caption
}
