package source

import (
	"strconv"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/text/question"
)

// Query is one search.
type Query struct {
	Text  string // as it was asked
	Limit int
	// Now is when it is asked.
	Now time.Time
	// Private keeps it from every service.
	Private bool
}

// The phrases that say what kind of answer a query wants.
var (
	ScholarlyPhrases = []string{
		"arxiv", "preprint", "preprints", "papers", "paper on", "paper about", "research paper",
		"peer reviewed", "literature review", "survey of", "et al", "theorem", "state of the art",
	}
	EncyclopedicPhrases = []string{
		"wikipedia", "what is", "what are", "who is", "who was", "who were", "when was", "when did",
		"history of", "definition of", "meaning of", "biography", "overview of",
	}
)

// Mentions reports whether the query has one of the phrases.
func (q Query) Mentions(phrases ...string) bool { return question.Mentions(q.Text, phrases...) }

// IsTimely reports whether the query asks for recent results.
func (q Query) IsTimely() bool { return question.IsTimely(q.Text) }

// WithYear returns the text for a web search, adding the current year to a timely
// query. A year that the user wrote stays, since it may be the point of the query.
func (q Query) WithYear() string {
	if year := strconv.Itoa(q.Now.Year()); q.IsTimely() && !q.Mentions(year) {
		return q.Text + " " + year
	}
	return q.Text
}

// CutSites takes the hosts of "site:" words out of a query.
func CutSites(query string) (rest string, hosts []string) {
	var words []string
	for word := range strings.FieldsSeq(query) {
		if site, ok := strings.CutPrefix(word, "site:"); ok && site != "" {
			host, _, _ := strings.Cut(site, "/")
			hosts = append(hosts, host)
		} else {
			words = append(words, word)
		}
	}
	return strings.Join(words, " "), hosts
}
