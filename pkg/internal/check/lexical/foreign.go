package lexical

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/citekit/citekit/pkg/internal/text/language"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// foreignWord gives a word its English meaning, if it has one, so that the rules
// for English read it.
func foreignWord(v *language.Vocabulary, spelling string) *word {
	first, _ := utf8.DecodeRuneInString(spelling)
	lower := phraseKey(spelling)
	w := &word{lower: lower, vocabulary: v, capital: unicode.IsUpper(first), digits: isDigit(spelling[0]), common: v.IsCommon(lower)}
	meaning := v.Meaning(lower)
	switch {
	case w.digits:
		w.lower = v.EnglishDigits(strings.ReplaceAll(lower, raisedPoint, "."))
	case spelling == "M":
		w.lower = "million"
	case meaning == "not":
		w.negation, w.common = true, true
	case meaning != "" && !isListed(meaning, " rise fall false allegedly "): // those have many words, which are not the same statement
		w.lower, w.capital, w.month = meaning, false, language.Month(meaning)
		w.common = w.common || w.month == 0 && terms.IsCommon(meaning)
	}
	w.stem = terms.Stem(regularForm(cmp.Or(meaning, w.lower)))
	if meaning == "false" || meaning == "allegedly" {
		w.lower = meaning
	}
	if bare := strings.TrimRight(w.stem, "аеиоуыэюяйьмх"); utf8.RuneCountInString(bare) > 3 { // Russian endings
		w.stem = bare
	}
	w.hash, w.light = hashOf(w.stem), meaning != "" && isLight(w.stem)
	w.isQuantity = w.digits || w.month != 0 || meaning != "" && speltValue(w.lower) != 0
	if len(w.stem) >= familyBytes && !w.digits && first < 0x250 {
		w.family = w.stem[:familyBytes]
	}
	return w
}

func phraseKey(spelling string) string {
	return norm.NFC.String(strings.ReplaceAll(strings.ToLower(spelling), "’", "'"))
}

// foreignToken reads what English would cut otherwise: a listed phrase, an
// abbreviation with its stop, and Chinese or Japanese.
func (l *Lexicon) foreignToken(text string, i int) (token, bool) {
	const mostWords = 3
	r, size := utf8.DecodeRuneInString(text[i:])
	if l.vocabulary.Language.IsUnspaced() {
		if t, ok := l.numeralToken(text, i); ok || !terms.IsUnspaced(r) {
			return t, ok
		}
		end := i + max(size, l.vocabulary.LongestWord(text[i:]))
		return token{l.lookup(text[i:end]), i, end}, true
	}
	longest := 0
	for at, words := i, 0; words < mostWords && unicode.IsLetter(r) && !terms.IsUnspaced(r); words++ {
		end := endOfWord(text, at)
		if strings.HasPrefix(text[end:], ".") && l.vocabulary.Has(phraseKey(text[i:end+1])) {
			longest = end + 1
		} else if words > 0 && l.vocabulary.Has(phraseKey(text[i:end])) {
			longest = end
		}
		joint, width := utf8.DecodeRuneInString(text[end:])
		if !strings.ContainsRune(" '’", joint) {
			break
		}
		at = end + width
		r, _ = utf8.DecodeRuneInString(text[at:])
	}
	if longest == 0 {
		return token{}, false
	}
	return token{l.lookup(text[i:longest]), i, longest}, true
}

// numeralToken leaves plain digits to the rules for English. A lone character such
// as 一 is mostly part of a word, so it is a number only before a unit.
func (l *Lexicon) numeralToken(text string, i int) (token, bool) {
	n := l.vocabulary.Numeral(text[i:])
	end := i + n.Length
	if n.Length == 0 || utf8.RuneCountInString(text[i:end]) == n.Length || l.vocabulary.LongestWord(text[i:]) > n.Length {
		return token{}, false
	}
	first, size := utf8.DecodeRuneInString(text[i:])
	unit := unitOf(l.vocabulary.Meaning(text[end : end+l.vocabulary.LongestWord(text[end:])]))
	if size == n.Length && !unicode.IsDigit(first) && unit == "" && !strings.HasPrefix(text[end:], "月") {
		return token{}, false
	}
	const significantDigits = 15 // 1.1 times 1e8 is not quite whole
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n.Value, 'g', significantDigits, 64), 64)
	w := *l.lookup(strconv.FormatFloat(rounded, 'f', -1, 64))
	w.step = n.Step
	return token{&w, i, end}, true
}

// foreignUnit returns the unit of the number that starts at token i.
func (s scanner) foreignUnit(i int, q quantity) string {
	rest := strings.TrimLeft(s.text[s.tokens[q.last].end:], " \u00A0\u202F")
	unit := q.unit
	switch {
	case strings.HasPrefix(rest, "％"), strings.HasSuffix(s.text[:s.tokens[i].start], "百分之"):
		return "percent"
	case strings.HasPrefix(rest, "€"):
		return "euro"
	case strings.HasPrefix(rest, "$"):
		return "dollar"
	case unit == "" && q.last > i && isListed(s.lower(q.last+1), " of de d di "): // 2 millions d'euros
		return unitOf(s.lower(q.last + 2))
	}
	if q.unit = ""; unit == "year" && q.isYear() { // 2021年 is no length of time
		return ""
	}
	return unit
}

// unspacedDateAt reads 2021年3月3日, 2021年3月 and 3月3日.
func (s scanner) unspacedDateAt(i int) (quantity, bool) {
	q, at := quantity{}, i
	part := func(least, most int, marks string) int {
		n := s.wholeAt(at, least, most)
		if n == 0 || at+1 >= len(s.tokens) || !strings.Contains(marks, s.text[s.tokens[at+1].start:s.tokens[at+1].end]) {
			return 0
		}
		at += 2
		return n
	}
	q.year = part(1000, 2200, "年")
	if q.month = part(1, 12, "月"); q.month == 0 {
		return s.numericDateAt(i)
	}
	q.day = part(1, 31, "日 号 號")
	q.last = at - 1
	return q, true
}

func (c *claim) isForeign() bool { return len(c.tokens) > 0 && c.tokens[0].vocabulary != nil }

func (c *claim) isUnspaced() bool {
	return c.isForeign() && c.tokens[0].vocabulary.Language.IsUnspaced()
}

// flippedClause finds a clause that the claim and the best sentence share, and that
// only one of them denies. Languages put the negation in different places.
func (m *match) flippedClause() *objection {
	claim, source := scanner{m.text, m.tokens}, scanner{m.source.text, m.source.tokensOf(m.best)}
	if words := claim.deniedClauseOf(source); words != "" {
		return &objection{
			reason: ReasonNegation, missing: []string{words}, contradicts: true,
			message: fmt.Sprintf("the claim denies “%s”, and the source does not", words),
		}
	}
	if words := source.deniedClauseOf(claim); words != "" {
		return &objection{
			reason: ReasonNegation, missing: []string{words}, contradicts: true,
			message: fmt.Sprintf("the source denies “%s”, and the claim does not", words),
		}
	}
	return nil
}

// deniedClauseOf returns the word beside a negation, if another text affirms most of its clause.
func (s scanner) deniedClauseOf(other scanner) string {
	const leastShared = 0.7
	if slices.ContainsFunc(other.tokens, func(t token) bool { return t.negation }) {
		return ""
	}
	for first, end := 0, 1; first < len(s.tokens); end++ {
		if end < len(s.tokens) && !strings.ContainsAny(s.gap(end-1), ",;:()，；：、") {
			continue
		}
		clause := s.tokens[first:end]
		first = end
		at := slices.IndexFunc(clause, func(t token) bool { return t.negation })
		if at < 0 || at+1 < len(clause) && isListed(clause[at+1].lower, " nur seulement solo sólo só apenas alleen только ") {
			continue
		}
		words := slices.DeleteFunc(slices.Clone(clause), func(t token) bool { return t.common })
		if len(words) == 0 {
			continue
		}
		denied := words[len(words)-1]
		if next := slices.IndexFunc(words, func(t token) bool { return t.start > clause[at].start }); next >= 0 {
			denied = words[next]
		}
		all := len(words)
		shared := slices.DeleteFunc(words, func(t token) bool { return !has(other.tokens, t.word) })
		if has(other.tokens, denied.word) && float64(len(shared)) >= leastShared*float64(all) {
			if denied.vocabulary != nil && denied.vocabulary.Language.IsUnspaced() { // one character tells a reader little
				return strings.Replace(s.text[clause[0].start:clause[len(clause)-1].end], s.text[clause[at].start:clause[at].end], "", 1)
			}
			return s.text[denied.start:denied.end]
		}
	}
	return ""
}
