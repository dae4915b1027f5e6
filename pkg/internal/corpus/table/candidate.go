package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// candidateSection is the heading in MAP.md over the pages that a search found.
// Lines are only ever added to it, since people write in it too.
const candidateSection = "Candidate pages"

const candidateOpening = "## " + candidateSection + `

Search results by likely owner, some with their headings. They may show a side
that the map lacks. None is evidence until it is collected.
`

// HasCandidate reports whether the file lists a page, and has nothing to gain
// from its outline.
func (t *Table) HasCandidate(page stream.Candidate) bool {
	item := t.findCandidate(page.URL)
	if item < 0 {
		return false
	}
	isIndented := item+1 < len(t.lines) && strings.IndexAny(t.lines[item+1], " \t") == 0
	return isIndented || len(page.Outline) == 0
}

// findCandidate returns the index of the line that links to a page, or -1.
func (t *Table) findCandidate(url string) int {
	start, end := t.candidateLines()
	for i, key := start, urls.Key(linkTarget(url)); i < end; i++ {
		for _, after := range strings.Split(t.lines[i], "<")[1:] {
			if target, _, _ := strings.Cut(after, ">"); urls.Key(target) == key {
				return i
			}
		}
	}
	return -1
}

// candidateLines returns the bounds of the section, which are equal if there is none.
func (t *Table) candidateLines() (start, end int) {
	if start = findHeading(t.lines, candidateSection); start < 0 {
		return 0, 0
	}
	return start, sectionEnd(t.lines, start)
}

// withCandidate returns the file with a page at the end of its owner's list.
func (t *Table) withCandidate(page stream.Candidate) string {
	var outline strings.Builder
	for _, heading := range page.Outline {
		fmt.Fprintf(&outline, "  - %s\n", literal(heading))
	}
	if t.HasCandidate(page) {
		return t.Text()
	} else if item := t.findCandidate(page.URL); item >= 0 {
		return t.withInserted(item+1, outline.String())
	}
	// No owner's heading can then be that of a section with a meaning, such as Topic.
	owner := "From " + literal(page.Owner)
	item := fmt.Sprintf("- %s <%s>\n%s", literal(page.Title), linkTarget(page.URL), &outline)
	start, end := t.candidateLines()
	if start == end {
		return t.withAppended(fmt.Sprintf("%s\n### %s\n\n%s", candidateOpening, owner, item))
	}
	group := slices.IndexFunc(t.lines[start:end], func(line string) bool {
		return HeadingLevel(line) > 0 && strings.Trim(line, "#"+whitespace) == strings.TrimRight(owner, "#")
	})
	if group >= 0 {
		return t.withInserted(min(end, sectionEnd(t.lines, start+group)), item)
	}
	return t.withInserted(end, fmt.Sprintf("\n%s# %s\n\n%s", strings.Repeat("#", HeadingLevel(t.lines[start])), owner, item))
}

// withInserted returns the file with a block after the last text above a line.
func (t *Table) withInserted(at int, block string) string {
	for strings.Trim(t.lines[at-1], whitespace) == "" {
		at--
	}
	above := strings.Join(t.lines[:at], "")
	if !strings.HasSuffix(above, "\n") {
		above += t.newline()
	}
	return above + strings.ReplaceAll(block, "\n", t.newline()) + strings.Join(t.lines[at:], "")
}

// literal is [Inert] for a line outside a table, where more marks have a meaning.
func literal(text string) string {
	const longest = 120
	var escaped strings.Builder
	leading := true // nothing but digits so far, as in the "1." of a list
	text = passage.Excerpt(strings.Join(strings.Fields(Cell(text)), " "), longest)
	for i, r := range text {
		if unicode.Is(unicode.Bidi_Control, r) {
			continue
		}
		startsList := leading && (r == '-' || r == '+' || strings.ContainsRune(".)]", r) && strings.HasPrefix(text[i+1:]+" ", " "))
		if startsList || strings.ContainsRune("\\`*_~#|>&$", r) {
			escaped.WriteByte('\\')
		}
		leading = leading && unicode.IsDigit(r)
		escaped.WriteRune(r)
	}
	return cmp.Or(strings.ReplaceAll(Inert(escaped.String()), "://", `\://`), "(untitled)")
}

// linkTarget returns a URL that cannot end its own angle brackets.
func linkTarget(url string) string {
	var target strings.Builder
	for _, c := range []byte(url) {
		if c <= ' ' || strings.IndexByte("<>[]`|\x7f", c) >= 0 {
			fmt.Fprintf(&target, "%%%02X", c)
		} else {
			target.WriteByte(c)
		}
	}
	return target.String()
}
