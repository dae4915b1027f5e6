package apianswer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// A sentence is also a heading, or the part of a sentence that is on one line.
type sentence struct {
	span    // its end is where its marks go
	heading bool
}

var (
	// Markup that would hide the end of a sentence, or pass for the start of one.
	markup = lazyregexp.New(`\((?:\[[^\[\]\n]*\]\((?:[^()\s]|\([^()\s]*\))*\)[,; ]*)+\)|\[[\d, -]+\]|[*_|\x00]|(?m)^[ \t>]*(?:[-+]|\d+[.)]) `)
	// Markup that no mark may be put into.
	unbreakable = lazyregexp.New("`[^`\n]+`" + `|\[[^\[\]\n]*\]\((?:[^()\s]|\([^()\s]*\))*\)|<?https?://[^\s\x00]*[\w/>]`)
	// It matches always, and holds nothing where the emphasis opens the next sentence.
	closingEmphasis = lazyregexp.New(`\A(?:([*_]+)(?:[^*_\pL\d]|\z))?`)
	headingLine     = lazyregexp.New(`^ {0,3}#{1,6} `)
)

// proseOf returns text of the same length, with nothing that misleads the splitting of sentences.
func proseOf(text string) string {
	text = markup().ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) })
	return unbreakable().ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat("X", len(s)) })
}

// sentencesOf splits the prose of a text, and leaves out its blocks of code.
func sentencesOf(text, prose string) (all []sentence) {
	var code textfile.CodeBlocks
	next := 0
	for line := range strings.Lines(text) {
		end := next
		if next += len(line); code.InCode(strings.TrimRight(line, "\r\n")) {
			continue
		}
		for _, piece := range passage.Sentences(strings.TrimSpace(prose[end:next])) {
			start := end + strings.Index(prose[end:next], piece)
			if end = start + len(piece); hasWords(piece) {
				emphasis := len(closingEmphasis().FindStringSubmatch(text[end:next])[1])
				all = append(all, sentence{span{start, end + emphasis}, headingLine().MatchString(line)})
			}
		}
	}
	return all
}

// citedBy returns the sentences whose words a span touches. A span with no
// words, such as a link in brackets, is for the sentence that it follows.
func citedBy(at span, all []sentence, prose string) (cited []sentence) {
	next, _ := slices.BinarySearchFunc(all, at.start, func(s sentence, offset int) int { return s.start - offset })
	before := max(next-1, 0)
	for _, s := range all[before:] {
		if s.start >= at.end {
			break
		}
		if start, end := max(s.start, at.start), min(s.end, at.end); start < end && hasWords(prose[start:end]) {
			cited = append(cited, s)
		}
	}
	if body := slices.DeleteFunc(slices.Clone(cited), func(s sentence) bool { return s.heading }); len(body) > 0 {
		return body
	} else if cited == nil && len(all) > 0 {
		return all[before : before+1]
	}
	return cited
}

func hasWords(text string) bool { return strings.ContainsFunc(text, isLetterOrDigit) }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
