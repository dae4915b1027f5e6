package draft

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// mostQuotations is how many a subquestion gets.
const mostQuotations = 5

// choose returns the quotations to show, the best first, and those of earlier
// sections that some would only repeat.
func (m *reportInput) choose(ctx context.Context, candidates, earlier []*quotation) (chosen, repeated []*quotation, err error) {
	cited := map[string]lazyPairs{} // by id
	isCopy := func(q *quotation) bool {
		return cited[q.ID] == nil && slices.ContainsFunc(chosen, func(other *quotation) bool { return q.isCopiedFrom(cited[other.ID]) })
	}
	for _, q := range candidates {
		shown := slices.Concat(earlier, chosen)
		same := slices.IndexFunc(shown, func(other *quotation) bool { return q.repeats(other.excerpt) })
		switch {
		case same >= 0:
			q.skipReason = duplicate
			if same < len(earlier) {
				repeated = append(repeated, shown[same])
			} else if name := cmp.Or(q.Title, q.URL); q.ID != shown[same].ID && !slices.Contains(shown[same].duplicateTitles, name) {
				shown[same].duplicateTitles = append(shown[same].duplicateTitles, name)
			}
		case len(chosen) == mostQuotations:
			q.skipReason = outranked
		case isCopy(q):
			q.skipReason = duplicate
		default:
			for _, other := range earlier {
				if slices.ContainsFunc(q.sentences, other.hasSentence) {
					repeated = append(repeated, other)
				}
			}
			fresh, err := m.withoutRepeats(ctx, q, shown)
			if err != nil {
				return nil, nil, err
			}
			if chosen = append(chosen, fresh...); len(fresh) > 0 && cited[q.ID] == nil {
				cited[q.ID] = sync.OnceValue(func() map[wordPair]bool { return pairsOf(m.textOf(q.passageHit)) })
			}
		}
	}
	return chosen, repeated, nil
}

// withoutRepeats cuts a quotation down to its first run of sentences that are
// not yet shown. It returns none if that leaves nothing to quote.
func (m *reportInput) withoutRepeats(ctx context.Context, q *quotation, shown []*quotation) ([]*quotation, error) {
	isShown := func(sentence string) bool {
		return slices.ContainsFunc(shown, func(other *quotation) bool { return other.hasSentence(sentence) })
	}
	if !slices.ContainsFunc(q.sentences, isShown) {
		return []*quotation{q}, nil
	}
	rest := q.excerpt
	rest.shorter = nil // it may be what is shown
	for len(rest.sentences) > 0 && isShown(rest.sentences[0]) {
		rest.sentences = rest.sentences[1:]
	}
	if end := slices.IndexFunc(rest.sentences, isShown); end >= 0 {
		rest.sentences, rest.example = rest.sentences[:end], ""
	}
	if len(rest.sentences) == 0 {
		q.skipReason = duplicate
		return nil, nil
	}
	return m.quotable(ctx, []excerpt{rest})
}
