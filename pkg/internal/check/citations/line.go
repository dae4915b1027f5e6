package citations

import (
	"bytes"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// Widths, in bytes, that tell wrapped text from text with a paragraph on each line.
const (
	narrowestWrap = 45
	widestWrap    = 130
)

var (
	cellGap    = lazyregexp.New(`\t[ \t]*| {3,}| *\| *`)
	gappedLine = lazyregexp.New(`\S(?: *\t| {3})[ \t]*\S|^\|.*\|$`)
	bulletLine = lazyregexp.New(`^[•◦▪‣●○■·][ \t]*`)
	// A number that CommonMark took for no list, since it broke into a paragraph.
	numberLine = lazyregexp.New(`^(\d{1,3})(?:[.)][ \t]+|\t)`)
	openURL    = lazyregexp.New(`https?://\S+$`)
	urlRest    = lazyregexp.New(`^[^\s(\[]*[/_=&%#?][^\s]*|^[a-z0-9][a-z0-9.-]*$`)
)

// groupLines parts the lines of a paragraph into blocks. Exports run headings, list
// items, table rows and references together with no blank line between.
func groupLines(lines []*line, format Format) []*block {
	var blocks []*block
	var b *block
	var previous *line
	listing, apart := false, false
	for _, l := range lines {
		bracketLinkedNumber(l)
		content := l.trimmed()
		if apart = apart || l.startsBlock; len(content) == 0 && len(l.links) == 0 {
			continue
		}
		labelled := entryLabel().Match(content) || numberLine().Match(content)
		row := !labelled && !bulletLine().Match(content) && gappedLine().Match(content) && (format == Plain || isTabular(l))
		opensEntry := labelled && (b == nil || listing || definition().Match(content) || hasURL(&l.text) && isShortOrEnded(previous))
		switch {
		case b == nil || apart || row || b.row || opensEntry || followsPrintedWork(b, l) || titleOf(&l.text) != nil && isShortOrEnded(previous) ||
			!continuesURL(previous, l) && (!listing || !isWrappedAtColon(b)) && breaksBetween(previous, l, format):
			listing = listing || opensEntry || titleOf(&l.text) != nil
			b = openBlock(l, row)
			blocks = append(blocks, b)
		case continuesURL(previous, l):
			b.join("", &l.text)
		default:
			b.join(" ", &l.text)
		}
		previous, apart = l, false
	}
	return blocks
}

// bracketLinkedNumber makes an entry of a line that is only "[1](URL)", which
// is how Perplexity lists its sources.
func bracketLinkedNumber(l *line) {
	if len(l.links) != 1 || !onlyNumbers().Match(l.bytes) || l.starts == nil {
		return
	}
	entry := text{starts: l.starts[:1]}
	entry.write("["+string(l.bytes)+"]", regular)
	entry.links = []link{{span{0, len(entry.bytes)}, l.links[0].dest}}
	l.text = entry
}

// isTabular keeps stray spaces in Markdown from making a row of a sentence.
func isTabular(l *line) bool {
	content := l.trimmed()
	return content[0] == '|' || bytes.ContainsRune(content, '\t') || bytes.Contains(content, []byte("    "))
}

// isWrappedAtColon reports whether a labelled reference goes on after the colon that its line ends in.
func isWrappedAtColon(b *block) bool {
	return bytes.HasSuffix(b.trimmed(), []byte(":")) && entryLabel().Match(b.trimmed())
}

func isShortOrEnded(l *line) bool {
	return l.width < narrowestWrap || passage.EndsSentence(string(l.bytes))
}

func openBlock(l *line, row bool) *block {
	b := &block{row: row}
	if row {
		l.text = withCells(&l.text)
	}
	b.join("", &l.text)
	lead := len(b.bytes) - len(bytes.TrimLeft(b.bytes, " \t"))
	marker := bulletLine().Find(b.bytes[lead:])
	if m := numberLine().FindSubmatch(b.bytes[lead:]); m != nil && b.styles[lead+len(m[1])] != escaped {
		marker, b.number = m[0], string(m[1])
	}
	b.item = marker != nil
	copy(b.bytes[lead:], bytes.Repeat([]byte(" "), len(marker)))
	return b
}

// withCells puts a bar in each gap. Spaces are added only when the row is
// read out, so that offsets stay as they are.
func withCells(t *text) text {
	for _, gap := range cellGap().FindAllIndex(t.bytes, -1) {
		copy(t.bytes[gap[0]:gap[1]], bytes.Repeat([]byte(" "), gap[1]-gap[0]))
		t.bytes[(gap[0]+gap[1])/2] = '|'
	}
	return *t
}

func breaksBetween(above, below *line, format Format) bool {
	next := below.trimmed()
	switch {
	case bulletLine().Match(next), isSectionTitle(above.trimmed()), sourceLine().Match(next):
		return true
	case titleOf(&above.text) != nil && hasURL(&below.text):
		return true
	case !unicode.IsUpper(firstRune(string(next))) && !numberLine().Match(next):
		return false
	case below.hard, above.isAll(bold), bytes.HasSuffix(above.trimmed(), []byte(":")) && above.width < narrowestWrap:
		return true
	}
	return format == Plain && (above.width < narrowestWrap || above.width > widestWrap || below.width > widestWrap ||
		openURL().Match(above.bytes))
}

// continuesURL reports whether a line ends in a URL that was wrapped to the next.
func continuesURL(above, below *line) bool {
	if len(above.links) > 0 || above.width < narrowestWrap || !openURL().Match(above.bytes) || bytes.HasPrefix(below.bytes, []byte("http")) {
		return false
	}
	last := rune(above.bytes[len(above.bytes)-1])
	return bytes.ContainsRune([]byte("-_=&?%"), last) || urlRest().Match(below.bytes) && !unicode.IsUpper(firstRune(string(below.bytes)))
}
