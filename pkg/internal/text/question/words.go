package question

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// Is reports whether text is worded as a question, and not as keywords.
func Is(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return strings.Contains(text, "?") || strings.Contains(text, "？") || slices.Contains(openers, strings.ToLower(first))
}

var openers = strings.Fields("how what what's when where which who why can could does do is are should explain")

// IsForeign reports whether text seems not to be English: it has a question mark or
// letters that English lacks, and none of the words that an English question needs.
func IsForeign(text string) bool {
	isForeignLetter := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }
	return (strings.Contains(text, "?") || strings.ContainsFunc(text, isForeignLetter)) &&
		!Mentions(text, openers...) && !Mentions(text, "the", "my", "to", "with", "for", "and", "any")
}

// cjkFraming is the words that make a Chinese or Japanese sentence a question,
// and the particles between its terms. Pairs of characters across them mean nothing.
var cjkFraming = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq(`什么时候 什麼時候 为什么 為什麼 是什么 是什麼 什么 什麼 怎么样 怎么 怎麼 怎样 如何 哪些 哪个 哪里 多少 多久 是否 何时 请问 吗 嗎 呢 的
		でしょうか されますか できますか しますか ですか ますか どのように どうやって どのくらい どれくらい について とは いつ なぜ どこ どの どう は が を の に で`) {
		pairs = append(pairs, word, " ")
	}
	return strings.NewReplacer(pairs...)
})

var (
	// Stubs are what is left of "doesn't" and "I've".
	contractionParts = strings.Fields("aren couldn didn doesn don isn ll re shouldn ve wasn won wouldn")
	koreanFraming    = strings.Fields("언제 어떻게 왜 무엇 무엇인가요 무엇입니까 어디 어디서 누가 얼마나")
)

// Terms returns the distinctive terms of a query, less those that only make it a question.
func Terms(text string) terms.Set {
	if !Is(text) {
		return terms.Distinctive(text)
	}
	fields := strings.Fields(cjkFraming().Replace(text))
	fields = slices.DeleteFunc(fields, func(field string) bool {
		field = strings.ToLower(strings.TrimRight(field, "?,."))
		before, after, contracted := strings.Cut(strings.ReplaceAll(field, "’", "'"), "'")
		return contracted && (slices.Contains(contractionParts, before) || slices.Contains(contractionParts, after)) || slices.Contains(koreanFraming, field)
	})
	return terms.Distinctive(strings.Join(fields, " "))
}

func stemsOf(words string) (stems []string) {
	for word := range strings.FieldsSeq(words) {
		stems = append(stems, terms.Stem(word))
	}
	return stems
}

var framing = sync.OnceValue(func() []string {
	return stemsOf(`actually already always another anything bad behave best better come currently decide describe difference different
		else ever exactly explain find get give go good got handle happen help inside instead just keep kind know latest let like look lot
		make matter mean need newest now often one only out over own particular people please possible purpose put really recent recommended right
		say see several someone something still take tell thing today too try under up use using want way without work
		across again against anyone around away because before doing done during either even every everyone everything made neither never
		once since somebody through until well whenever wherever within yet`)
})

// Framing is the stress of a word that more often frames a question than names its subject.
const Framing = 0.25

// Stress returns how much a term of a question says about its subject: 1, or [Framing].
func Stress(asked, stem string) float64 {
	asksDegree := slices.Contains([]string{"long", "far", "big", "soon", "old"}, stem) && strings.Contains(strings.ToLower(asked), "how "+stem)
	if asksDegree || slices.Contains(framing(), stem) {
		return Framing
	}
	return 1
}
