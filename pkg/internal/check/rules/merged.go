package rules

import "github.com/citekit/citekit/pkg/internal/corpus/capture"

// areMergedTwins reports whether two branches each captured the same text of a
// page, which has then not changed.
func (s *subject) areMergedTwins(a, b *evidence) bool {
	if a.fetch == nil || b.fetch == nil || !a.fetch.IsCarried() && !b.fetch.IsCarried() {
		return false
	}
	text := capture.Parse(s.textOf(a.fetch.Raw)).Body
	return text != "" && text == capture.Parse(s.textOf(b.fetch.Raw)).Body
}
