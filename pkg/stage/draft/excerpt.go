package draft

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/publish/answer"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

const (
	// longestExcerpt, in bytes, is below what an audit reads as one quotation.
	longestExcerpt = 520
	longestExample = 400
)

// An excerpt is the part of a passage that a report quotes.
type excerpt struct {
	*passageHit
	label     string // the defined term that the passage explains
	sentences []string
	example   string // the code that its last sentence introduces
	// strong says that it covers the terms nearly as well as the best does.
	strong bool
	// byMeaning says that its words alone would not answer.
	byMeaning bool
}

// A line is a sentence or a table's row, and the block that it is in.
type line struct {
	text  string
	block int
}

// excerptOf returns the sentence that best covers the terms, with as many of its
// neighbours as fit. It has no sentences if the passage is all code or labels.
func excerptOf(f *passageHit, n *weightedTerms) excerpt {
	e, blocks := excerpt{passageHit: f}, slices.Collect(passage.Blocks(f.Snippet))
	var lines []line
	best, highest := -1, 0.0
	for i, block := range blocks {
		if block.Kind == passage.Code || block.Kind == passage.Heading || isLink(block) {
			continue
		}
		if isLabel(block) && i == 0 && len(blocks) > 1 && !isLabel(blocks[len(blocks)-1]) {
			e.label = passage.Plain(block.Text)
			continue
		}
		for _, text := range block.Sentences() {
			if score := (0.1 + n.coverage(n.inTextOrSynonyms(text)) + n.coverage(n.In(text))) * readability(text, block.Kind); score > highest {
				best, highest = len(lines), score
			}
			lines = append(lines, line{text, i})
		}
	}
	if best < 0 {
		return e
	}
	start, end := widen(lines, best, blocks)
	for _, l := range lines[start:end] {
		e.sentences = append(e.sentences, l.text)
	}
	last := lines[end-1]
	if next := last.block + 1; strings.HasSuffix(last.text, ":") && next < len(blocks) && blocks[next].Kind == passage.Code && len(blocks[next].Text) <= longestExample {
		e.example = blocks[next].Text
	} else if strings.HasSuffix(last.text, ":") && end-1 > best {
		e.sentences = e.sentences[:len(e.sentences)-1] // it introduces what is not shown
	}
	return e
}

// isLink reports whether a block is only a link, as an entry in a table of contents is.
func isLink(block passage.Block) bool {
	words, target, _ := strings.Cut(block.Text, "](")
	return strings.HasPrefix(words, "[") && strings.HasSuffix(target, ")") && !strings.Contains(target, "](") && !strings.Contains(target, " ")
}

func isLabel(block passage.Block) bool {
	const longest = 100
	return block.Kind == passage.Prose && len(block.Text) < longest && !passage.EndsClause(passage.Plain(block.Text))
}

// readability rates how well a line reads alone. A question restates and does not answer.
func readability(text string, kind passage.Kind) float64 {
	switch {
	case strings.HasSuffix(text, "?"), strings.HasSuffix(text, "？"):
		return 0.3
	case kind == passage.TableRow:
		return 0.8
	case !passage.EndsClause(text):
		return 0.5
	}
	return 1
}

// widen takes the rest of the best line's paragraph, first what follows it, and
// then the paragraphs that go on from there.
func widen(lines []line, best int, blocks []passage.Block) (start, end int) {
	size := len(lines[best].text)
	takes := func(i int) bool {
		if i < 0 || i >= len(lines) || size+len(lines[i].text) >= longestExcerpt {
			return false
		}
		size += len(lines[i].text) + 1
		return true
	}
	inParagraph := func(i int) bool { return i >= 0 && i < len(lines) && lines[i].block == lines[best].block }
	for start, end = best, best+1; ; {
		before := end - start
		if inParagraph(end) && takes(end) {
			end++
		}
		if inParagraph(start-1) && takes(start-1) {
			start--
		}
		if end-start == before {
			break
		}
	}
	for blocks[lines[best].block].Kind == passage.Prose && end < len(lines) && lines[end].block-lines[end-1].block <= 1 && blocks[lines[end].block].Kind == passage.Prose && passage.EndsClause(lines[end].text) && takes(end) {
		end++
	}
	return start, end
}

// forms returns the ways to show the excerpt, the best first. The second has no
// quotation marks, for text whose own marks an audit would pair with ours.
func (e excerpt) forms() (forms []answer.Paragraph) {
	for _, texts := range [][]string{inQuotationMarks(e.sentences), e.sentences} {
		p := answer.Paragraph{Quoted: true, Code: e.example}
		for _, text := range texts {
			p.Sentences = append(p.Sentences, answer.Sentence{Text: text, IDs: []string{e.ID}})
		}
		forms = append(forms, p)
	}
	return forms
}

// inQuotationMarks puts runs of sentences in quotation marks, so that they share a citation.
// One with marks of its own stands alone, or an audit would end the run there.
func inQuotationMarks(sentences []string) (runs []string) {
	open := false
	for _, text := range sentences {
		unquoted := !strings.ContainsAny(text, `"“”`)
		if first, _ := utf8.DecodeRuneInString(text); !open || !unquoted {
			runs = append(runs, text)
		} else if terms.IsUnspaced(first) {
			runs[len(runs)-1] += text
		} else {
			runs[len(runs)-1] += " " + text
		}
		open = unquoted
	}
	for i, run := range runs {
		runs[i] = "“" + run + "”"
	}
	return runs
}
