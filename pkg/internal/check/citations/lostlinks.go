package citations

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// CheckLinks returns a [*failure.Error] if the report is an export that lost its
// links. Nearly every claim would fail for that one cause.
func (r Report) CheckLinks(name string) error {
	const (
		placeholdersPerLink = 10 // an export keeps the few URLs that its text spells out
		fewestNumbers       = 3  // fewer may be a writer's slip
	)
	var placeholders, numbers []string
	linked := 0
	for _, c := range r.Claims {
		linked += min(len(c.URLs), 1)
		for _, marker := range c.Markers {
			if isPlaceholder(marker) {
				placeholders = append(placeholders, marker)
			} else if bracketed().MatchString(marker) {
				numbers = append(numbers, marker)
			}
		}
	}
	switch {
	case len(placeholders) > placeholdersPerLink*linked:
		return lostLinks(name, "its citations are placeholders, such as "+strings.Map(withoutDelimiters, placeholders[0]))
	case linked == 0 && !r.HasReferences && len(distinct(numbers)) >= fewestNumbers:
		return lostLinks(name, "it has marks such as "+numbers[0]+", and no list of references")
	}
	return nil
}

// isPlaceholder tells what an assistant left behind from a paper's citation key.
func isPlaceholder(marker string) bool {
	return assistantMark().MatchString(marker) && !strings.ContainsAny(marker, `@\`)
}

// withoutDelimiters drops the private characters that ChatGPT puts around a placeholder.
func withoutDelimiters(r rune) rune {
	if '\ue200' <= r && r <= '\ue206' {
		return -1
	}
	return r
}

func lostLinks(name, evidence string) error {
	return failure.New("lost-links", "%s is an export that lost its links: %s", name, evidence).
		WithRemedy("copy the answer with the assistant's Copy button, or export it as DOCX or PDF with its sources, and audit that")
}
