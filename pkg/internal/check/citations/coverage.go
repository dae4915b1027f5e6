package citations

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// cover gives each sentence without a mark the citations of the nearest mark that
// covers it: the next in its paragraph, or else that of its lead-in or its heading.
func cover(all []sentence) {
	markQuoted(all)
	coverParagraphs(all)
	coverFromAbove(all)
	coverTables(all)
}

// coverTables applies a line of sources under a table to all its rows.
func coverTables(all []sentence) {
	for i := range all {
		if !all[i].hasSourceLine {
			continue
		}
		for j := i; j > 0 && all[j].block.row && !all[j].block.header && all[j-1].block.row && !all[j-1].hasSourceLine; j-- {
			all[j-1].takeMarks(&all[i])
		}
	}
}

// takeMarks makes an implied claim of a sentence, if it states something and has no citation yet.
func (s *sentence) takeMarks(from *sentence) bool {
	if !s.isEmpty() || s.isTitle() || s.block.header || s.prose == "" || !s.quoted && s.block.quote != nil && attribution().MatchString(s.text) {
		return false
	}
	s.add(from.citations)
	s.implied = true
	return true
}

// isTitle reports whether a sentence is a heading, or a bold line that stands for one.
func (s *sentence) isTitle() bool {
	return s.heading || !s.block.item && !s.block.row && !s.quoted && !passage.EndsSentence(s.text) && s.block.isAll(bold)
}

// coverParagraphs takes a block quotation and its attribution for one paragraph.
func coverParagraphs(all []sentence) {
	for i := range all {
		marked := &all[i]
		if marked.isEmpty() {
			continue
		}
		quote, attributes := marked.block.quote, isAttribution(all, i)
		if attributes {
			quote = all[i-1].block.quote
		}
		for j := i - 1; j >= 0 && all[j].isEmpty() && (all[j].block == marked.block || all[j].quoted && all[j].block.quote == quote); j-- {
			if all[j].takeMarks(marked) && attributes {
				marked.leadIn = true
			}
		}
	}
}

// An introduction is a marked sentence, and the first block of what it introduces.
type introduction struct {
	*sentence
	first *block
}

// listDepth counts a bullet or a number in plain text as a list too.
func (b *block) listDepth() int {
	if b.depth == 0 && (b.item || b.number != "") {
		return 1
	}
	return b.depth
}

// covers reports whether a block is in the list, table or block quotation that is introduced.
func (l introduction) covers(b *block) bool {
	switch depth := l.block.listDepth(); {
	case b.level > 0 || l.block.row || l.first.listDepth() < depth:
		return false
	case l.first.quote != nil && l.first.quote != l.block.quote:
		return b.quote == l.first.quote
	case l.first.listDepth() > depth:
		return b.listDepth() > depth
	}
	return l.first.row && b.row && (b == l.first || !b.header)
}

var pointsDown = lazyregexp.New(`(?i)\b(?:the following|as follows|(?:listed|shown|given|table|list) below|folgende\w*|suivante?s?|siguientes?)\b|` +
	`\b(?:these(?: \w+){1,2}|this way|like this)\.$|如下|以下`)

// introduces reports whether the last sentence of a paragraph leads into what follows.
func (s *sentence) introduces() bool {
	return strings.HasSuffix(s.text, ":") || strings.HasSuffix(s.text, "：") || !passage.EndsSentence(s.text) || pointsDown().MatchString(s.text)
}

// coverFromAbove applies the marks of lead-ins, and those of headings as far as the next heading.
func coverFromAbove(all []sentence) {
	var heading *sentence
	var open []introduction // the innermost last
	for i := range all {
		s := &all[i]
		b, marked := s.block, !s.isEmpty() && !s.implied
		for len(open) > 0 && !open[len(open)-1].covers(b) {
			open = open[:len(open)-1]
		}
		switch {
		case s.heading && marked:
			heading = s
		case s.heading:
			heading = nil
		case len(open) > 0:
			if from := open[len(open)-1].sentence; s.takeMarks(from) {
				from.leadIn = true
			}
		case heading != nil && (b.listDepth() > 0 || b.row || b.quote != nil):
			if s.takeMarks(heading) {
				heading.leadIn = true
			}
		}
		if marked && !s.heading && i+1 < len(all) && all[i+1].block != b && s.introduces() {
			open = append(open, introduction{s, all[i+1].block})
		}
	}
}
