package citations

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// A work is a reference as a citation names it.
type work struct{ author, year string }

const (
	yearSyntax = `(?:1[5-9]|20)\d\d[a-z]?\b|n\.d\.`
	surname    = `(?:(?:van|von|de|der|den|del|da|di|le|la) )*\p{Lu}[\pL'’-]+`
	pages      = `(?:[,:] ?(?:pp?\.|ch\.|para\.)? ?[\d–-]+)?`
)

var (
	anyYear         = lazyregexp.New(`\b(?:` + yearSyntax + `)`)
	opensWithAuthor = lazyregexp.New(`^\s*\pL[^()]{1,200}(?:\((?:` + yearSyntax + `)|\. (?:` + yearSyntax + `)\.)`)
	enclosed        = lazyregexp.New(`[(\[]([^()\[\]]{4,400})[)\]]`)
	authorAndYear   = lazyregexp.New(`^\s*(?:(?:see also|see|e\.g\.|cf\.|also),? )*["“]?(` + surname + `[^\d;]{0,100}?),? ` +
		`((?:` + yearSyntax + `)(?:, (?:` + yearSyntax + `))*)` + pages + `\s*$`)
	narrative = lazyregexp.New(`((?:` + surname + `(?:,? (?:and|&|of|for|des) |,? )){0,5}` + surname + `(?: et al\.?| and colleagues)?)(?:['’]s)? ` +
		`(\((` + yearSyntax + `)` + pages + `\))`)
	noteOpening = lazyregexp.New(`^(?:[\s^↑]|\[[^\]]*\]:?|[a-z] |Jump up to:)*`)
)

// authorKeys returns the words by which a name is filed: its first two, then its first.
func authorKeys(name string) []string {
	name, _, _ = strings.Cut(name, ",")
	var words []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) > 1 && !inWordList(word, " the van von de der den del da di le la et al and ") {
			words = append(words, word)
		}
	}
	if len(words) < 2 {
		return words
	}
	return []string{words[0] + " " + words[1], words[0]}
}

func (b *bibliography) indexByAuthor(e *entry) {
	const longestAuthors = 400
	content := e.bytes[len(noteOpening().Find(e.bytes)):]
	content, _, _ = bytes.Cut(content[:min(len(content), longestAuthors)], []byte("http"))
	at := anyYear().FindIndex(content)
	if at == nil {
		return
	}
	b.listsWorks = b.listsWorks || e.labels == nil && opensWithAuthor().Match(content)
	names := string(content[:at[0]])
	keys := authorKeys(names)
	// "World Health Organization" is also cited as "WHO", and "Ann Lee" as "Lee".
	if first := strings.Fields(names[:strings.IndexAny(names+".", ".,(")]); len(first) > 1 {
		keys = append(keys, initials(first), strings.ToLower(first[len(first)-1]))
	}
	for i, key := range keys {
		w := work{key, string(content[at[0]:at[1]])}
		if known := b.works[w]; known == nil || i == 0 && known.urls == nil {
			b.works[w] = e
		}
	}
}

func initials(words []string) string {
	var letters []rune
	for _, word := range words {
		if r := firstRune(word); unicode.IsUpper(r) {
			letters = append(letters, unicode.ToLower(r))
		}
	}
	return string(letters)
}

func (b *bibliography) workBy(authors, year string) *entry {
	for _, key := range authorKeys(authors) {
		if e := b.works[work{key, year}]; e != nil {
			return e
		}
	}
	return nil
}

// shortCitation follows a note such as "Hale 1994, p. 41" to the full reference.
func (b *bibliography) shortCitation(note *entry) *entry {
	if note.labels == nil || note.hasOwnURL {
		return nil
	}
	content := strings.TrimRight(string(note.bytes[len(noteOpening().Find(note.bytes)):]), ". ↩\ufe0e")
	if m := authorAndYear().FindStringSubmatch(strings.NewReplacer("(", "", ")", "").Replace(content)); m != nil {
		if e := b.workBy(m[1], m[2]); e != note && !isPrintedWork(&note.text) {
			return e
		}
	}
	return nil
}

func (s *scan) findAuthorYears() {
	if !anyYear().Match(s.masked) {
		return
	}
	for m := range s.matches(narrative()) {
		s.addNarrative(m[1], m[2], s.textAt(m[3]))
	}
	for m := range s.matches(enclosed()) {
		start := m[1].start
		for part := range strings.SplitSeq(string(s.masked[m[1].start:m[1].end]), ";") {
			if found := s.resolveAuthor(part); !found.isEmpty() {
				if len(part) == m[1].end-m[1].start && !found.namesSource() {
					found.markers = []string{s.textAt(m[0])}
				}
				s.addMark(span{start, start + len(part)}, cutMark, found)
			}
			start += len(part) + len(";")
		}
	}
}

// resolveAuthor resolves "Smith et al., 2020". "(Paris, 2015)" has the same form,
// so a name that no entry has is a mark only in a report that cites by author.
func (s *scan) resolveAuthor(citation string) (found citations) {
	m := authorAndYear().FindStringSubmatch(citation)
	if m == nil || inWordList(firstWord(m[1]), months+"spring summer autumn fall winter since from in as ") {
		return found
	}
	for year := range strings.SplitSeq(m[2], ", ") {
		if e := s.workBy(m[1], year); e.cited().namesSource() {
			found.add(e.cited())
		} else if e != nil || s.listsWorks || strings.Contains(m[1], " et al") || strings.Contains(m[1], " & ") {
			found.markers = []string{strings.TrimSpace(citation)}
		}
	}
	return found
}

// addNarrative resolves "Smith (2020)". The words that open the sentence are
// capitalised too, so each is tried as the first author.
func (s *scan) addNarrative(names, date span, year string) {
	written := s.textAt(span{names.start, date.end})
	for rest, more := s.textAt(names), true; more; _, rest, more = strings.Cut(rest, " ") {
		if e := s.workBy(strings.TrimSuffix(strings.TrimSuffix(rest, "'s"), "’s"), year); e != nil {
			if !e.cited().namesSource() {
				s.addMark(date, cutMark, citations{markers: []string{written[len(s.textAt(names))-len(rest):]}})
			} else {
				s.addMark(date, cutMark, e.cited())
			}
			return
		}
	}
	if first, _, several := strings.Cut(written, " et al"); several {
		s.addMark(date, cutMark, citations{markers: []string{written[len(first)-len(lastWord(first)):]}})
	}
}
