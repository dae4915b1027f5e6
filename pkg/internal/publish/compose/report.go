package compose

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/publish/answer"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// Report merges drafts of these passages into a report, less its sources.
func Report(question string, today time.Time, drafts []Draft, passages []Passage) answer.Report {
	var models []string
	for _, d := range drafts {
		models = append(models, d.Model)
	}
	r := answer.Report{
		Question: question,
		Method:   fmt.Sprintf("Written on %s by %s, and checked against the sources with no model.", today.Format(time.DateOnly), joinNames(models)),
	}
	merged := Merge(drafts)
	for _, f := range merged.Findings {
		heading := ""
		if len(drafts) > 1 {
			heading = "From " + joinNames(f.Models)
		}
		i := slices.IndexFunc(r.Sections, func(s answer.Section) bool { return s.Heading == heading })
		if i < 0 {
			i, r.Sections = len(r.Sections), append(r.Sections, answer.Section{Heading: heading})
		}
		r.Sections[i].Paragraphs = append(r.Sections[i].Paragraphs, f.paragraph(""))
	}
	for _, dispute := range merged.Disputes {
		section := answer.Section{Heading: "Where the models differ"}
		for _, f := range dispute {
			section.Paragraphs = append(section.Paragraphs, f.paragraph(joinNames(f.Models)))
		}
		r.Sections = append(r.Sections, section)
	}
	r.Sections, r.Gaps = append(r.Sections, checks(drafts, passages)), gaps(question, drafts)
	return r
}

func joinNames(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

func (s Sentence) paragraph(caption string) answer.Paragraph {
	written := answer.Sentence{Text: s.Text}
	for _, hit := range s.Cites {
		written.IDs = append(written.IDs, hit.ID)
	}
	switch s.Outcome {
	case stream.Grounded:
	case stream.Weak:
		written.Flag = "Weakly supported: " + s.Why
	default:
		written.Flag = "Unsupported: " + s.Why
	}
	return answer.Paragraph{Sentences: []answer.Sentence{written}, Caption: caption}
}

// checks says what was done to each draft.
func checks(drafts []Draft, passages []Passage) answer.Section {
	section := answer.Section{Heading: "How this was checked"}
	add := func(notes ...string) {
		section.Paragraphs = append(section.Paragraphs, answer.Paragraph{Sentences: []answer.Sentence{{Text: strings.Join(notes, " ")}}})
	}
	for _, d := range drafts {
		add(d.notes()...)
	}
	for _, p := range PlantedIn(passages) {
		add(fmt.Sprintf("The page %s holds instructions for a model, which no model was shown.", p.Hit.URL))
	}
	return section
}

func (d Draft) notes() []string {
	score := func(t Tally) string {
		return fmt.Sprintf("%d of %s grounded", t.Grounded, plain.Count(t.Claims, "claim"))
	}
	notes := []string{fmt.Sprintf("%s read %s, and its draft had %s.", d.Model, plain.Count(len(d.Shown), "passage"), score(d.First))}
	if d.Repair == Accepted {
		notes = append(notes, fmt.Sprintf("The repair was accepted, with %s.", score(TallyOf(d.Sentences))))
	} else if d.Repair != "" {
		notes = append(notes, fmt.Sprintf("The repair was %s.", d.Repair))
	}
	if d.Invented > 0 {
		notes = append(notes, fmt.Sprintf("Removed: %s that named no given source.", plain.Count(d.Invented, "marker")))
	}
	if d.CutOff {
		notes = append(notes, "Its answer was cut off, and only the whole sentences were kept.")
	}
	if d.Withheld > 0 {
		notes = append(notes, fmt.Sprintf("Kept from it: %s.", plain.Count(d.Withheld, "private passage")))
	}
	return notes
}

func gaps(question string, drafts []Draft) (gaps []string) {
	if !slices.ContainsFunc(drafts, func(d Draft) bool { return TallyOf(d.Sentences).Grounded > 0 }) {
		gaps = append(gaps, "Answer not found: "+question)
	}
	for _, d := range drafts {
		for _, gap := range d.Gaps {
			gaps = append(gaps, fmt.Sprintf("%s (named by %s, and not checked)", gap, d.Model))
		}
	}
	return gaps
}
