package claims

import (
	"context"
	"regexp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/entailment"
	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/stream"
)

// mayBeOwnWords reports whether a claim may be only the writer's link between others.
func (check claimCheck) mayBeOwnWords() bool { return check.claim.Implied || check.claim.LeadIn }

// askModel judges a case as closely as the claim needs.
func (check claimCheck) askModel(ctx context.Context, c entailment.Case) (entailment.Judgement, error) {
	if check.mayBeOwnWords() {
		return entailment.Screen(ctx, check.model, c)
	}
	return entailment.Judge(ctx, check.model, c)
}

// speaker is the name that follows the last sentence of a block quotation.
var speaker = regexp.MustCompile(`([.!?。]["”»]?) ?(?:[—–―]+|--?) ?\pL.{0,100}$`)

// judgeWords compares the claim with a source by words. The words that a link points
// at belong to the sentence that has the link.
func (check claimCheck) judgeWords(pointedAt []string, source *lexical.Source) lexical.Judgement {
	if check.claim.Implied {
		pointedAt = nil
	}
	text := check.claim.Text
	if check.claim.Quoted {
		text = inQuotationMarks(speaker.ReplaceAllString(text, "$1"))
	}
	return check.lexicon.Judge(text, pointedAt, source)
}

// inQuotationMarks returns a sentence of a block quotation in marks that it does not use
// itself. One that opens with a quotation of its own is left, since the rest says who spoke.
func inQuotationMarks(text string) string {
	for _, marks := range [][2]string{{`"`, `"`}, {"“", "”"}, {"„", "“"}, {"«", "»"}, {"「", "」"}} {
		if rest, opens := strings.CutPrefix(text, marks[0]); opens && strings.Contains(rest, marks[1]) {
			return text
		}
	}
	if strings.Contains(text, "»") {
		return "「" + text + "」"
	}
	return "«" + text + "»"
}

// excuseTopic makes weak a claim that is off topic, if it may be the writer's own words.
func (check claimCheck) excuseTopic(s *stream.Support) {
	if check.mayBeOwnWords() && s.Reason == lexical.ReasonTopic {
		s.Outcome = stream.Weak
	}
}
