package draft

import (
	"cmp"
	"slices"
)

// quotasOfPages is how many quotations each page may give to a subquestion, the best page first.
var quotasOfPages = []int{3, 2, 1, 1}

// inSearchOrder puts the user's documents in the order in which the search of
// their folder gave them. That saw the whole folder, and the corpus only its best.
func inSearchOrder(p *part, all []*quotation) (pages [][]*quotation) {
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
func choose(pages [][]*quotation, earlier []*quotation) (chosen, repeated []*quotation) {
	quotas := quotasOfPages
	for _, page := range pages {
		taken := 0
		for _, q := range page {
			shown := slices.Concat(earlier, chosen)
			twin := slices.IndexFunc(shown, func(other *quotation) bool { return q.repeats(other.excerpt) })
			switch {
			case twin >= 0:
				q.fate = duplicate
				if twin < len(earlier) {
					repeated = append(repeated, shown[twin])
				} else if name := cmp.Or(q.Title, q.URL); q.ID != shown[twin].ID && !slices.Contains(shown[twin].echoes, name) {
					shown[twin].echoes = append(shown[twin].echoes, name)
				}
			case len(quotas) == 0 || taken == quotas[0], !q.strong && (taken > 0 || len(quotas) == 1):
				q.fate = outranked
			default:
				chosen, taken = append(chosen, q), taken+1
			}
		}
		if taken > 0 {
			quotas = quotas[1:]
			inReadingOrder(chosen[len(chosen)-taken:])
		}
	}
	return chosen, repeated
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
