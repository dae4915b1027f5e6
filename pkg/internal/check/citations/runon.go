package citations

import (
	"slices"
	"strconv"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

var (
	runOnLabel = lazyregexp.New(`(?:^|\s)\[(\d{1,3})\]:? `)
	runOnTitle = lazyregexp.New(`(?i)^\s*(?:(?:citations|sources|references):?)?\s*$`)
)

// splitRunOn parts references that a converter ran into one paragraph:
// "Citations: [1] URL [2] URL".
func splitRunOn(blocks []*block) (split []*block) {
	for _, b := range blocks {
		start, next := 0, 0
		for _, m := range runOnLabel().FindAllSubmatchIndex(b.bytes, -1) {
			number, _ := strconv.Atoi(string(b.bytes[m[2]:m[3]])) // at most three digits
			if next == 0 && (b.row || !runOnTitle().Match(b.bytes[:m[0]])) || next > 0 && number != next {
				break
			}
			if piece := b.slice(start, m[0]); m[0] > start && (next == 0 || len(piece.trimmed()) > len("[999] [999]")) {
				split, start = append(split, piece), m[0]
			}
			next = number + 1
		}
		if start > 0 {
			b = b.slice(start, len(b.bytes))
		}
		split = append(split, b)
	}
	return split
}

func (b *block) slice(start, end int) *block {
	part := text{bytes: slices.Clone(b.bytes[start:end]), styles: slices.Clone(b.styles[start:end]), starts: []lineStart{{0, b.lineAt(start)}}}
	for _, l := range b.links {
		if l.start >= start && l.end <= end {
			part.links = append(part.links, link{span{l.start - start, l.end - start}, l.dest})
		}
	}
	return &block{text: part}
}
