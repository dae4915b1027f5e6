package article

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// A page has at least fewestTags. It has more, up to mostTags, of what it dwells on.
const (
	minTags        = 4
	maxTags        = 8
	maxTaggedBytes = 24 << 10
)

// topic is a word or a pair of words, in all its forms.
type topic struct {
	stems         []string
	forms         map[string]int
	count, asNoun int
	prominence    float64
}

func (t *topic) score() float64 {
	score := math.Log2(1+float64(t.count)) + 1.5*math.Log2(1+float64(t.asNoun)) + t.prominence
	if len(t.stems) == 1 {
		return score
	} else if t.count < 2 || t.asNoun == 0 && t.prominence == 0 {
		return 0
	}
	return score * 1.3
}

func (t *topic) tag() string {
	return slices.MinFunc(slices.Collect(maps.Keys(t.forms)), func(a, b string) int {
		return cmp.Or(t.forms[b]-t.forms[a], len(a)-len(b), cmp.Compare(a, b))
	})
}

type topics struct {
	byStem map[string]*topic
	stems  map[string]string
}

// read counts the words of a text. One that follows an article or a preposition
// is likely a noun, which makes a better tag.
func (ts topics) read(text string, prominence float64) {
	var previous string
	var afterOpener, previousAfterOpener bool
	for field := range strings.FieldsSeq(strings.ToLower(text)) {
		word := strings.TrimFunc(field, func(r rune) bool { return !isWordRune(r) })
		word = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
		if !isTopical(word) {
			if !strings.Contains(word, "://") && !strings.Contains(word, "@") {
				for part := range terms.Words(word) {
					if first, _ := utf8.DecodeRuneInString(part); (prominence > 0 || terms.IsUnspaced(first)) && isTopical(part) {
						ts.add(false, prominence, part)
					}
				}
			}
			previous, afterOpener = "", wordsBeforeNouns()[word]
			continue
		}
		ts.add(afterOpener || previousAfterOpener && previous != "", prominence, word)
		if previous != "" && previous != word && strings.HasPrefix(field, word) {
			ts.add(previousAfterOpener, prominence, previous, word)
		}
		previous, previousAfterOpener, afterOpener = word, afterOpener, false
		if !strings.HasSuffix(field, word) {
			previous = ""
		}
	}
}

func (ts topics) add(asNoun bool, prominence float64, words ...string) {
	stems := make([]string, len(words))
	for i, word := range words {
		if ts.stems[word] == "" {
			ts.stems[word] = terms.Stem(word)
		}
		stems[i] = ts.stems[word]
	}
	key := strings.Join(stems, "-")
	t := ts.byStem[key]
	if t == nil {
		t = &topic{stems: stems, forms: map[string]int{}}
		ts.byStem[key] = t
	}
	t.count++
	t.forms[strings.Join(words, "-")]++
	t.prominence = max(t.prominence, prominence)
	if asNoun {
		t.asNoun++
		t.forms[strings.Join(words, "-")] += 2
	}
}

func isTopical(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	length := utf8.RuneCountInString(word)
	if terms.IsUnspaced(first) {
		return length == 2 && isTag(word)
	}
	isInflected := length > 5 && (strings.HasSuffix(word, "ly") && !strings.HasSuffix(word, "ply") || strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed"))
	return length >= 3 && length <= 24 && unicode.IsLetter(first) && !isInflected && isTag(word) &&
		!terms.IsCommon(word) && !vagueWords()[word] && !vagueWords()[strings.TrimSuffix(word, "s")]
}

// isTag reports whether Obsidian accepts a tag.
func isTag(tag string) bool {
	return strings.ContainsFunc(tag, unicode.IsLetter) &&
		!strings.ContainsFunc(tag, func(r rune) bool { return !isWordRune(r) && r != '-' && r != '_' })
}

func tagsOf(stated []string, a *Article, name string, w *writer) (tags []string) {
	add := func(limit int, candidates ...string) {
		for _, tag := range candidates {
			if tag = strings.Join(strings.Fields(strings.ToLower(tag)), "-"); len(tags) < limit && isTag(tag) && !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
	}
	add(maxTags, stated...)
	ts := topics{map[string]*topic{}, map[string]string{}}
	ts.read(a.Title, 4)
	ts.read(a.Summary, 1.5)
	ts.read(strings.Join(w.headings[:min(len(w.headings), 200)], ", "), 1)
	room := maxTaggedBytes
	for _, paragraph := range w.prose {
		ts.read(paragraph[:min(len(paragraph), room)], 0)
		if room -= len(paragraph); room <= 0 {
			break
		}
	}
	covered, ranked := map[string]bool{}, ts.ranked()
	for _, t := range ranked {
		if len(tags) == maxTags || len(tags) >= minTags && (t.count < 3 || t.score() < ranked[0].score()*0.4) {
			break
		}
		if slices.ContainsFunc(t.stems, func(stem string) bool { return !covered[stem] }) {
			add(maxTags, t.tag())
			for _, stem := range t.stems {
				covered[stem] = true
			}
		}
	}
	if len(tags) < minTags { // a document of code, or of a few words
		for word := range terms.Words(name + " " + string(w.source[:min(len(w.source), maxTaggedBytes)])) {
			if isTopical(strings.ToLower(word)) {
				add(minTags, word)
			}
		}
		add(minTags, "stub", "short", "needs-text", "needs-tags")
	}
	return tags
}

func (ts topics) ranked() []*topic {
	type scored struct {
		key   string
		score float64
	}
	var order []scored
	for key, t := range ts.byStem {
		if score := t.score(); score > 0 && !broadStems()[key] {
			order = append(order, scored{key, score})
		}
	}
	slices.SortFunc(order, func(a, b scored) int {
		if a.score == b.score {
			return cmp.Compare(a.key, b.key)
		}
		return cmp.Compare(b.score, a.score)
	})
	ranked := make([]*topic, len(order))
	for i, s := range order {
		ranked[i] = ts.byStem[s.key]
	}
	return ranked
}

func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}
