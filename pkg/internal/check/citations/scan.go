package citations

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/stream"
)

// citations is what some marks lead to.
type citations struct{ urls, markers, evidence []string }

func (c *citations) add(other citations) {
	c.urls = append(c.urls, other.urls...)
	c.markers = append(c.markers, other.markers...)
	c.evidence = append(c.evidence, other.evidence...)
}

func (c citations) isEmpty() bool { return len(c.urls)+len(c.markers) == 0 }

func (s sentence) claim() stream.Claim {
	return stream.Claim{
		Text: s.text, Line: s.line,
		URLs: append([]string{}, distinct(s.urls)...), Markers: distinct(s.markers), Evidence: distinct(s.evidence),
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

// Bytes of a shadow that stand for text which has been dealt with.
const (
	opaque = '\x00' // code or mathematics
	cut    = '\x01' // no part of the sentence
	spoken = '\x02' // a mark that is also words of the sentence
)

// A scan finds the marks of one block. Each kind of mark is sought in turn, in
// a shadow of the text where those already found are blotted out.
type scan struct {
	*reader
	*block
	shadow []byte
	marks  []mark
}

func (r *reader) newScan(b *block) *scan {
	s := &scan{reader: r, block: b, shadow: bytes.ReplaceAll(b.bytes, []byte("\t"), []byte(" "))}
	for i, st := range b.styles {
		if st == literal {
			s.shadow[i] = opaque
		}
	}
	return s
}

func (s *scan) findAll() {
	s.hideFormulas()
	s.findLinks()
	s.findURLs()
	s.findLeftovers()
	s.findReferenceLinks()
	s.findEvidence()
	s.findBrackets()
	s.findIdentifiers()
	s.findAuthorYears()
	s.findRaised()
	s.findBareNumbers()
	s.cutAsides()
	slices.SortStableFunc(s.marks, func(a, b mark) int { return a.start - b.start })
}

func (s *scan) blot(at span, with byte) {
	for i := at.start; i < at.end; i++ {
		s.shadow[i] = with
	}
}

func (s *scan) note(at span, with byte, c citations) {
	s.blot(at, with)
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

// matches yields, for each match in the shadow, its span and those of its groups.
func (s *scan) matches(re *regexp.Regexp) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		for _, m := range re.FindAllSubmatchIndex(s.shadow, -1) {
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

func (s *scan) at(at span) string { return string(s.bytes[at.start:at.end]) }

func (s *scan) before(at span) string { return string(s.shadow[max(at.start-reach, 0):at.start]) }

func (s *scan) after(at span) string {
	return string(s.shadow[at.end:min(at.end+reach, len(s.shadow))])
}

// follow returns what a label leads to, or else the mark as it was written.
func (s *scan) follow(label, written string, at span) citations {
	if e := s.entryFor(label, at); e != nil && e.urls != nil {
		return citations{urls: e.urls}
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
	dollars     = pattern(`\$\$[^$]+\$\$|\$[^\s$](?:[^$]{0,200}[^\s$])?\$`)
	parentheses = pattern(`\([^()]{1,200}\)`)
	proseWords  = pattern(`^\$\d.*\pL{2}|https?:`)
)

// hideFormulas tells "$x[1]$" from "$5[1] or US$7" as pandoc does, and by its words.
func (s *scan) hideFormulas() {
	for m := range s.matches(dollars()) {
		next := firstRune(s.after(m[0]))
		if s.styles[m[0].start] != escaped && !isWordy(next) && !proseWords().MatchString(s.at(m[0])) {
			s.blot(m[0], opaque)
		}
	}
	for m := range s.matches(parentheses()) {
		if s.styles[m[0].start] == escaped && s.styles[m[0].end-1] == escaped && strings.ContainsAny(s.at(m[0]), `\^_=`) {
			s.blot(m[0], opaque)
		}
	}
}

const (
	leadIn = `(?i:see also|see|sources?|cf\.?|e\.g\.?|via|from|per|also|and|in|available at|available|at|retrieved from|` +
		`according to|refs?\.?|citing|doi|for example|for details)`
	locator = `(?:pp?\.|pages?|ch\.|chapter|sec\.|section|§|table|fig\.) ?[\d.–-]+|(?:1[5-9]|20)\d\d[a-z]?|n\.d\.|PDF`
	filler  = `(?:[\s,;:&.–-]|` + leadIn + `|` + locator + `)*`
	// A name before an address: "(Reuters, https://...)".
	credit = `(?:\p{Lu}[\pL.&'’-]* ?){1,5}[,:] ?`
)

var (
	aside = pattern(`[(\[]` + filler + `(?:(?:` + credit + filler + `)?[\x01\x02]+` + filler + `)+[)\]]`)
	// Marks after the last stop of a sentence: "Text. Source: A, B".
	trailer = pattern(`(?:^|[.!?。]["”’)]* *|[—–] )((?:[—–] )?(?:(?i:sources?|see|see also|refs?|references?|citations?|via):? *)?` +
		`[\x01\x02]+(?:(?:[\s,;·]|and )*[\x01\x02]+)*\.?) *`)
	sourceLine = pattern(`^(?i:sources?|refs?|references?|citations?): *\S`)
	between    = pattern(`\x01([ ,;]+|[ ,]+and )\x01`)
	// Pandoc's attributes, which follow a heading, a link or a span.
	attributes = pattern(`\{(?:[#.][\w:-]+|[\w-]+="[^"]*")(?: +(?:[#.][\w:-]+|[\w-]+="[^"]*"))*\}|^\[(?:[ xX]|![A-Z]+)\] `)
)

// cutAsides cuts what is there only to hold marks: brackets, commas and "see".
func (s *scan) cutAsides() {
	for m := range s.matches(attributes()) {
		s.blot(m[0], cut)
	}
	if len(s.marks) == 0 {
		return
	}
	for range 2 { // "([1], [2])"
		for m := range s.matches(aside()) {
			s.blot(m[0], cut)
		}
	}
	for m := range s.matches(trailer()) {
		if s.isTrailer(m[0], m[1]) {
			s.blot(m[1], cut)
		}
	}
	for m := range s.matches(between()) {
		s.blot(m[1], cut)
	}
}
