package index

import "slices"

// Widened returns the passage's text, with up to n of its document's passages
// on each side and the headings between them.
func (p Passage) Widened(document string, n int) string {
	if n == 0 {
		return p.Text
	}
	all := Split(document)
	i := slices.IndexFunc(all, func(other Passage) bool { return other.Start == p.Start })
	if i < 0 {
		return p.Text
	}
	first, last := all[i-min(n, i)], all[i+min(n, len(all)-1-i)]
	return document[first.Start : last.Start+len(last.Text)]
}
