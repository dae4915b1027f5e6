package compose

import (
	"context"
	"fmt"
	"slices"

	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

// Repair is what came of the one round of repair.
type Repair string

// The outcomes of a repair. A draft that needed none has "".
const (
	Accepted     Repair = "accepted"
	NoFewer      Repair = "refused, as the unsupported claims did not shrink"
	LostGrounded Repair = "refused, as it lost a grounded claim"
	LostMarker   Repair = "refused, as a flagged sentence only lost its marker"
	NotTried     Repair = "not tried"
	Unanswered   Repair = "not answered"
)

// repair asks the model to mend the flagged sentences, and takes all of its
// answer or none. A server that fails now does not cost the draft.
func (a Author) repair(ctx context.Context, d *Draft, passages []Passage) error {
	if err := a.addHints(d); err != nil {
		return err
	}
	prompt, fits := a.repairPrompt(d)
	if !fits {
		d.Repair = NotTried
		return nil
	}
	reply, err := a.Server.Chat(ctx, prompt)
	if err != nil {
		d.Repair, d.RepairErr = Unanswered, err
		return ctx.Err()
	}
	mended := withoutRepeats(apply(parse(reply).statements, d))
	if err := a.judge(mended, passages); err != nil {
		return err
	}
	if d.Repair = repairOutcome(d.Sentences, mended); d.Repair == Accepted {
		d.Sentences = mended
	}
	return nil
}

// addHints finds the passage that a flagged sentence should have cited. A small
// model often copies well and then gives the wrong number.
func (a Author) addHints(d *Draft) error {
	var claims []*stream.Claim
	var asked []*Sentence
	var numbers []int
	for i, s := range d.Sentences {
		said := terms.Distinctive(s.Text)
		held := func(p Passage) int { return said.In(p.Text).Count() }
		nearest := slices.MaxFunc(d.Shown, func(x, y Passage) int { return held(x) - held(y) })
		if !s.IsGrounded() {
			claims, asked = append(claims, &stream.Claim{Text: s.Text, URLs: []string{nearest.Hit.URL}}), append(asked, &d.Sentences[i])
			numbers = append(numbers, 1+slices.IndexFunc(d.Shown, func(p Passage) bool { return held(p) == held(nearest) }))
		}
	}
	judged, err := a.Judge(claims)
	for i, j := range judged {
		if j.Outcome == stream.Grounded {
			asked[i].hint = fmt.Sprintf("keep the text, and give its source as %d", numbers[i])
		}
	}
	return err
}

// apply returns the draft with each statement in the place that it names. A
// reply that names no places is a whole new draft.
func apply(statements []statement, d *Draft) []Sentence {
	replacements := map[int][]Sentence{}
	for _, s := range statements {
		sentences, _ := s.sentences(d.Shown)
		replacements[s.replaces] = append(replacements[s.replaces], sentences...)
	}
	if whole, unplaced := replacements[0]; unplaced && len(replacements) == 1 {
		return whole
	}
	var mended []Sentence
	for i, old := range d.Sentences {
		sentences, replaced := replacements[i+1]
		if !replaced {
			sentences = []Sentence{old}
		}
		for _, s := range sentences {
			s.replacesFlagged = !old.IsGrounded()
			mended = append(mended, s)
		}
	}
	return mended
}

// repairOutcome decides whether a repair is taken.
func repairOutcome(before, after []Sentence) Repair {
	for _, old := range before {
		kept := func(s Sentence) bool { return s.IsGrounded() && normalizedText(s.Text) == normalizedText(old.Text) }
		if old.IsGrounded() && !slices.ContainsFunc(after, kept) {
			return LostGrounded
		}
		stripped := func(s Sentence) bool {
			return len(s.Cites) == 0 && isSimilar(s.Text, old.Text) &&
				!slices.ContainsFunc(before, func(b Sentence) bool { return len(b.Cites) == 0 && b.Text == s.Text })
		}
		if !old.IsGrounded() && len(old.Cites) > 0 && slices.ContainsFunc(after, stripped) {
			return LostMarker
		}
	}
	isNewFault := func(s Sentence) bool {
		return !s.IsGrounded() && !s.replacesFlagged &&
			!slices.ContainsFunc(before, func(old Sentence) bool { return !old.IsGrounded() && isSimilar(s.Text, old.Text) })
	}
	if len(after) == 0 || TallyOf(after).Flagged() >= TallyOf(before).Flagged() || slices.ContainsFunc(after, isNewFault) {
		return NoFewer
	}
	return Accepted
}
