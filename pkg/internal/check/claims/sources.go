package claims

import (
	"cmp"
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/entailment"
	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/stream"
)

// sourceResult is the judgement of a claim against one source.
type sourceResult struct {
	entailment.Judgement
	*citation
	// source is the text that was judged, or nil if there was none.
	source *lexical.Source
}

// bestResult returns the result that becomes the outcome of the claim. One source
// that grounds it is enough, so the model reads the likeliest first.
func (check claimCheck) bestResult(ctx context.Context) (best sourceResult, err error) {
	var results []sourceResult
	for _, c := range check.citations {
		r := check.compareWords(c)
		// A link that points at words is wrong if they are not there, whatever the others say.
		if r.Reason == lexical.ReasonQuote && slices.ContainsFunc(r.Missing, func(text string) bool { return slices.Contains(r.quotes, text) }) {
			if r = check.unlessUnreadable(r); r.Reason == lexical.ReasonQuote {
				return r, nil
			}
		}
		results = append(results, r)
	}
	slices.SortStableFunc(results, func(a, b sourceResult) int { return byRank(b, a) })
	for i, r := range results {
		if results[i], err = check.settle(ctx, r); err != nil || results[i].Outcome == stream.Grounded {
			return results[i], err
		}
	}
	best = slices.MaxFunc(results, byRank)
	read := readable(check.citations)
	// Reading the sources together could only ground an implied claim, which it has no need of.
	if len(read) < 2 || check.claim.Implied && best.Outcome != stream.Ungrounded {
		return best, nil
	}
	joint, err := check.judgeCombined(ctx, read)
	// What abstracts lack together, their papers may still have.
	if joint.Outcome != stream.Grounded && best.Reason == ReasonAbstract && (joint.Lacks() || best.landing) {
		return best, err
	}
	// The model may take a source for another part of the claim to be against it.
	overruled := best.Reason == entailment.ReasonContradicted && joint.Outcome == stream.Weak
	if overruled || joint.rank() > best.rank() && !joint.Contradicted {
		return joint, err
	}
	return best, err
}

// compareWords judges the claim against one source, by words alone.
func (check claimCheck) compareWords(c *citation) sourceResult {
	if c.page == nil {
		why := cmp.Or(c.fault, c.noText)
		unread := lexical.Judgement{Outcome: stream.Unverifiable, Reason: why.Reason, Message: why.Message}
		return sourceResult{entailment.Judgement{Judgement: unread}, c, nil}
	}
	check.lexicon = check.lexiconFor(c.page)
	source := check.sourceOf(c.page)
	j := check.judgeWords(c.quotes, source)
	// What the extractor left out, such as a byline or a caption, is no invention.
	if j.Lacks() {
		if whole := c.page.wholeSource(check.lexicon); whole != nil {
			if wider := check.judgeWords(c.quotes, whole); wider.Outcome != stream.Ungrounded && !wider.Lacks() {
				j, source = wider, whole
			}
		}
	}
	return sourceResult{entailment.Judgement{Judgement: j}, c, source}
}

// settle turns a comparison of words into the last word on one source.
func (check claimCheck) settle(ctx context.Context, r sourceResult) (sourceResult, error) {
	if r.page == nil {
		return r, nil
	}
	if compared, atFault := check.compareValues(r); atFault {
		return compared, nil
	}
	if !check.modelReads(r.page, r.Passage) {
		r = check.unlessUnreadable(r)
		r.Judgement.Judgement = r.Strict()
		return r, nil
	}
	c := entailment.Case{Claim: check.claim.Text, Lexicon: check.lexiconFor(r.page), Source: r.source, Title: r.page.title, Words: r.Judgement.Judgement}
	c.Translated = check.isTranslated(r.page) && !r.Stated && r.Reason != lexical.ReasonQuote
	var err error
	r.Judgement, err = check.askModel(ctx, c)
	if c.Translated && (r.Outcome == stream.Grounded || r.Contradicted) {
		return r, err
	}
	return check.unlessUnreadable(r), err
}

// modelReads reports whether there is a model, and it knows the languages of the
// claim, a page and its closest passage.
func (check claimCheck) modelReads(p *page, passage string) bool {
	return check.model != nil && (check.model.IsMultilingual() ||
		isEnglish(check.claim.Text, check.language) && isEnglish(passage, p.language()))
}

func (check claimCheck) unlessUnreadable(r sourceResult) sourceResult {
	if reason, message := check.whyUnreadable(r.citation, r.Judgement.Judgement); reason != "" {
		r.Judgement = entailment.Judgement{Judgement: lexical.Judgement{Outcome: stream.Unverifiable, Reason: reason, Message: message, Passage: r.Passage}}
	}
	return r
}

func byRank(a, b sourceResult) int { return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.Score, b.Score)) }

// rank orders results, the most decisive highest. An unreadable source outranks
// one that merely lacks the claim, since it may be the one that has it.
func (r sourceResult) rank() int {
	switch {
	case r.Stated:
		return 8
	case r.Outcome == stream.Grounded:
		return 7
	case r.Outcome == stream.Ungrounded && r.Contradicted:
		return 6
	case r.Outcome == stream.Weak && !r.Lacks():
		return 5
	case r.Outcome == stream.Weak:
		return 4
	case r.Outcome == stream.Unverifiable && r.Reason == ReasonDead:
		return 3
	case r.Outcome == stream.Unverifiable:
		return 2
	case r.Reason != lexical.ReasonTopic:
		return 1
	}
	return 0
}

// judgeCombined judges the claim against all its sources as one text, for a
// sentence that takes one fact from each.
func (check claimCheck) judgeCombined(ctx context.Context, read []*citation) (joint sourceResult, err error) {
	var texts []string
	for _, c := range read {
		texts = append(texts, c.page.text)
	}
	check.lexicon = check.lexiconFor(read[0].page)
	source := check.lexicon.Prepare(lexical.Join(texts), "")
	words := check.judgeWords(nil, source)
	joint.Judgement.Judgement = words.Strict()
	if !slices.ContainsFunc(read, func(c *citation) bool { return !check.modelReads(c.page, words.Passage) }) {
		joint.Judgement, err = check.askModel(ctx, entailment.Case{Claim: check.claim.Text, Lexicon: check.lexicon, Source: source, Words: words})
	}
	holder := slices.IndexFunc(read, func(c *citation) bool { return c.page.source(check.lexicon).Holds(joint.Passage) })
	joint.citation = read[max(0, holder)]
	return joint, err
}
