package pdfium

import (
	"fmt"
	"html"
	"strings"

	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
	"github.com/citekit/citekit/pkg/internal/extract/pdf"
)

// These noncharacters carry through the HTML what package htmltext would not
// write: a link without text, and a link inside brackets.
const (
	pageMarkStart = '\uFDD0'
	pageMarkEnd   = '\uFDD1'
	bracketMark   = '\uFDD2'
)

const maxTextBytes = 64 << 20

func markdown(pages []*page) (string, error) {
	bodySize, words := bodySizeOf(pages), vocabularyOf(pages)
	marks := strings.NewReplacer(string(pageMarkStart), "[](#page=", string(pageMarkEnd), ")", string(bracketMark), `\[`)
	var written []string
	room := maxTextBytes
	for i, paragraphs := range paragraphsOf(pages, bodySize) {
		source := fmt.Appendf(nil, "<h2>Page %d</h2>", pages[i].number)
		for _, p := range paragraphs {
			source = append(source, p.tag(bodySize)...)
			for _, s := range p.spans(words) {
				if source = append(source, s.html()...); len(source) > room {
					return "", pdf.ErrTooComplex
				}
			}
			source = append(source, strings.Replace(p.tag(bodySize), "<", "</", 1)...)
		}
		text, err := htmltext.VisibleText(source)
		if err != nil {
			return "", pdf.ErrTooComplex
		}
		room -= len(source)
		written = append(written, marks.Replace(strings.TrimSpace(text)))
	}
	return strings.Join(written, "\n\n"), nil
}

func (p *paragraph) tag(bodySize float64) string {
	if first := p.lines[0]; first.size > 1.15*bodySize && len(p.lines) <= 2 && !first.headerOrFooter && !endsSentence(p.last()) {
		return "<h3>"
	}
	return "<p>"
}

// spans returns the paragraph as one line.
func (p *paragraph) spans(words vocabulary) []span {
	var all []span
	for _, l := range p.lines {
		next := l.spans
		if n := len(all) - 1; n >= 0 {
			all[n].text = words.join(all[n], next[0])
		}
		if page, turned := p.pageBreaks[l]; turned {
			next = withPageMark(next, page, strings.HasSuffix(all[len(all)-1].text, " "))
		}
		all = append(all, next...)
	}
	return mergeLinks(all)
}

// withPageMark marks the start of a page's first line, or the end of the word
// that the break cut in two.
func withPageMark(line []span, page int, betweenWords bool) []span {
	mark := span{text: fmt.Sprintf("%c%d%c", pageMarkStart, page, pageMarkEnd)}
	head, rest := line[0], line[0]
	if head.text = ""; !betweenWords {
		head.text = firstField(rest.text)
	}
	if rest.text = rest.text[len(head.text):]; rest.text == "" {
		return append([]span{head, mark}, line[1:]...)
	}
	return append([]span{head, mark, rest}, line[1:]...)
}

// mergeLinks makes one link of a link that was wrapped.
func mergeLinks(spans []span) []span {
	const longest = 4096 // or a page-sized link would be copied once for each line
	var merged []span
	for _, s := range spans {
		if n := len(merged) - 1; n >= 0 && s.link != "" && s.link == merged[n].link && s.level == merged[n].level && len(merged[n].text) < longest {
			merged[n].text += s.text
		} else if s.text != "" {
			merged = append(merged, s)
		}
	}
	return merged
}

func (s span) html() string {
	text := html.EscapeString(strings.TrimRight(s.text, " "))
	space := s.text[len(strings.TrimRight(s.text, " ")):]
	switch s.level {
	case noteLabel:
		return `<sup class="note">` + text + "</sup>: "
	case noteMark:
		return `<sup class="note">` + text + "</sup>" + space
	case raised:
		text = "<sup>" + text + "</sup>"
	case lowered:
		text = "<sub>" + text + "</sub>"
	}
	if s.link != "" {
		text = `<a href="` + html.EscapeString(s.link) + `">` + text + "</a>"
	}
	return text + space
}
