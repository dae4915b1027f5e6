package draft

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// quotesPerPage is how many quotations each page may give to a subquestion, the best page first.
var quotesPerPage = []int{3, 2, 1, 1}

// inSearchOrder puts the user's documents in the order in which the search of
// their folder gave them. That saw the whole folder, and the corpus only its best.
func inSearchOrder(p *subquestion, all []*quotation) (pages [][]*quotation) {
	for _, q := range all {
		if i := slices.IndexFunc(pages, func(page []*quotation) bool { return page[0].ID == q.ID }); i >= 0 {
			pages[i] = append(pages[i], q)
		} else {
			pages = append(pages, []*quotation{q})
		}
	}
	isUnranked := func(page []*quotation) bool { return p.folderRanks[page[0].ID] == 0 }
	ranked := slices.DeleteFunc(slices.Clone(pages), isUnranked)
	slices.SortStableFunc(ranked, func(a, b []*quotation) int { return p.folderRanks[a[0].ID] - p.folderRanks[b[0].ID] })
	for i, page := range pages {
		if !isUnranked(page) {
			pages[i], ranked = ranked[0], ranked[1:]
		}
	}
	return pages
}

// choose returns the quotations to show, page by page, and those of earlier
// sections that some would only repeat.
func (m *reportInput) choose(ctx context.Context, pages [][]*quotation, earlier []*quotation) (chosen, repeated []*quotation, err error) {
	quotas := quotesPerPage
	var cited []lazyPairs // of the pages before this one
	for _, page := range pages {
		taken := 0
		for _, q := range page {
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
			case len(quotas) == 0 || taken == quotas[0], !q.strong && (taken > 0 || len(quotas) == 1):
				q.skipReason = outranked
			case slices.ContainsFunc(cited, q.isCopiedFrom):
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
				chosen, taken = append(chosen, fresh...), taken+len(fresh)
			}
		}
		if taken > 0 {
			quotas = quotas[1:]
			cited = append(cited, sync.OnceValue(func() map[wordPair]bool { return pairsOf(m.textOf(page[0].passageHit)) }))
			inReadingOrder(chosen[len(chosen)-taken:])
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

// inReadingOrder brings a page's quotations from one section together, as they
// stand there, since a later one often leans on an earlier.
func inReadingOrder(page []*quotation) {
	first := map[string]int{}
	for i, q := range slices.Backward(page) {
		first[q.Heading] = i
	}
	slices.SortStableFunc(page, func(a, b *quotation) int { return cmp.Or(first[a.Heading]-first[b.Heading], a.offset-b.offset) })
}
