package citations

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

var (
	caseSpan   = lazyregexp.New(`\[((?:[^\[\]\\]|\\.)*)\]\{\.nocase\}`)
	layoutSpan = lazyregexp.New(`\[(\S{1,10} ?)\]\{\.csl-left-margin\}\[?|\]\{\.csl-right-inline\}`)
)

// withoutCitationSpans takes out the spans that pandoc puts in a list of references.
func withoutCitationSpans(source string) string {
	if !strings.Contains(source, "]{.") {
		return source
	}
	return layoutSpan().ReplaceAllString(caseSpan().ReplaceAllString(source, "$1"), "$1")
}

var (
	itemOpening   = lazyregexp.New(`^\s*(?:\d{1,3}|1[0-4]\d\d)[.)] `)
	wrappedNumber = lazyregexp.New(`^(\s*(?:1[5-9]|20)\d\d)([.)](?: .*)?)$|^(\s*\d+)(\.)$`)
)

// escapeWrappedNumbers keeps a year or a page that was wrapped to the start of a line
// from opening a list item, which would renumber all that follow.
func escapeWrappedNumbers(lines []string) {
	inItem := false
	for i, line := range lines {
		if inItem && wrappedNumber().MatchString(line) {
			lines[i] = wrappedNumber().ReplaceAllString(line, `$1$3\$2$4`)
		} else {
			inItem = itemOpening().MatchString(line) || inItem && strings.TrimSpace(line) != ""
		}
	}
}

var opensWithInverted = lazyregexp.New(`^(?:` + surname + `(?: ` + surname + `)?, \p{Lu}|———)`)

// followsPrintedWork reports whether a line opens a reference right under another, with no blank line between.
func followsPrintedWork(b *block, l *line) bool {
	const longest = 2000
	above := b.trimmed()
	return len(above) < longest && opensWithInverted().Match(l.trimmed()) && opensWithInverted().Match(above) &&
		(lastRune(string(above)) == '.' || openURL().Match(above)) && isPrintedWork(&b.text) && anyYear().Match(l.bytes) && isPrintedWork(&l.text)
}

// isPrintedWork reports whether a text is a reference with authors, a title and a year.
func isPrintedWork(t *text) bool {
	work := bibentry.ParseText(t.written())
	return work.IsFull() || bibentry.RepeatsAuthors(work.Text) && work.Title != ""
}

// printedList returns where a report ends in printed references that have no title above
// them, or else the number of blocks. A few that cannot be read may stand among them.
func printedList(blocks []*block) int {
	const mostMisses = 2
	start, works, misses := len(blocks), 0, 0
	for i := len(blocks) - 1; i >= 0 && misses <= mostMisses && blocks[i].level == 0; i-- {
		if b := blocks[i]; isPrintedWork(&b.text) {
			start, works, misses = i, works+1, 0
		} else if misses++; works == 0 && !isReferenceAt(blocks, i) && b.number == "" || titleOf(&b.text) != nil || bracketed().MatchString(b.written()) {
			break
		}
	}
	if works == 0 || works == 1 && start > 0 && blocks[start].number == "" && !leadingLabel().Match(blocks[start].bytes) {
		return len(blocks)
	}
	for start > 0 && blocks[start].number != "1" && blocks[start].number != "" && blocks[start-1].number != "" {
		start--
	}
	return start
}
