package index

import (
	"math"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

const (
	phraseBonus    = 0.4  // for a passage with all of the query's terms in their order
	proximityBonus = 0.5  // for one with all of them within a few words
	subjectBonus   = 0.6  // for the passage that a heading or a term equal to the query opens
	headingBonus   = 0.5  // for any passage under such a heading
	firstBonus     = 0.25 // for one that opens its section, unless it defines a term
)

// textScore is the factor of a passage's score that only its text can tell. It
// also returns the proximity, which is a part of that.
func textScore(p Passage, q *query) (factor, near float64) {
	text := termsIn(passage.WithoutLinks(p.Text), q)
	near = proximity(text, q)
	factor = 1 + phraseBonus*phraseMatch(append(termsIn(p.Heading, q), text...), q) + proximityBonus*near +
		subjectBonus*subjectMatch(p.subject(), q.Set) + headingBonus*headingMatch(p.Heading, q)
	if p.first && p.label == "" {
		factor *= 1 + firstBonus
	}
	return factor, near
}

// termsIn returns which term of the query each word is, passing over common words.
func termsIn(text string, q *query) (words []terms.Found) {
	if len(q.Stems) < 2 {
		return nil // one term has no neighbours
	}
	for word := range terms.Words(text) {
		if !terms.IsCommon(word) {
			words = append(words, q.In(word))
		}
	}
	return words
}

// phraseMatch returns the share of the query's neighbouring terms that are
// neighbours in a passage too. It is what tells "statement timeout" from a
// paragraph that has both words.
func phraseMatch(words []terms.Found, q *query) float64 {
	var previous, paired terms.Found
	for _, found := range words {
		paired |= found & (previous << 1)
		previous = found
	}
	return float64(paired.Count()) / float64(max(len(q.Stems)-1, 1))
}

// proximity returns the greatest share of the query that a few words in a row hold.
func proximity(words []terms.Found, q *query) (best float64) {
	const few = 10
	for i, found := range words {
		if found != 0 {
			for _, next := range words[i:min(i+few, len(words))] {
				found |= next
			}
			best = max(best, q.share(found))
		}
	}
	return best
}

// subjectMatch returns how far a subject and a query are the same words, from 0 to 1.
// It puts a definition ahead of the passages that refer to it.
func subjectMatch(subject string, query terms.Set) float64 {
	words := namingWords(subject)
	shared := query.In(subject).Count()
	return float64(shared) / float64(max(words, shared)+len(query.Stems)-shared)
}

// headingMatch rates the heading above a passage that the query comes nearest to
// spelling out. Unlike focus, it does not mind what else the query says.
func headingMatch(path string, q *query) (best float64) {
	for heading := range strings.SplitSeq(path, headingSeparator) {
		found := q.In(heading)
		best = max(best, float64(found.Count())/float64(max(namingWords(heading), found.Count(), 1))*math.Sqrt(q.share(found)))
	}
	return best
}

// namingWords counts the words of a heading, less common ones and a section's number.
func namingWords(heading string) (words int) {
	for word := range terms.Words(heading) {
		if !terms.IsCommon(word) && strings.Trim(word, "0123456789") != "" {
			words++
		}
	}
	return words
}
