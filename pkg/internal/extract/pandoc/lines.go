package pandoc

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

type pieceKind int

const (
	content pieceKind = iota
	space
	blockStart
)

// A piece is a stretch of Markdown with no line break in it.
type piece struct {
	kind     pieceKind
	markdown string
	words    string // as the source should have them
}

// layOut joins the pieces, with each on its line of the source. Where Markdown
// needs more lines than the source took, the next gap takes up the difference.
func layOut(pieces []piece, source string) string {
	lines := linesOf(pieces, source)
	var out strings.Builder
	at, prefix := 1, ""
	for i, p := range pieces {
		gap := lines[i] - at
		switch {
		case p.kind == content:
			out.WriteString(p.markdown)
		case p.kind == space && (gap <= 0 || strings.HasPrefix(prefix, "#")):
			out.WriteByte(' ')
		case p.kind == space: // <wbr> shows nothing, and keeps a line from ending the paragraph or opening a list
			out.WriteString(strings.Repeat("\n<wbr>", gap-1) + "\n")
			if i+1 < len(pieces) && opensBlock().MatchString(pieces[i+1].markdown) {
				out.WriteString("<wbr>")
			}
			at += gap
		default:
			if out.Len() > 0 && lines[i] == 0 {
				gap = 2
			} else if out.Len() > 0 && (p.markdown != "" || strings.HasPrefix(prefix, "#")) {
				gap = max(gap, 1)
			}
			gap = max(gap, 0)
			out.WriteString(strings.Repeat("\n", gap) + p.markdown)
			if gap < 2 && p.markdown == "" && out.Len() > gap && !strings.HasPrefix(prefix, "#") {
				out.WriteString("<p>")
			}
			at, prefix = at+gap, p.markdown
		}
	}
	return out.String()
}

var (
	opensBlock = lazyregexp.New(`^(?:[-+=>:]|\d+[.)]$)`)
	wordSyntax = lazyregexp.New(`\p{Han}|[^\PL\p{Han}]+|\d+`)
)

// linesOf returns for each piece the source's line for the next word in its block, or 0.
func linesOf(pieces []piece, source string) []int {
	var words []string // with "" where the source has markup
	var owners []int
	for i, p := range pieces {
		found := wordSyntax().FindAllString(p.words, -1)
		if p.kind != space && p.words == "" {
			found = []string{""}
		}
		for _, word := range found {
			words, owners = append(words, word), append(owners, i)
		}
	}
	lines, s := make([]int, len(pieces)), newSourceWords(source)
	for i, owner := range owners {
		if line := s.advance(words[i:], i > 0 && words[i-1] != ""); lines[owner] == 0 {
			lines[owner] = line
		}
	}
	for i := len(pieces) - 2; i >= 0; i-- {
		// A mark stays on the line of the words before it.
		isMark := pieces[i].kind == content && pieces[i+1].kind == space && i > 0 && pieces[i-1].kind != blockStart
		if lines[i] == 0 && pieces[i+1].kind != blockStart && !isMark {
			lines[i] = lines[i+1]
		}
	}
	return lines
}

// sourceWords follows the converted text through the words of its source.
type sourceWords struct {
	words  []string
	lines  []int
	places map[string][]int
	next   int
}

func newSourceWords(source string) *sourceWords {
	s := &sourceWords{places: map[string][]int{}}
	for i, line := range strings.Split(source, "\n") {
		for _, word := range wordSyntax().FindAllString(line, -1) {
			s.places[word] = append(s.places[word], len(s.words))
			s.words, s.lines = append(s.words, word), append(s.lines, i+1)
		}
	}
	return s
}

// advance finds the first of these words, and returns its line or 0. The more of the
// following words match too, the further it may skip: a word that a macro wrote is
// not in the source here, and must not be found pages later.
func (s *sourceWords) advance(words []string, adjoins bool) int {
	const longestRun, mostTries, nearby, withinPage = 5, 200, 12, 300
	places := s.places[words[0]]
	first, _ := slices.BinarySearch(places, s.next)
	best, bestRun := -1, 0
	for _, at := range places[first:min(first+mostTries, len(places))] {
		run := 0
		for run < min(longestRun, len(words), len(s.words)-at) && s.words[at+run] == words[run] {
			run++
		}
		whole := run == len(words) || words[run] == ""
		if run > bestRun && (at-s.next <= nearby || run == longestRun && best < 0 || (whole || run > 2) && at-s.next <= withinPage) {
			best, bestRun = at, run
		}
		if bestRun == longestRun || best == s.next && run > 1 || adjoins && best >= 0 && best-s.next <= 2 {
			break
		}
	}
	if best < 0 {
		return 0
	}
	s.next = best + 1
	return s.lines[best]
}
