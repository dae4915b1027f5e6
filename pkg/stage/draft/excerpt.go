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
	// The first quotations get more of their context than the rest, in bytes. The
	// larger size is below what an audit reads as one quotation.
	leadingExcerpts, longExcerpt, shortExcerpt = 3, 520, 300

	longestExample = 400
)

// An excerpt is the part of a passage that a report quotes.
type excerpt struct {
	*passageHit
	label     string // the defined term that it explains
	sentences []string
	example   string // the code that its last sentence introduces
	// shorter is the same with less context, for when an audit misreads this much.
	shorter *excerpt
}

// excerptOf returns the line with the best score, and as many of its neighbours as
// suit its rank. It has no sentences if there are no lines.
func excerptOf(f *passageHit, lines []line, scores []float64, rank int) excerpt {
	best, highest := -1, 0.0
	for i, l := range lines {
		if score := scores[i] * l.readability(); score > highest {
			best, highest = i, score
		}
	}
	if best < 0 {
		return excerpt{passageHit: f}
	}
	if lines[best].continues && best > 0 {
		best--
	}
	alone, short := excerptAround(f, lines, best, 0), excerptAround(f, lines, best, shortExcerpt)
	if short.shorter = &alone; rank >= leadingExcerpts {
		return short
	}
	long := excerptAround(f, lines, best, longExcerpt)
	long.shorter = &short
	return long
}

func excerptAround(f *passageHit, lines []line, best, size int) excerpt {
	e := excerpt{passageHit: f}
	start, end := widen(lines, best, size)
	if last := lines[end-1]; last.example != "" && len(last.example) <= longestExample && !passage.EndsSentence(last.text) {
		e.example = last.example
	} else if strings.HasSuffix(last.text, ":") && end-1 > best {
		end-- // it introduces what is not shown
	}
	e.label = lines[best].label
	for _, l := range lines[start:end] {
		e.sentences = append(e.sentences, l.text)
	}
	return e
}

// widen takes the rest of the best line's paragraph, first what precedes it, and
// then the paragraphs that go on from there.
func widen(lines []line, best, limit int) (start, end int) {
	size := len(lines[best].text)
	takes := func(i int) bool {
		if size+len(lines[i].text) >= limit {
			return false
		}
		size += len(lines[i].text) + 1
		return true
	}
	inParagraph := func(i int) bool { return i >= 0 && i < len(lines) && lines[i].block == lines[best].block }
	for start, end = best, best+1; ; {
		before := end - start
		if inParagraph(start-1) && takes(start-1) {
			start--
		}
		if inParagraph(end) && takes(end) {
			end++
		}
		if end-start == before {
			break
		}
	}
	goesOn := func(l, last line) bool {
		return last.kind == passage.Prose && l.kind == passage.Prose && l.block-last.block <= 1 && l.label == last.label && passage.EndsClause(l.text)
	}
	for end < len(lines) && goesOn(lines[end], lines[end-1]) && takes(end) {
		end++
	}
	return start, end
}

var singleMarks = strings.NewReplacer(`"`, "'", "“", "‘", "”", "’")

// forms returns the ways to show the excerpt with one citation, the best first. An audit
// would pair the text's own quotation marks with ours, so they become single ones.
func (e excerpt) forms() (forms []*quotation) {
	text := ""
	for _, sentence := range e.sentences {
		if first, _ := utf8.DecodeRuneInString(sentence); text != "" && !terms.IsUnspaced(first) {
			text += " "
		}
		text += sentence
	}
	pieces := strings.Split(text, "`")
	for i := 0; i < len(pieces); i += 2 { // code stays as it is
		pieces[i] = singleMarks.Replace(pieces[i])
	}
	for _, form := range slices.Compact([]string{"“" + strings.Join(pieces, "`") + "”", "“" + text + "”", text}) {
		if text != "" {
			forms = append(forms, &quotation{excerpt: e, Paragraph: answer.Paragraph{
				Quoted: true, Code: e.example, Sentences: []answer.Sentence{{Text: form, IDs: []string{e.ID}}},
			}})
		}
	}
	if e.shorter != nil {
		forms = append(forms, e.shorter.forms()...)
	}
	return forms
}
