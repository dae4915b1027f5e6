package lexical

import "slices"

// postings finds the sentences that hold a word which is not a common one. It is
// a hash table of chains in two flat slices, since a map of lists would cost
// more to build than all the claims of a page cost to judge.
type postings struct {
	buckets []int32 // one more than the place in links of each chain's last
	links   []link
}

type link struct {
	*word
	sentence, previous int32
}

// hashOf is FNV-1a over no more of a stem than its family has, so that a family
// shares one chain.
func hashOf(stem string) uint32 {
	hash := uint32(2166136261)
	for i := range min(len(stem), familyBytes) {
		hash = (hash ^ uint32(stem[i])) * 16777619
	}
	return hash
}

func newPostings(s *Source) postings {
	p := postings{make([]int32, 1+len(s.tokens)/2), make([]link, 0, len(s.tokens))}
	for i := range s.sentences {
		for _, t := range s.tokensOf(i) {
			if !t.common && t.stem != "" {
				last := p.bucket(t.hash)
				p.links = append(p.links, link{t.word, int32(i), *last})
				*last = int32(len(p.links))
			}
		}
	}
	return p
}

func (p postings) bucket(hash uint32) *int32 { return &p.buckets[hash%uint32(len(p.buckets))] }

// of returns the sentences that hold a stem, in order.
func (p postings) of(stem string) []int32 {
	return p.where(stem, func(w *word) bool { return w.stem == stem })
}

func (p postings) ofFamily(family string) []int32 {
	return p.where(family, func(w *word) bool { return w.family == family })
}

func (p postings) where(key string, matches func(*word) bool) (sentences []int32) {
	for next := *p.bucket(hashOf(key)); next > 0; next = p.links[next-1].previous {
		if l := p.links[next-1]; matches(l.word) {
			sentences = append(sentences, l.sentence)
		}
	}
	slices.Reverse(sentences)
	return slices.Compact(sentences)
}
