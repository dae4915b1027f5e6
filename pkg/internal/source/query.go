package source

import (
	"strconv"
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
	scholarlyPhrases = []string{
		"arxiv", "preprint", "preprints", "papers", "paper on", "paper about", "research paper",
		"peer reviewed", "literature review", "survey of", "et al", "theorem", "state of the art",
	}
	encyclopedicPhrases = []string{
		"wikipedia", "what is", "what are", "who is", "who was", "who were", "when was", "when did",
		"history of", "definition of", "meaning of", "biography", "overview of",
	}
)

func (q Query) mentions(phrases ...string) bool { return question.Mentions(q.Text, phrases...) }

func (q Query) isTimely() bool { return question.IsTimely(q.Text) }

// dated returns the text for a web search. A year that the user wrote stays,
// since it may be the very point of the query.
func (q Query) dated() string {
	if year := strconv.Itoa(q.Now.Year()); q.isTimely() && !q.mentions(year) {
		return q.Text + " " + year
	}
	return q.Text
}
