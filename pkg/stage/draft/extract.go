package draft

import (
	"github.com/citekit/citekit/pkg/internal/drafting"
	"github.com/citekit/citekit/pkg/internal/passage"
	"github.com/citekit/citekit/pkg/internal/terms"
)

const quotesOfPart = 5

// extract writes a report of the sources' own sentences.
func extract(m *material) (drafting.Report, error) {
	r := drafting.Report{Question: m.question, Method: "Quoted from the sources on " + m.now.UTC().Format("2006-01-02") + ", with no model."}
	for _, p := range m.parts {
		section, wanted := drafting.Section{Heading: p.query}, terms.Distinctive(p.query)
		for _, f := range p.passages {
			switch {
			case !wanted.AtLeast((len(wanted.Stems)+1)/2, f.Title, f.Heading, f.Snippet):
				f.fate = "off-topic"
			case len(section.Paragraphs) == quotesOfPart:
				f.fate = "outranked"
			default:
				best := drafting.Sentence{Text: passage.Best(f.Snippet, wanted), IDs: []string{f.ID}}
				section.Paragraphs = append(section.Paragraphs, drafting.Paragraph{Quoted: true, Sentences: []drafting.Sentence{best}})
			}
		}
		if len(section.Paragraphs) == 0 {
			r.Gaps = append(r.Gaps, "Answer not found: "+p.query)
		} else {
			r.Sections = append(r.Sections, section)
		}
	}
	r.Sources = m.sourcesOf(r.Sections)
	return r, nil
}
