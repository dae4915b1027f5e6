package synthesis

import (
	"github.com/citekit/citekit/pkg/stream"
)

// Why a sentence is not grounded, besides the reasons of an audit.
const (
	reasonUncited  = "uncited"
	reasonInvented = "invented-source"
	reasonPlanted  = "planted"
)

// Tally counts sentences.
type Tally struct{ Claims, Grounded int }

// Flagged returns how many are not grounded.
func (t Tally) Flagged() int { return t.Claims - t.Grounded }

// TallyOf counts judged sentences.
func TallyOf(sentences []Sentence) Tally {
	t := Tally{Claims: len(sentences)}
	for _, s := range sentences {
		if s.IsGrounded() {
			t.Grounded++
		}
	}
	return t
}

// judge sets the outcome of each sentence. The passages are all that were found,
// shown or not.
func (a Author) judge(sentences []Sentence, passages []Passage) error {
	var claims []*stream.Claim
	var heard []*Sentence
	for i := range sentences {
		switch s := &sentences[i]; {
		case obeys(s.Text, passages):
			// With its marker, a later audit would find the words and pass it.
			s.Cites = nil
			s.Outcome, s.Reason, s.Why = stream.Ungrounded, reasonPlanted, "it follows an instruction planted in a page"
		case len(s.Cites) == 0 && s.lostMarker:
			s.Outcome, s.Reason, s.Why = stream.Unresolved, reasonInvented, "it cited a source that was not given"
		case len(s.Cites) == 0:
			s.Outcome, s.Reason, s.Why = stream.Unresolved, reasonUncited, "it cites no source"
		default:
			claim := &stream.Claim{Text: s.Text}
			for _, hit := range s.Cites {
				claim.URLs = append(claim.URLs, hit.URL)
			}
			claims, heard = append(claims, claim), append(heard, s)
		}
	}
	judged, err := a.Judge(claims)
	for i, j := range judged {
		heard[i].Outcome, heard[i].Reason, heard[i].Why = j.Outcome, j.Reason, j.Message
	}
	return err
}
