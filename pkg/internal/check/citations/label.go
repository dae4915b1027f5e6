package citations

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// cutSourceCells cuts the names of sources from a row. The links of a source column are
// always names. Its plain words may be content, as in a table of sources of energy.
func (s *scan) cutSourceCells() {
	for _, cell := range s.sourceCells {
		masked := s.masked[cell.start:cell.end]
		linked := bytes.IndexByte(masked, keptMark) >= 0
		closesRow := cell.end == len(s.masked) && bytes.IndexByte(masked, cutMark) >= 0
		if (linked || closesRow) && len(s.marks) > 0 && !bytes.ContainsAny(s.bytes[cell.start:cell.end], `"“`) &&
			bytes.ContainsFunc(slices.Concat(s.bytes[:cell.start], s.bytes[cell.end:]), isLetterOrDigit) {
			s.maskSpan(cell, cutMark)
		}
	}
}

// closingLinks matches the links that a sentence or a cell ends in.
var closingLinks = lazyregexp.New(`(,? *(?:\x01*\x02[\x01\x02]*(?:[,;]? | and )?)+)[ \x01]*(?:[.!?](?:[ \x01]|$)|。|\||$)`)

// cutClosingLabels cuts the links that follow a whole sentence, and only name its
// source: "It takes 42 minutes [timetable](URL)." In doubt they stay, since a claim that
// has lost its last words could pass for the wrong reason.
func (s *scan) cutClosingLabels() {
	if bytes.IndexByte(s.masked, keptMark) < 0 {
		return
	}
	slices.SortStableFunc(s.marks, func(a, b mark) int { return a.start - b.start })
	for m := range s.matches(closingLinks()) {
		before := strings.TrimRight(s.before(m[1]), " \x01")
		first, _ := slices.BinarySearchFunc(s.marks, m[1].start, func(m mark, start int) int { return m.start - start })
		labels := strings.Contains(strings.TrimLeft(before, " |"), " ") || unicode.Is(unicode.Lo, lastRune(before))
		for _, link := range s.marks[first:] {
			if link.start >= m[1].end {
				break
			}
			masked := s.masked[link.start:link.end]
			if start := bytes.IndexByte(masked, keptMark); start >= 0 {
				words := s.textAt(span{link.start + start, link.start + bytes.LastIndexByte(masked, keptMark) + 1})
				labels = labels && isLabel(strings.TrimSpace(words), link.urls, before)
			}
		}
		if labels {
			s.maskSpan(m[1], cutMark)
		}
	}
}

const (
	// wordsThatGoOn cannot end a sentence, so what follows them is part of it.
	wordsThatGoOn = prepositions + "a an the its their his her our your this that these those and or but as with for into per is are was were be been " +
		"has have had see read visit use check called named including like new own latest recent full final official annual original earlier same " +
		"der die das dem den des ein eine einem einen einer im vom zum zur laut und siehe le la les un une du de au aux selon dans sur par et voir " +
		"el los las una del al según en por y o os um uma do da no na pelo pela segundo e il lo gli di della nel sul secondo het een van volgens op " +
		"в на по из и см согласно "
	// sourceNouns is kinds of source. All are counted, so after a verb they would need an article.
	sourceNouns = `timetable|schedule|report|study|paper|article|survey|review|source|link|reference|website|site|page|homepage|docs|documentation|` +
		`manual|guide|faq|blog|post|release|announcement|statement|filing|factsheet|sheet|dataset|abstract|preprint|whitepaper|readme|changelog|` +
		`spec|specification|notice|overview|pdf|wikipedia|news|weekly|times|journal|gazette|magazine|` +
		`\pL*(?:quelle|bericht|studie|fahrplan)|rapport|étude|horaires?|fuente|informe|estudio|horario|fonte|relatório|estudo|rapporto|orario|bron|` +
		`источник|отч[её]т|расписание`
)

var (
	namesSource = lazyregexp.New(`(?i)(?:^| )(?:` + sourceNouns + `)(?:,? \(?\d{1,4}\)?)?$|^(?:来源|链接|出处|出典|参考|时刻表|時刻表)$`)
	namesWork   = lazyregexp.New(`^\p{Lu}.*(?:,| et al\.?) \(?(?:` + yearSyntax + `)\)?$`)
	// An amount or a date, after which a sentence needs no more.
	endsInAmount = lazyregexp.New(`(?i)(?:\d (?:\pL+ )?(?:\pL{2,}s|km|kg|cm|mm|m|[kmg]wh?|percent|people|minuten|euro)|\d ?%|\b(?:in|since|by|until) (?:\pL+ )?\d{4})$`)
	// An article and one word, which may well describe the link: "a revised".
	opensPhrase = lazyregexp.New(`\b(?:[Aa]n?|[Ii]ts|[Tt]heir) \S+$|\b[Tt]he (?:\p{Lu}\S*|\S+ed|\d+)$|['’]s$`)
)

// isLabel reports whether a link's words only name its source, given the words before it.
func isLabel(words string, urls []string, before string) bool {
	const mostWords = 8
	previous := lastWord(before)
	opening := firstWord(words)
	switch {
	case strings.Count(words, " ") >= mostWords, inWordList(previous, wordsThatGoOn),
		previous == "" && !strings.ContainsRune(`%)"”`, lastRune(before)),
		unicode.IsLower(firstRune(words)) && inWordList(opening, wordsThatGoOn) && !inWordList(opening, " official annual full "),
		unicode.IsDigit(firstRune(words)) && !year().MatchString(opening):
		return false
	case endsInAmount().MatchString(before):
		return namesSource().MatchString(words) || unicode.IsUpper(firstRune(words)) && !isAbbreviation(words) || isSiteOf(words, urls)
	case opensPhrase().MatchString(before) && !recurring().MatchString(before+" "):
		return false
	}
	mayBeVerb := strings.HasSuffix(previous, "s") || strings.HasSuffix(previous, "ed")
	return namesWork().MatchString(words) || namesSource().MatchString(words) && (!mayBeVerb || !unicode.IsUpper(firstRune(words)) || opening == words) ||
		!mayBeVerb && isSiteOf(words, urls)
}

// isAbbreviation reports whether words may qualify an amount, as "UTC" and "CO2" do.
func isAbbreviation(words string) bool { return words == strings.ToUpper(words) }

// isSiteOf reports whether words are the name of the site that a link leads into.
// A link to its home page is rather a mention of its owner.
func isSiteOf(words string, urls []string) bool {
	name := strings.ToLower(strings.ReplaceAll(words, " ", ""))
	return slices.ContainsFunc(urls, func(address string) bool {
		u, err := url.Parse(address)
		return err == nil && len(u.Path) > len("/") && slices.Contains(strings.Split(u.Hostname(), "."), name)
	})
}
