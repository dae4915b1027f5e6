package table

import (
	"strings"
	"unicode/utf16"
)

// The markers by which a reviewer accepts a weakness, as [name: reason].
const (
	SingleWitness  = "single-witness"
	RenderReviewed = "render-reviewed"
)

// Remark is such a marker.
type Remark struct {
	Present bool
	Text    string
}

// FindRemark returns the first marker with a name in a cell.
func FindRemark(cell, name string) Remark {
	for _, match := range remarkPattern().FindAllStringSubmatch(cell, -1) {
		if strings.EqualFold(match[1], name) {
			return Remark{true, strings.TrimSpace(strings.TrimSuffix(match[0][len(name)+2:len(match[0])-1], `\`))}
		}
	}
	return Remark{}
}

// WithoutRemarks returns a cell with a space in place of each such marker.
func WithoutRemarks(cell string) string { return remarkPattern().ReplaceAllString(cell, " ") }

// IsReasoned reports whether the marker says enough to count.
func (r Remark) IsReasoned() bool { return len(utf16.Encode([]rune(r.Text))) >= 30 }
