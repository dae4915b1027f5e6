package citations

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// An entry is one reference, footnote or link definition.
type entry struct {
	text
	labels []string
	urls   []string
	keys   []string // of the reference records that it stands for
	name   string   // its label as a reader sees it

	hasOwnURL bool
	isNote    bool // it is a footnote, and so may be a mere remark
	isItem    bool // it is in a bulleted or numbered list
	isTitle   bool // it is a heading, or the header of a table

	further     bool // it is listed as further reading
	markedAbove int  // how many blocks of prose above it have marks
}

// cited returns what a mark for the entry leads to. The entry may be nil.
func (e *entry) cited() citations {
	if e == nil {
		return citations{}
	}
	return citations{urls: e.urls, references: e.keys}
}

// A bibliography finds entries by their labels, or by author and year.
type bibliography struct {
	labelled       map[string][]*entry // in the report's order
	works          map[work]*entry
	list           referenceList
	keyOf          map[string]string // the keys of cited works, by label and by address
	listsNumbers   bool              // some entry is numbered, and no footnote
	listsWorks     bool              // some entry has an author and a year, and no label
	hasAccessDates bool              // some entry says when it was accessed, as those of Gemini do
}

// lookUp returns the entry for a mark on a line. A conversation numbers the
// sources of each answer anew, so the next list below the mark is the one meant.
func (b *bibliography) lookUp(label string, line int) *entry {
	entries := b.labelled[normalLabel(label)]
	if len(entries) == 0 {
		return nil
	}
	next, _ := slices.BinarySearchFunc(entries, line, func(e *entry, line int) int { return e.lineAt(0) - line })
	return entries[min(next, len(entries)-1)]
}

func normalLabel(label string) string {
	return strings.ToLower(plain.OneLine(label))
}

const labelSyntax = `\^[^\s\[\]]{1,60}|(?i:[a-z]{1,2}-?|source |ref )?\d{1,4}`

var (
	definition   = lazyregexp.New(`^\[(\^[^\s\[\]]{1,60})\]:|^\[([^\[\]]{1,200})\]:[ \t]*(?:<?\S*[./#:]\S*(?:[ \t]+["'(].*)?)?$`)
	entryLabel   = lazyregexp.New(`^\[{1,2}(` + labelSyntax + `|[^\[\]]{1,200}\]:)`)
	leadingLabel = lazyregexp.New(`^[\s,]*[\[【]{1,2}(` + labelSyntax + `)[\]】]:?`)
	bareLabel    = lazyregexp.New(`^\s*(?:\(?(\d{1,3}|1[0-4]\d\d)[.):]?|([SL]\d{1,3})[.:]?|([⁰¹²³⁴-⁹]+))(?:[\s|]|$)`)
	backlink     = lazyregexp.New(`#cite_ref-(?:.*_(\d+)-\d+|(\d+)(?:-\d+)?)$`)
)

// A section is a list of references that has a title.
type section struct {
	open       bool
	level      int  // of its heading, or 0 under a mere line
	mayBeProse bool // it is "Notes", which may as well be prose
	isNotes    bool // it is "Footnotes" or the like
	further    bool // it is "Further reading" or the like
}

// readReferences fills the bibliography, and returns the other blocks.
func (r *reader) readReferences(blocks []*block, works []bibentry.Entry) (body []*block) {
	var entries []*entry
	var in section
	var last *entry
	marked := 0
	untitled := min(untitledList(blocks), printedList(blocks))
	for i, b := range blocks {
		if opened, ok := sectionAt(blocks, i); ok {
			in, last = opened, nil
			continue
		}
		if b.level > 0 && (in.level == 0 || b.level <= in.level) {
			in = section{}
		}
		listed := in.open || i >= untitled
		switch labels := labelsOf(b, listed || last != nil && hasURL(&b.text) && !b.item); {
		case labels != nil && (listed || last != nil || isEntry(blocks, i)):
			last = &entry{labels: labels}
		case last != nil && (b.continuesItem || isOnlyURL(b) || in.open && last.awaits(b)):
			last.join(" ", &b.text)
			continue
		case listed && !in.mayBeProse && !in.isEndedBy(blocks, i, last):
			last = &entry{}
		default:
			if hasNumberedMark(b) {
				marked++
			}
			if body, last = append(body, b), nil; in.level == 0 {
				in = section{}
			}
			continue
		}
		last.join("", &b.text)
		last.further, last.markedAbove = in.further, marked
		last.isItem, last.isTitle = b.item, last.labels == nil && (b.level > 0 || b.header)
		if len(last.labels) > 0 {
			last.name = strings.TrimPrefix(last.labels[len(last.labels)-1], wikiLabel)
		}
		last.isNote = strings.HasPrefix(last.name, "^") || isNote(b) || in.isNotes
		entries = append(entries, last)
	}
	r.index(entries, works)
	return body
}

// awaits reports whether an entry that opens with its number alone on a line, as in a
// list made of divs, goes on in a block.
func (e *entry) awaits(b *block) bool {
	const mostLines = 4
	if e.labels == nil || len(e.starts) >= mostLines || len(e.starts) == 0 || hasURL(&e.text) || b.item {
		return false
	}
	opening := e.bytes
	if len(e.starts) > 1 {
		opening = opening[:e.starts[1].offset]
	}
	return !bytes.ContainsFunc(opening, unicode.IsLetter)
}

func hasNumberedMark(b *block) bool {
	return bracketed().Match(b.bytes) || slices.Contains(b.styles, raised) || superscripts().Match(b.bytes) || afterStop().Match(b.bytes)
}

func isNumbered(blocks []*block, i int) bool { return i >= 0 && blocks[i].number != "" }

// isEndedBy reports whether a block without a label is prose again.
func (s section) isEndedBy(blocks []*block, i int, last *entry) bool {
	b := blocks[i]
	isSubtitle := b.isAll(bold) && isReferenceAt(blocks, i+1)
	if b.item || b.row || b.level > 0 || isSubtitle {
		return false
	}
	isReference := opensWithAuthor().Match(b.bytes) || isPrintedWork(&b.text) ||
		anyYear().Match(b.bytes) && i+1 < len(blocks) && isPrintedWork(&blocks[i+1].text) || last != nil && last.labels == nil && isReferenceAt(blocks, i)
	return bracketed().Match(b.bytes) || s.level == 0 && last != nil && !isReference &&
		(last.labels != nil || !hasURL(&b.text) || passage.EndsSentence(string(b.bytes)) && len(b.links) > 0)
}

// labelsOf returns the labels that a block opens with. A bare number is one
// only in a list of references.
func labelsOf(b *block, listed bool) (labels []string) {
	content := bytes.TrimLeft(b.trimmed(), "| ")
	if m := definition().FindSubmatch(content); m != nil {
		return []string{string(m[1]) + string(m[2])}
	}
	for m := leadingLabel().FindSubmatch(content); m != nil; m = leadingLabel().FindSubmatch(content) {
		labels, content = append(labels, string(m[1])), content[len(m[0]):]
	}
	for _, l := range b.links {
		if m := backlink().FindStringSubmatch(l.dest); m != nil {
			labels, listed = append(labels, wikiLabel+m[1]+m[2]), true
			break
		}
	}
	if b.number != "" && (listed || isNote(b)) {
		return append(labels, b.number)
	}
	if m := bareLabel().FindSubmatch(content); m != nil && labels == nil && b.level == 0 && (listed || isNote(b)) {
		return []string{cmp.Or(string(m[1]), string(m[2]), plainDigits(string(m[3])))}
	}
	return labels
}

// isNote reports whether a block shows the way back to its mark.
func isNote(b *block) bool {
	content := b.trimmed()
	return bytes.HasPrefix(content, []byte("^ ")) || bytes.HasPrefix(content, []byte("↑")) || bytes.Contains(content, []byte("↩"))
}

// isEntry tells a reference with no title above it from a sentence that opens with a mark.
func isEntry(blocks []*block, i int) bool {
	b := blocks[i]
	if definition().Match(b.trimmed()) || isNote(b) || hasURL(&b.text) {
		return true
	}
	return i+1 < len(blocks) && (isOnlyURL(blocks[i+1]) || leadingLabel().Match(blocks[i+1].bytes))
}

// untitledList returns where a report ends in a numbered list of links to which
// its marks refer, or else the number of blocks.
func untitledList(blocks []*block) int {
	start, linked, spelled := len(blocks), 0, 0
	for start > 0 && (blocks[start-1].number != "" || blocks[start-1].continuesItem) {
		start--
		b := blocks[start]
		if bracketed().Match(b.bytes) && !leadingLabel().Match(b.bytes) {
			return len(blocks)
		}
		if hasURL(&b.text) {
			linked++
		}
		if openURL().Match(b.trimmed()) && !passage.EndsSentence(string(b.bytes)) {
			spelled++
		}
	}
	items := len(blocks) - start
	marked := slices.ContainsFunc(blocks[:start], func(b *block) bool {
		return len(b.links) == 0 && bracketed().Match(b.bytes) || slices.Contains(b.styles, raised) || superscripts().Match(b.bytes)
	})
	if start > 0 && 2*linked >= items && (marked || spelled == items) {
		return start
	}
	return len(blocks)
}

// index resolves each entry, and files it under its labels.
func (r *reader) index(entries []*entry, works []bibentry.Entry) {
	r.labelled, r.works = map[string][]*entry{}, map[work]*entry{}
	for _, e := range entries {
		e.urls = r.urlsOf(e)
		e.hasOwnURL = e.urls != nil
		r.indexByAuthor(e)
	}
	dropRivalNumbers(entries)
	for _, e := range entries {
		r.hasAccessDates = r.hasAccessDates || bytes.Contains(e.bytes, []byte(", accessed "))
		for _, label := range e.labels {
			label = normalLabel(label)
			r.labelled[label] = append(r.labelled[label], e)
			r.listsNumbers = r.listsNumbers || onlyNumbers().MatchString(label)
		}
	}
	r.listWorks(works)
	r.listEntries(entries)
	for _, e := range entries {
		if full := r.shortCitation(e); full != nil {
			e.urls, e.keys = full.urls, full.keys
		}
	}
}

// urlsOf returns an entry's links, or else its DOI or the like. A wiki follows
// a work's own link with archives and catalogues, so there the first is enough.
func (r *reader) urlsOf(e *entry) []string {
	const most = 10
	s := r.newScan(&block{text: e.text})
	s.findLinks()
	s.findURLs()
	s.findEvidence()
	if len(s.urls()) == 0 {
		s.findIdentifiers()
	}
	urls := s.urls()
	if m := definedPath().FindSubmatch(e.trimmed()); m != nil && urls == nil {
		urls = slices.DeleteFunc([]string{r.resolve(string(m[1]))}, func(url string) bool { return url == "" })
	}
	if len(urls) == 0 {
		return nil
	} else if r.wiki {
		return urls[:1]
	}
	return urls[:min(len(urls), most)]
}

var definedPath = lazyregexp.New(`^\[[^\]]+\]:? *(\S+\.\pL\w{1,4}(?:#\S*)?)(?: +["'(].*)?$`)
