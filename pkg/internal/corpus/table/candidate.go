package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// candidateSection is the heading in MAP.md over the pages that a search found.
// Lines are only ever added to it, since people write in it too.
const candidateSection = "Candidate pages"

const candidateIntro = "## " + candidateSection + `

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
	for i, key := start, urls.Key(markdown.AutolinkTarget(url)); i < end; i++ {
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
		fmt.Fprintf(&outline, "  - %s\n", candidateText(heading))
	}
	if t.HasCandidate(page) {
		return t.Text()
	} else if item := t.findCandidate(page.URL); item >= 0 {
		return t.withInserted(item+1, outline.String())
	}
	// No owner's heading can then be that of a section with a meaning, such as Topic.
	owner := "From " + candidateText(page.Owner)
	item := fmt.Sprintf("- %s <%s>\n%s", candidateText(page.Title), markdown.AutolinkTarget(page.URL), &outline)
	start, end := t.candidateLines()
	if start == end {
		return t.withAppended(fmt.Sprintf("%s\n### %s\n\n%s", candidateIntro, owner, item))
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

// candidateText returns a page's text for the list of candidates. It is [Inert]
// for a line outside a table, where more marks have a meaning.
func candidateText(text string) string {
	const longest = 120
	line := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, passage.Excerpt(plain.OneLine(Cell(text)), longest))
	return cmp.Or(Inert(markdown.EscapeCandidate(line)), "(untitled)")
}
