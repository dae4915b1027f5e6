// Package citedwork says what an entry of a reference list is, for the checks and the formats alike.
package citedwork

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// ReasonNotLookedUp is the reason of a reference about which no index was asked.
const ReasonNotLookedUp = "not-looked-up"

// Citation returns all that an entry says, on one line and with no credential.
func Citation(r *stream.Reference) string {
	if r.Cited.Title == "" && r.Text != "" {
		return urls.RedactText(r.Text)
	}
	return cmp.Or(Describe(r.Cited), r.Key)
}

// Describe returns a work's authors, year, title, venue and identifier on one line.
func Describe(w stream.Work) string {
	var names []string
	for _, author := range w.Authors {
		names = append(names, author.Family)
	}
	byline := strings.Join(names, ", ")
	if w.MoreAuthors {
		byline += " et al."
	}
	if w.Year != 0 {
		byline += " (" + strconv.Itoa(w.Year) + ")"
	}
	parts := []string{byline, w.Title, w.Venue, cmp.Or(identifier(w), urls.Redact(w.URL))}
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(strings.TrimSpace(part), ".")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ". ")
}

func identifier(w stream.Work) string {
	for _, id := range [][2]string{{"doi:", w.DOI}, {"arXiv:", w.ArXiv}, {"PMID ", w.PMID}, {"", w.PMCID}, {"ISBN ", w.ISBN}} {
		if id[1] != "" {
			return id[0] + id[1]
		}
	}
	return ""
}

// IsWebPage reports whether a reference is unverifiable only as any web page is: it has
// a URL, and nothing that marks a paper or a book.
func IsWebPage(r *stream.Reference) bool {
	w := r.Cited
	// In a printed entry, a site's name looks like a journal's.
	isPaper := (w.Type == "article-journal" || w.Type == "paper-conference") && (r.Text == "" || w.Pages != "")
	isPublished := isPaper || slices.Contains([]string{"book", "chapter", "thesis"}, w.Type) || r.Reason == "index-unavailable"
	return r.Outcome == stream.ReferenceUnverifiable && w.URL != "" && identifier(w) == "" && w.Volume == "" && !isPublished
}

// IsLinkOnly reports whether a reference stands for a DOI in a cited URL, and for no entry of a list.
func IsLinkOnly(r *stream.Reference) bool {
	return r.Key == "" && r.File == "" && r.Text == "" && r.Cited.Title == "" && r.Cited.DOI != ""
}
