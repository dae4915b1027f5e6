package lexical

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// limitingWords narrow a statement, so that it and its denial can both be true.
const limitingWords = " over above under below beyond more less fewer than after before until from since unless if when whether while" +
	" only except outside all every always some yet still "

// conditions narrow a statement from any clause of its sentence.
const conditions = " if unless until except only "

// otherPolarity says what one of the statement and sentence i denies and the other
// affirms, or is "". Another sentence that agrees with the statement outweighs one
// that is not quoted.
func (c *comparison) otherPolarity(i int) string {
	message := c.flipped(i)
	for k := 0; message != "" && k < c.source.body; k++ {
		if k != i && c.shared(k) == len(c.words) && (c.isSentenceQuoted(k) || !c.isSentenceQuoted(i)) && c.hasSamePolarity(k) {
			return ""
		}
	}
	return message
}

func (c *comparison) hasSamePolarity(i int) bool {
	sentence := c.throughSharedClause(i)
	return c.source.sentences[i].heading != i && !c.source.isQuestion(i) && len(sentence) >= len(c.words) && c.flipped(i) == "" &&
		soundsNegative(c.tokens, sentence) == soundsNegative(sentence, c.tokens)
}

func (c *comparison) flipped(i int) string {
	const near, far = 2, 6
	at, sentence := c.source.sentences[i], c.throughSharedClause(i)
	if whole := c.source.tokensOf(i); hasOwn(c.tokens, whole, limitingWords) || hasOwn(whole, c.tokens, conditions) ||
		hasOwn(sentence, c.tokens, limitingWords) ||
		!c.isSentenceQuoted(i) && len(c.words) < 2 || !c.hasValuesOf(i) {
		return ""
	}
	claimDenies, sourceDenies := c.denied(0, len(c.tokens), near), c.source.denied(at.firstToken, at.endToken, near)
	inSentence := func(stem string) bool {
		return slices.ContainsFunc(sentence, func(t token) bool { return t.stem == stem })
	}
	covers := c.shared(i) == len(c.words)
	if len(claimDenies) > 0 && covers && !soundsNegative(sentence, c.tokens) && !slices.ContainsFunc(claimDenies, func(stem string) bool { return !inSentence(stem) }) {
		return "has a negation that its page does not"
	}
	if soundsNegative(c.tokens, nil) {
		return c.prefixedOpposite(i, len(claimDenies)+len(sourceDenies))
	}
	// A denial with no more to it, such as "dogs are not allowed", covers any narrower statement.
	isGeneral := c.isSentenceQuoted(i) && !slices.ContainsFunc(sentence, func(t token) bool { return !t.common && !t.light && !has(c.tokens, t.word) })
	for _, t := range c.tokens {
		if (covers || isGeneral) && !soundsNegative(c.tokens, sentence) && c.startsDenial(i, t.word) && c.source.deniesEvery(i, t.stem, far) {
			return fmt.Sprintf("affirms %q, which its page denies", c.text[t.start:t.end])
		}
	}
	return c.prefixedOpposite(i, len(claimDenies)+len(sourceDenies))
}

// startsDenial reports whether w is the first word that a negation of the sentence
// governs. "Without" does not count: what follows it may be true elsewhere.
func (c *comparison) startsDenial(i int, w *word) bool {
	at := c.source.sentences[i]
	for k := at.firstToken; k < at.endToken; k++ {
		if t := c.source.tokens[k]; t.negation && t.lower != "without" {
			if denied := c.source.denied(k, at.endToken, 1); len(denied) > 0 && denied[0] == w.stem {
				return true
			}
		}
	}
	return false
}

// prefixedOpposite finds "safe" beside "unsafe", where nothing else differs.
func (c *comparison) prefixedOpposite(i, denials int) string {
	sentence := c.source.tokensOf(i)
	if denials > 0 || c.shared(i) != len(c.words)-1 {
		return ""
	}
	for _, claimed := range c.tokens {
		for _, given := range sentence {
			if (negates(claimed.word, given.word) || negates(given.word, claimed.word)) && !has(sentence, claimed.word) && !has(c.tokens, given.word) {
				return fmt.Sprintf("says %q, but its page says %q", claimed.lower, given.lower)
			}
		}
	}
	return ""
}

// hasValuesOf reports whether sentence i gives each number of the statement. To deny
// one number is not to deny another.
func (c *comparison) hasValuesOf(i int) bool {
	return !slices.ContainsFunc(c.values(c.quantities), func(v value) bool { return !slices.ContainsFunc(c.valuesOf(i), v.isRoundingOf) })
}

// throughSharedClause returns a sentence up to the first comma after the last word
// that it shares with the statement.
func (c *comparison) throughSharedClause(i int) []token {
	tokens := c.source.tokensOf(i)
	end, s := len(tokens), scanner{c.source.text, tokens}
	for k := len(tokens) - 1; k > 0 && (tokens[k].common || !has(c.tokens, tokens[k].word)); k-- {
		if strings.ContainsAny(s.gap(k-1), ",;") {
			end = k
		}
	}
	return tokens[:end]
}

// unspacedDenial finds a Chinese or Japanese negation that only one of a statement and
// a quote has, between the same characters.
func unspacedDenial(statement string, quotes []quote.Quote) *Conflict {
	isOnlyIn := func(a, b string) bool {
		const context = 2
		negation := terms.UnspacedNegation(a)
		if negation == "" || terms.UnspacedNegation(b) != "" {
			return false
		}
		before, after, _ := strings.Cut(a, negation)
		left, right := []rune(before), []rune(strings.TrimRight(after, "。. "))
		left, right = left[max(0, len(left)-context):], right[:min(len(right), context)]
		return len(left)+len(right) > context && strings.Contains(b, string(left)+string(right))
	}
	for _, q := range quotes {
		if isOnlyIn(statement, q.Text) || isOnlyIn(q.Text, statement) {
			return &Conflict{"differs from its quote by a negation", q.Text}
		}
	}
	return nil
}
