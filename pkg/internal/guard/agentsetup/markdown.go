package agentsetup

import (
	"regexp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/recipes"
)

// The section is known by these lines, so they never change.
const (
	sectionBegin = "<!-- citekit:begin -->"
	sectionEnd   = "<!-- citekit:end -->"
)

var section = Part{
	Name: "section", Title: "citekit's section", File: Instructions,
	isIn: func(text string) (bool, *textfile.Problem) { return strings.Contains(text, sectionBegin), nil },
	addTo: func(text string) string {
		return text + withEndingsOf(text, gapAfter(text)+sectionBegin+"\n"+recipes.AgentSection+sectionEnd+"\n")
	},
	faults: func(text string, _ Machine) []Fault {
		_, rest, _ := strings.Cut(text, sectionBegin)
		if body, _, _ := strings.Cut(rest, sectionEnd); isBlank(body) {
			return []Fault{warning("section-empty", "citekit's section says nothing; delete its two comments, and cite init --agent writes it again")}
		}
		return nil
	},
}

// gapAfter returns what leaves a blank line between text and what follows it.
func gapAfter(text string) string {
	switch {
	case text == "":
		return ""
	case strings.HasSuffix(text, "\n"):
		return "\n"
	}
	return "\n\n"
}

var frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\r?\n(.*?\n)?---`)

var skill = Part{
	Name: "skill", Title: "the skill", File: Skill,
	isIn:  func(text string) (bool, *textfile.Problem) { return text != "", nil },
	addTo: func(string) string { return recipes.AgentSkill },
	faults: func(text string, _ Machine) []Fault {
		if !strings.Contains(frontMatter.FindString(text), "\ndescription:") {
			return []Fault{warning("skill-undescribed", "the skill has no description in its front matter, so an agent cannot tell when to use it")}
		}
		return nil
	},
}
