package index

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// What a block is worth beside sentences or the row of a table.
const (
	codeQuality       = 0.7
	fragmentQuality   = 0.6
	navigationQuality = 0.2
)

// quality rates, up to 1, how far a passage says something rather than
// points elsewhere. Tables of contents and indexes are dense in exactly the
// words that people search for, so by counts alone they would always win.
func quality(p Passage) float64 {
	if isNavigationHeading(p.Heading) {
		return navigationQuality
	}
	sum, size := 0.0, 0
	for block := range passage.Blocks(p.Text) {
		visible := passage.WithoutLinks(block.Text)
		sum += blockQuality(block, visible) * float64(len(visible))
		size += len(visible)
	}
	// BM25 favours the short, but a few words are seldom an answer.
	brevity := min(1, 0.5+float64(size)/(2*minPassage))
	return max(navigationQuality, brevity*sum/float64(max(size, 1)))
}

func blockQuality(block passage.Block, visible string) float64 {
	switch {
	case block.Kind == passage.Code:
		return codeQuality
	case isLinks(block.Text), hasDotLeaders(visible):
		return navigationQuality
	case block.Kind == passage.TableRow, passage.EndsClause(visible), strings.Contains(visible, ". ") && len(visible) > minPassage:
		return 1
	}
	return fragmentQuality
}

// isLinks reports whether Markdown is mostly links, or is a fragment that ends
// in one, as an entry of an index does.
func isLinks(markdown string) bool {
	linked := linkedLength(markdown)
	if linked == 0 {
		return false
	}
	visible := passage.WithoutLinks(markdown)
	endsInLink := strings.HasSuffix(markdown, ")") && !strings.HasSuffix(visible, ")")
	return 2*linked > len(visible) || endsInLink && len(visible) < minPassage && strings.Contains(markdown, ", [")
}

// linkedLength returns how many bytes of Markdown are the text of links.
func linkedLength(markdown string) int {
	length := 0
	for {
		before, after, found := strings.Cut(markdown, "](")
		if !found {
			return length
		}
		if open := strings.LastIndexByte(before, '['); open >= 0 {
			length += len(before) - open - 1
		}
		markdown = after
	}
}

// hasDotLeaders finds the dots that lead to a page number in printed contents.
func hasDotLeaders(text string) bool {
	return strings.Contains(text, "......") || strings.Contains(text, ". . . . .")
}

func isNavigationHeading(path string) bool {
	switch strings.ToLower(innermost(path)) {
	case "contents", "table of contents", "see also", "on this page":
		return true
	}
	return false
}

func innermost(path string) string {
	if i := strings.LastIndex(path, headingSeparator); i >= 0 {
		return path[i+len(headingSeparator):]
	}
	return path
}
