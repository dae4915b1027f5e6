package lexical

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxPassage is the most characters of a passage.
const MaxPassage = 400

// window is a passage: the whole sentences from first to last, within bytes that
// may take in the nearer half of a neighbour.
type window struct {
	first, last int
	start, end  int
}

// SentenceFeatureNames names the [Features] by which sentences are ranked.
var SentenceFeatureNames = []string{
	"constant",
	"coverage, as a share of the best sentence's",
	"items that few other sentences have",
	"distance from the top of the page",
}

// top returns the sentence that covers most of the claim. A statement wins over
// a heading or a menu item that has a little more.
func (m *match) top(first, last int) int {
	const fragmentShare, otherEntryShare = 0.8, 0.6
	top, highest := first, 0.0
	for i := first; i <= last; i++ {
		worth := m.coverage(m.holds[i])
		if worth > 0 && m.source.isEntry(i) {
			worth = m.coverage(m.withHeading(i))
		} else if !m.source.sentences[i].isProse {
			worth *= fragmentShare
		}
		if m.isOtherEntry(i) {
			worth *= otherEntryShare
		}
		if worth > highest {
			top, highest = i, worth
		}
	}
	return top
}

func (m *match) sentenceFeatures(i, top int) Features {
	rarity := 0.0
	for k, sentences := range m.spread {
		if m.holds[i].has(k) {
			rarity += 1 / float64(sentences)
		}
	}
	return Features{1, m.coverage(m.holds[i]) / m.coverage(m.holds[top]), rarity, math.Log1p(float64(i))}
}

// Candidate is a sentence that shares something with a claim.
type Candidate struct {
	Text     string
	Features Features
}

// Candidates returns what the weights for ranking sentences are fitted on.
func (l *Lexicon) Candidates(text string, source *Source) []Candidate {
	m := newMatch(l.readClaim(text, nil), source)
	var candidates []Candidate
	for i, top := 0, m.top(0, source.body-1); i < source.body; i++ {
		if s := source.sentences[i]; m.holds[i] != 0 {
			candidates = append(candidates, Candidate{source.excerpt(s.start, s.end), m.sentenceFeatures(i, top)})
		}
	}
	return candidates
}

// choosePassage takes the window likeliest to hold what supports the claim. A
// sentence that says most of the claim is always in it.
func (m *match) choosePassage() {
	const anchoring, sufficing = 0.65, 0.8
	top := m.top(0, m.source.body-1)
	anchored, highest := m.coverage(m.holds[top]) >= anchoring || m.source.isEntry(top) && m.coverage(m.withHeading(top)) >= sufficing, -1.0
	suffices := m.share(m.holds[top], m.anywhere) >= sufficing && m.coverage(m.holds[top]) >= anchoring/2
	appeal := make([]float64, m.source.body)
	// An anchored window holds the top sentence, so it lies no further off than a passage is long.
	isInReach := func(i int) bool {
		const reach = utf8.UTFMax * MaxPassage
		s, anchor := m.source.sentences[i], m.source.sentences[top]
		return !anchored || anchor.end-s.end <= reach && s.start-anchor.start <= reach
	}
	for i, held := range m.holds[:m.source.body] {
		if !isInReach(i) {
			continue
		}
		// Beside a sentence that has nearly all there is, only what adds to it is worth reading.
		if i == top || held&^m.holds[top] != 0 || !suffices && (held != 0 || m.source.sentences[i].isProse) {
			chance := m.sentenceFeatures(i, top).Score(sentenceWeights)
			appeal[i] = chance * math.Sqrt(chance) // one likely sentence beats several unlikely ones
		}
	}
	try := func(first, start int, sum float64) {
		if w, added := m.extend(first, start, appeal); w.last >= first && sum+added > highest && (!anchored || first <= top && top <= w.last) && m.holds[m.top(first, w.last)] != 0 {
			m.window, highest = w, sum+added
		}
	}
	for i, s := range m.source.sentences[:m.source.body] {
		if appeal[i] > 0 && isInReach(i) && m.isNearAny(i) {
			try(i, s.start, 0)
			try(i+1, m.source.middle(i, -1), appeal[i])
		}
	}
	m.best = m.top(m.first, m.last)
	m.window = m.source.fill(m.window)
}

// fill spends the room that is left on the neighbours that the window cuts, a
// word of each in turn.
func (s *Source) fill(w window) window {
	earliest, latest := w.start, w.end
	if w.start < s.sentences[w.first].start {
		earliest = s.sentences[w.first-1].start
	}
	if w.end > s.sentences[w.last].end {
		latest = s.sentences[w.last+1].end
	}
	for before := (window{}); before != w; {
		before = w
		if start := earliest + 1 + strings.LastIndexByte(s.text[earliest:max(earliest, w.start-1)], ' '); s.fits(start, w.end) {
			w.start = start
		}
		if end := s.endOfWordAfter(w.end, latest); s.fits(w.start, end) {
			w.end = end
		}
	}
	return w
}

func (s *Source) endOfWordAfter(offset, limit int) int {
	if space := strings.IndexByte(s.text[min(offset+1, limit):limit], ' '); space >= 0 {
		return offset + 1 + space
	}
	return limit
}

// isNearAny reports whether a passage from this sentence could hold an item.
func (m *match) isNearAny(i int) bool {
	for k := i; k < len(m.holds) && m.source.sentences[k].start-m.source.sentences[i].end <= MaxPassage; k++ {
		if m.holds[k] != 0 {
			return true
		}
	}
	return false
}

// extend returns the best window that starts at an offset, and its appeal.
func (m *match) extend(first, start int, appeal []float64) (w window, sum float64) {
	s := m.source
	w = window{first: first, last: first - 1, start: start}
	for i := first; i < len(appeal); i++ {
		if !s.fits(start, s.sentences[i].end) {
			if half := s.middle(i, 1); appeal[i] > 0 && w.last >= first && s.fits(start, half) {
				w.last, w.end, sum = i-1, half, sum+appeal[i]
			}
			break
		}
		if appeal[i] > 0 {
			w.last, w.end, sum = i, s.sentences[i].end, sum+appeal[i]
		}
	}
	return w, sum
}

// middle returns the edge of a word just before (-1) or after (1) the middle of
// a sentence.
func (s *Source) middle(i, side int) int {
	sentence := s.sentences[i]
	centre := (sentence.start + sentence.end) / 2
	if side < 0 {
		return sentence.start + 1 + strings.LastIndexByte(s.text[sentence.start:centre], ' ')
	}
	return s.endOfWordAfter(centre, sentence.end)
}

func (s *Source) fits(start, end int) bool {
	if end-start <= MaxPassage {
		return true
	}
	// Each byte past the limit needs a byte outside ASCII to excuse it.
	first, _ := slices.BinarySearch(s.wide, int32(start))
	if excuse := first + end - start - MaxPassage - 1; excuse >= len(s.wide) || int(s.wide[excuse]) >= end {
		return false
	}
	return end-start <= utf8.UTFMax*MaxPassage && utf8.RuneCountInString(s.text[start:end]) <= MaxPassage
}

func (s *Source) excerpt(start, end int) string {
	return strings.Clone(strings.Join(strings.Fields(s.text[start:end]), " "))
}

func (s *Source) isQuestion(i int) bool { return s.text[s.sentences[i].end-1] == '?' }
