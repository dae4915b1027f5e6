package citations

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// recovery rewrites the lines of a report where a slip makes CommonMark drop prose:
// an indented paragraph, a fence that is not closed, and a table row with more cells
// than its header. Every line keeps its number.
type recovery struct {
	source []byte
	lines  []string
	starts []int // the offset of each line
}

// recoverProse returns source with such prose made readable.
func recoverProse(source string) string {
	if !strings.ContainsAny(source, "\t|") && !strings.Contains(source, "    ") && !strings.Contains(source, "```") && !strings.Contains(source, "~~~") {
		return source
	}
	r := &recovery{source: []byte(source), lines: strings.Split(source, "\n")}
	offset := 0
	for _, line := range r.lines {
		r.starts, offset = append(r.starts, offset), offset+len(line)+1
	}
	var fences []*ast.FencedCodeBlock
	_ = ast.Walk(markdown.Parse(markdown.Citations, r.source), func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.CodeBlock:
			r.readAsProse(n)
		case *ast.FencedCodeBlock:
			fences = append(fences, n)
		case *tableast.TableRow:
			r.joinSurplusCells(n)
		}
		return ast.WalkContinue, nil
	})
	r.openFences(fences)
	return strings.Join(r.lines, "\n")
}

func (r *recovery) lineAt(offset int) int {
	after, _ := slices.BinarySearch(r.starts, offset+1)
	return max(after-1, 0)
}

// openFences reads the prose of each block whose fence is not closed. If that fence is
// bare it may be the end of a block, and then every earlier pair is in doubt too.
func (r *recovery) openFences(blocks []*ast.FencedCodeBlock) {
	inDoubt := false
	for _, block := range slices.Backward(blocks) {
		first := r.lineAt(block.Pos())
		last := first + block.Lines().Len() + 1
		fence := textfile.OpeningFence(r.lines[first][max(0, strings.IndexAny(r.lines[first], "`~")):])
		isClosed := last < len(r.lines) && fence.IsClosedBy(strings.TrimLeft(r.lines[last], "> \t"))
		// A like fence inside was meant to close this block, or to open the next.
		hasOther := slices.ContainsFunc(r.lines[first+1:min(last, len(r.lines))], func(line string) bool {
			return strings.HasPrefix(strings.TrimLeft(line, "> \t"), string(fence))
		})
		if inDoubt = inDoubt || !isClosed && block.Info == nil; isClosed && !hasOther && !inDoubt {
			continue
		}
		r.lines[first] = ""
		if r.readAsProse(block); isClosed {
			r.lines[last] = ""
		}
	}
}

// readAsProse moves the paragraphs of a code block that are prose to the margin, and
// empties the others.
func (r *recovery) readAsProse(block ast.Node) {
	var paragraph []int
	isFenced := block.Kind() == ast.KindFencedCodeBlock
	flush := func() {
		var texts []string
		for _, i := range paragraph {
			texts = append(texts, r.lines[i])
		}
		if len(texts) > 0 && !isProse(texts, isFenced) {
			for _, i := range paragraph {
				if !citedSentence().MatchString(r.lines[i]) {
					r.lines[i] = ""
				}
			}
		}
		paragraph = nil
	}
	for _, segment := range block.Lines().Sliced(0, block.Lines().Len()) {
		i, text := r.lineAt(segment.Start), strings.TrimSpace(string(segment.Value(r.source)))
		if fence := textfile.OpeningFence(text); fence != "" {
			flush()
			if text = text[len(fence):]; !strings.ContainsAny(text, "[ ") { // only a language's name
				text = ""
			}
		}
		if r.lines[i] = strings.TrimSpace(text); text == "" {
			flush()
		} else {
			paragraph = append(paragraph, i)
		}
	}
	flush()
}

var (
	// citedSentence is words that end as a sentence does, with a citation by the stop.
	citedSentence = lazyregexp.New(`^[^#$/%;].*(?:\pL{2,} ){2}.*(?:[.!?] ?(?:\[\^?\d[^\]]*\]|\(?\[[^\]]+\]\([^)]+\)\)?)+|(?: \[\^?\d[^\]]*\]|\]\([^)]+\)\)?|https?://\S+\))[.!?])$`)
	codeSigns     = lazyregexp.New(`(?m)[;{}\\]$| [:+]?= |\w\(\)|=>|^(?:\$ |//|#!|"\w+":|[A-Z_]+=)| --?[a-z]`)
	notWords      = lazyregexp.New("`[^`]*`|https?://[^\\s)]+")
	plainWord     = lazyregexp.New(`\p{Ll}{2,}`)
)

// isProse tells text from code by its signs, and by how it starts and ends. Inside a
// fence that never closes the rest of the report follows, so less is asked there.
func isProse(lines []string, isFenced bool) bool {
	text := strings.Join(lines, "\n")
	if citedSentence().MatchString(strings.Join(lines, " ")) || slices.ContainsFunc(lines, entryLabel().MatchString) || isSectionTitle([]byte(lines[0])) {
		return true
	}
	words := notWords().ReplaceAllString(text, "x")
	first := firstRune(strings.TrimLeft(words, "-*+>• "))
	isCommand := 'a' <= first && first <= 'z' && !strings.Contains(words+" ", ". ") || first == '#' && (!isFenced || len(lines) > 1 && words != text)
	if isCommand || codeSigns().MatchString(words) {
		return false
	}
	hasWords := len(plainWord().FindAllString(words, 2)) == 2 || strings.ContainsFunc(words, func(r rune) bool {
		return terms.IsUnspaced(r) || unicode.Is(unicode.Lo, r)
	})
	return hasWords || sourceLine().MatchString(text) || isFenced && (words == text || !unicode.IsLetter(first))
}

// joinSurplusCells adds to a row's last cell the cells that its header has no column for.
func (r *recovery) joinSurplusCells(row ast.Node) {
	last := row.LastChild()
	if last == nil || last.Lines().Len() == 0 {
		return
	}
	stop := last.Lines().At(0).Stop
	i := r.lineAt(last.Lines().At(0).Start)
	if at := stop - r.starts[i]; at <= len(r.lines[i]) && strings.Trim(r.lines[i][at:], "| \t") != "" {
		r.lines[i] = r.lines[i][:at] + strings.ReplaceAll(r.lines[i][at:], "|", " ") + "|"
	}
}
