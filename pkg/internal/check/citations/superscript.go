package citations

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

var (
	// Unicode's raised digits, pandoc's "^1^", and the "^1" of a converted document.
	superscripts = lazyregexp.New(`[⁰¹²³⁴-⁹]+(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*|⁽[⁰¹²³⁴-⁹]+⁾|\^\(?\d{1,3}(?:[,–-]\d{1,3})*\)?\^?`)
	// What takes an exponent: a number, a variable or a unit.
	exponentBase = lazyregexp.New(`(?:\d|(?:^|[^\pL'’])(?:\pL|[kcmµμnd]m|ft|in|mi|yd|mc|sec))$`)
)

// plainDigits returns raised digits as ordinary ones.
func plainDigits(s string) string {
	from, to := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒"), "0123456789-,"
	return strings.Map(func(r rune) rune {
		if i := slices.Index(from, r); i >= 0 {
			return rune(to[i])
		}
		return r
	}, s)
}

var year = lazyregexp.New(`\b(?:1[5-9]|20)\d\d$`)

func (s *scan) findSuperscripts() {
	for m := range s.matches(superscripts()) {
		s.addSuperscript(m[0], strings.Trim(plainDigits(s.textAt(m[0])), "^()⁽⁾"))
	}
	for start := 0; start < len(s.styles); start++ {
		end := start
		for end < len(s.styles) && s.styles[end] == raised && s.masked[end] > keptMark {
			end++
		}
		if end > start {
			at := span{start, end}
			s.addSuperscript(at, strings.Trim(s.textAt(at), " ,()"))
			start = end
		}
	}
}

func (s *scan) addSuperscript(at span, list string) {
	before := s.before(at)
	exponent := exponentBase().MatchString(before) && !year().MatchString(before) || strings.HasSuffix(before, "⁻")
	isotope := unicode.IsUpper(firstRune(s.after(at))) && !isLetterOrDigit(lastRune(before)) && !passage.EndsSentence(before)
	switch {
	case list == "":
		s.maskSpan(at, cutMark)
	case exponent || isotope || !onlyNumbers().MatchString(list) || expand(list) == nil:
	case len(s.labelled) > 0 || passage.EndsSentence(before):
		s.addMark(at, cutMark, s.resolveList(list, at))
	}
}

// usesBrackets reports whether the marks of a report are bracketed, linked or
// still raised. Then no bare number in it is one.
func (r *reader) usesBrackets(body []*block) bool {
	marked, bare, linked, glued := 0, 0, 0, 0
	for _, b := range body {
		if evidenceList().Match(b.bytes) {
			return true
		}
		marked += len(bracketed().FindAllIndex(b.bytes, -1))
		bare += len(afterStop().FindAllIndex(b.bytes, -1))
		linked += len(b.links)
		for _, m := range afterWord().FindAllSubmatchIndex(b.bytes, -1) {
			if b.styles[m[4]] != literal && b.styles[m[4]] != raised && takesNoNumber(string(b.bytes[m[2]:m[3]])) && r.lookUp(string(b.bytes[m[4]:m[5]]), 0) != nil {
				glued++
			}
		}
	}
	if glued > marked+linked {
		bare += glued
	}
	return bare == 0 && (marked > 0 || !r.hasAccessDates) || marked > 2*bare
}

var (
	afterStop  = lazyregexp.New(`[\pL%)"”][.。]["”]?\d{1,3}(?: |$)`)
	afterWord  = lazyregexp.New(`(?:^| )(\pL+|\S+[%)”])(\d{1,3})(?:[,–-]\d{1,3})*[,.;:!?](?: |$)`)
	recurring  = lazyregexp.New(`\b(?:a|per|each|every(?: \w+)?|last|next|this|one) (?:day|week|year) $`)
	bareNumber = lazyregexp.New(`\d+(?:[,–-]\d+|, \d{1,2}\b)*`)
)

// wordsBeforeNumber is words after which a number is a name or an amount.
const wordsBeforeNumber = prepositions + months + "section chapter table figure fig version step phase stage part page level type tier grade class " +
	"number no rank item option scope zone day week year age aged group category appendix and or is are was were be with for " +
	"only just over around approximately roughly nearly least most all the a an has have had reached between score scored top p pp vol v "

// findBareNumbers reads the superscripts of an export that dropped their
// style: "across.1 It" and "an ice storm 3, and".
func (s *scan) findBareNumbers() {
	if !s.bareNumbers || s.level > 0 {
		return
	}
	for m := range s.matches(bareNumber()) {
		if !s.followsPunctuation(m[0]) {
			first, _, _ := strings.Cut(s.textAt(m[0]), ", ")
			m[0].end = m[0].start + len(first)
		}
		list := s.textAt(m[0])
		if !onlyNumbers().MatchString(list) || expand(list) == nil {
			continue
		}
		first, _ := strconv.Atoi(firstWord(list)) // at most three digits
		if s.followsPunctuation(m[0]) || s.followsWord(m[0], first) || s.endsClause(m[0], first) {
			s.addMark(m[0], cutMark, s.resolveList(list, m[0]))
			s.highest = max(s.highest, first)
		}
	}
}

func (s *scan) followsPunctuation(at span) bool {
	before, after := s.before(at), s.after(at)
	stop := lastRune(before)
	if !strings.ContainsRune(`.,;:!?)"”’。，`, stop) || after != "" && !strings.ContainsRune(" |\x01", rune(after[0])) && stop != '。' {
		return false
	}
	stem := strings.TrimSuffix(before, string(stop))
	word := lastWord(stem)
	switch {
	case stem == "" || strings.HasSuffix(stem, " "):
		return false
	case !unicode.IsDigit(lastRune(stem)) || !strings.ContainsRune(".,:", stop):
		return stop != '.' || !inWordList(word, " p pp no fig vol v ch sec art approx ca ")
	case stop != '.':
		return false
	}
	// After digits it may be a decimal, unless a sentence plainly ends here.
	next := strings.TrimLeft(after, " ")
	ends := next == "" && !s.row || unicode.IsUpper(firstRune(next)) && !inWordList(firstWord(next), " gb mb tb kb gw mw ghz mhz pro ")
	number := stem[len(strings.TrimRight(stem, "0123456789,.")):]
	return s.styles[at.start-1] == escaped || year().MatchString(stem) && (ends || next == "" || next[0] == '|') ||
		ends && (strings.Contains(number, ".") || next == "" && !s.item || inWordList(firstWord(next), sentenceOpeners)) &&
			!inWordList(lastWord(strings.TrimSuffix(stem, number)), " version section figure table v ") && s.entryFor(s.textAt(at), at) != nil
}

// namesWithNumber is words to which a number is joined as part of a name.
const namesWithNumber = " python sha utf base web log ipv http html css oauth sqlite urllib boto int uint float win arm amd covid sars " +
	"gpt llama qwen gemma phi resnet word gen tier type level phase step version fig table omega vitamin formula industry "

// takesNoNumber reports whether digits joined to a word are no part of it, as they are of "mp3" and "CO2".
func takesNoNumber(word string) bool {
	return plainName().MatchString(word) && !inWordList(word, namesWithNumber) || strings.ContainsRune("%)”", lastRune(word))
}

var (
	plainName   = lazyregexp.New(`^\pL\p{Ll}{2,}$`)
	closingStop = lazyregexp.New(`^[,.;:!?](?:[ \x01]|$)`)
)

// followsWord reports whether a number between a word and punctuation is a mark: "the old mill7, which".
func (s *scan) followsWord(at span, number int) bool {
	before := s.before(at)
	word := before[strings.LastIndexAny(before, " -(")+1:]
	return takesNoNumber(word) && closingStop().MatchString(s.after(at)) && s.entryFor(strconv.Itoa(number), at) != nil
}

const sentenceOpeners = " the this these that it its in a an however they their for as by while but such "

// endsClause reports whether a number after a space is a mark. Sources are
// numbered as they are first cited, so a mark is never far above the last.
func (s *scan) endsClause(at span, number int) bool {
	const ahead = 3
	before, after := s.before(at), s.after(at)
	if !strings.HasSuffix(before, " ") || number > s.highest+ahead || s.entryFor(strconv.Itoa(number), at) == nil {
		return false
	}
	next := strings.TrimLeft(after, " ")
	ended := next == "" || next[0] == '|'
	if !ended && (!strings.ContainsRune(",;:.)", rune(after[0])) || unicode.IsDigit(firstRune(after[1:]))) {
		return false
	}
	word := lastWord(before)
	if word == "" {
		return strings.ContainsRune(`%)"”.`+"\x01", lastRune(strings.TrimRight(before, " ")))
	}
	named := unicode.IsUpper(firstRune(word)) && (!ended || !s.row || !strings.Contains(strings.TrimLeft(before, " |"), "|") && at.start < contextBytes)
	return (!inWordList(word, wordsBeforeNumber) || recurring().MatchString(before)) && !named
}
