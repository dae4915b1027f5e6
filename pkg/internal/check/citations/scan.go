package citations

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/stream"
)

// citations is what some marks lead to.
type citations struct{ urls, markers, evidence, references []string }

func (c *citations) add(other citations) {
	c.urls = append(c.urls, other.urls...)
	c.markers = append(c.markers, other.markers...)
	c.evidence = append(c.evidence, other.evidence...)
	c.references = append(c.references, other.references...)
}

func (c citations) isEmpty() bool { return !c.namesSource() && len(c.markers) == 0 }

func (c citations) namesSource() bool { return len(c.urls)+len(c.references) > 0 }

func (s sentence) claim() stream.Claim {
	return stream.Claim{
		Text: s.text, Line: s.line,
		URLs: append([]string{}, distinct(s.urls)...), Markers: distinct(s.markers), Evidence: distinct(s.evidence),
		References: distinct(s.references),
	}
}

func distinct(values []string) (kept []string) {
	seen := map[string]bool{}
	for _, value := range values {
		if !seen[value] {
			seen[value], kept = true, append(kept, value)
		}
	}
	return kept
}

// A mark is a citation in a block.
type mark struct {
	span
	citations
}

// Bytes of the masked text that stand for text which has been dealt with.
const (
	maskedCode = '\x00' // code or mathematics
	cutMark    = '\x01' // no part of the sentence
	keptMark   = '\x02' // a mark that is also words of the sentence
)

// A scan finds the marks of one block. Each kind of mark is sought in turn, in
// a copy of the text where those already found are masked.
type scan struct {
	*reader
	*block
	masked []byte
	marks  []mark
}

func (r *reader) newScan(b *block) *scan {
	s := &scan{reader: r, block: b, masked: bytes.ReplaceAll(b.bytes, []byte("\t"), []byte(" "))}
	for i, st := range b.styles {
		if st == literal {
			s.masked[i] = maskedCode
		}
	}
	return s
}

func (s *scan) findAll() {
	s.maskFormulas()
	s.findLinks()
	s.findURLs()
	s.findAssistantMarks()
	s.findReferenceLinks()
	s.findEvidence()
	s.findBrackets()
	s.findIdentifiers()
	s.findAuthorYears()
	s.findSuperscripts()
	s.findBareNumbers()
	s.cutInlineNotes()
	s.cutSourceCells()
	s.cutAsides()
	s.cutClosingLabels()
	slices.SortStableFunc(s.marks, func(a, b mark) int { return a.start - b.start })
}

// maskSpan overwrites a span of the masked text, so that later searches skip it.
func (s *scan) maskSpan(at span, with byte) {
	for i := at.start; i < at.end; i++ {
		s.masked[i] = with
	}
}

// addMark records a citation, and masks its span.
func (s *scan) addMark(at span, with byte, c citations) {
	s.maskSpan(at, with)
	s.marks = append(s.marks, mark{at, c})
}

func (s *scan) urls() []string {
	slices.SortStableFunc(s.marks, func(a, b mark) int { return a.start - b.start })
	var all citations
	for _, m := range s.marks {
		all.add(m.citations)
	}
	return distinct(all.urls)
}

// matches yields, for each match in the masked text, its span and those of its groups.
func (s *scan) matches(re *regexp.Regexp) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		for _, m := range re.FindAllSubmatchIndex(s.masked, -1) {
			spans := make([]span, len(m)/2)
			for i := range spans {
				spans[i] = span{max(m[2*i], 0), max(m[2*i+1], 0)}
			}
			if !yield(spans) {
				return
			}
		}
	}
}

func (s *scan) textAt(textAt span) string { return string(s.bytes[textAt.start:textAt.end]) }

func (s *scan) before(at span) string {
	return string(s.masked[max(at.start-contextBytes, 0):at.start])
}

func (s *scan) after(at span) string {
	return string(s.masked[at.end:min(at.end+contextBytes, len(s.masked))])
}

// resolveLabel returns what a label leads to, or else the mark as it was written.
func (s *scan) resolveLabel(label, written string, at span) citations {
	if found := s.entryFor(label, at).cited(); found.namesSource() {
		return found
	}
	return citations{markers: []string{written}}
}

// entryFor takes a footnote and a numbered reference for one another, since
// converters turn marks into footnote marks and leave the list as it was.
func (s *scan) entryFor(label string, at span) *entry {
	line := s.lineAt(at.start)
	if e := s.lookUp(label, line); e != nil {
		return e
	}
	if number, isNote := strings.CutPrefix(label, "^"); isNote {
		return s.lookUp(number, line)
	}
	return s.lookUp("^"+label, line)
}

var (
	dollars     = lazyregexp.New(`\$\$[^$]+\$\$|\$[^\s$](?:[^$]{0,200}[^\s$])?\$`)
	parentheses = lazyregexp.New(`\([^()]{1,200}\)`)
	proseWords  = lazyregexp.New(`^\$\d.*\pL{2}|https?:`)
)

// maskFormulas tells "$x[1]$" from "$5[1] or US$7" as pandoc does, and by its words.
func (s *scan) maskFormulas() {
	for m := range s.matches(dollars()) {
		next := firstRune(s.after(m[0]))
		if s.styles[m[0].start] != escaped && !isLetterOrDigit(next) && !proseWords().MatchString(s.textAt(m[0])) {
			s.maskSpan(m[0], maskedCode)
		}
	}
	for m := range s.matches(parentheses()) {
		if s.styles[m[0].start] == escaped && s.styles[m[0].end-1] == escaped && strings.ContainsAny(s.textAt(m[0]), `\^_=`) {
			s.maskSpan(m[0], maskedCode)
		}
	}
}

const (
	leadIn = `(?i:see also|see|sources?|cf\.?|e\.g\.?|via|from|per|also|and|in|available at|available|at|retrieved from|` +
		`according to|refs?\.?|citing|doi|for example|for details)`
	locator = `(?:pp?\.|pages?|ch\.|chapter|sec\.|section|§|table|fig\.) ?[\d.–-]+|(?:1[5-9]|20)\d\d[a-z]?|n\.d\.|PDF`
	filler  = `(?:[\s,;:&.–-]|` + leadIn + `|` + locator + `)*`
	// A name before an address: "(Reuters, https://...)".
	sourceName = `(?:\p{Lu}[\pL.&'’-]* ?){1,5}[,:] ?`
)

var (
	aside = lazyregexp.New(`[(\[]` + filler + `(?:(?:` + sourceName + filler + `)?[\x01\x02]+` + filler + `)+[)\]]`)
	// Marks after the last stop of a sentence: "Text. Source: A, B".
	trailer = lazyregexp.New(`(?:^|[.!?。]["”’)]* *|[—–] )((?:[—–] )?(?:(?i:` + sourceWords + `|see|see also|via)(?: ?[:：])? *)?` +
		`[\x01\x02]+(?:(?:[\s,;·]|and )*[\x01\x02]+)*\.?) *`)
	sourceLine = lazyregexp.New(`^(?i:` + sourceWords + `) ?[:：] *\S`)
	between    = lazyregexp.New(`\x01([ ,;]+|[ ,]+and )\x01`)
	// Pandoc's attributes, which follow a heading, a link or a span.
	attributes = lazyregexp.New(`\{(?:[#.][\w:-]+|[\w-]+="[^"]*")(?: +(?:[#.][\w:-]+|[\w-]+="[^"]*"))*\}|^\[(?:[ xX]|![A-Z]+)\] `)
)

// cutAsides cuts what is there only to hold marks: brackets, commas and "see".
func (s *scan) cutAsides() {
	for m := range s.matches(attributes()) {
		s.maskSpan(m[0], cutMark)
	}
	if len(s.marks) == 0 {
		return
	}
	for range 2 { // "([1], [2])"
		for m := range s.matches(aside()) {
			s.maskSpan(m[0], cutMark)
		}
	}
	for m := range s.matches(trailer()) {
		if s.isTrailer(m[0], m[1]) {
			s.maskSpan(m[1], cutMark)
		}
	}
	for m := range s.matches(between()) {
		// The brackets of "[words][label]" are cut too, but its words go on with the sentence.
		if next := bytes.TrimLeft(s.masked[m[1].end:], "\x01"); len(next) == 0 || next[0] != keptMark {
			s.maskSpan(m[1], cutMark)
		}
	}
}
