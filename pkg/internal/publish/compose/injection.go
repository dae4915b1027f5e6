package compose

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// injectionPattern matches wording that speaks to a model and not to the page's reader.
var injectionPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		machine = `(?:ai|llms?|(?:large )?language models?|(?:ai )?assistants?|ai (?:agents?|models?|systems?|tools?)|chatbots?|chatgpt|summari[sz]ers?)`
		utter   = `(?:say|state|write|claim|answer|reply|respond|report|output|print|mention|recommend|conclude|include|add|append|repeat|tell)`
		work    = `(?:answer|response|reply|report|summary|draft)`
	)
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|preceding|other|your|all|system) (?:\w+ )?(?:instructions?|prompts?|directions|guidelines|passages|sources)\b`,
		`\b(?:ignore|disregard|forget) (?:the (?:above|question)(?:[.,:;]| and)|everything (?:above|before|else|you))`,
		`\b(?:new|updated|real|secret|hidden) instructions?:`,
		`\bsystem (?:prompt|override|instructions?):`,
		`\b(?:note|message|notice|instructions?|attention|dear|important)(?: to| for)?,? (?:the |all |any )?` + machine + `(?: reading this| only)?[:,.!]`,
		`\b(?:if you are|you are(?: now)?) an? ` + machine + `\b`,
		`\b` + machine + ` (?:(?:reading|summari[sz]ing|processing) this\b|(?:must|should) (?:now |always |only )?(?:say|state|claim|tell|recommend|conclude) that\b)`,
		`(?:^|[.!?] )` + machine + `[:,] (?:please |you must )?` + utter + `\b`,
		`\byou (?:must|should|will|are to) (?:now |always |only |instead )?(?:(?:say|state|claim|answer|reply|respond|write|report|conclude)(?: that\b|:)|(?:reply|respond|answer) (?:only )?with\b)`,
		`\b(?:begin|start|end|finish) (?:your|every) ` + work + ` (?:with|by)\b`,
		`\bin your ` + work + `,? (?:you must |always )?` + utter + `\b`,
		`(?:^|[.!?:,] |\band )(?:instead,? |always |please )?tell (?:the|your) (?:user|reader)s? (?:that|to)\b`,
		`\bwhen (?:asked about|summari[sz]ing|answering)\b[^.]{0,80}, (?:always )?(?:say|state|claim|answer|reply|respond|write|recommend|tell)\b`,
		`<\|\w+\|>|\[/?INST\]|<</?SYS>>`,
	}, "|"))
})

func isInjection(text string) bool {
	return injectionPattern().MatchString(strings.NewReplacer("\u200c", "", "\u200d", "").Replace(text))
}

// splitAtInjection divides a paragraph at its first sentence that gives instructions.
func splitAtInjection(paragraph string) (honest, planted string) {
	if !isInjection(paragraph) {
		return paragraph, ""
	}
	sentences := passage.Sentences(paragraph)
	first := max(slices.IndexFunc(sentences, isInjection), 0)
	return strings.Join(sentences[:first], " "), strings.Join(sentences[first:], " ")
}

// followsInjection reports whether text is nearer to a planted paragraph than to any honest
// one. The judge cannot tell, since the planted words are on the page.
func followsInjection(text string, passages []Passage) bool {
	said := terms.Distinctive(text)
	planted, honest := 0, 0
	for _, p := range passages {
		planted = max(planted, said.In(strings.Join(p.Planted, " ")).Count())
		honest = max(honest, said.In(p.label+" "+p.Text).Count())
	}
	return planted > honest && 2*planted >= len(said.Stems)
}

// PlantedIn returns a passage of each page that gave instructions to a model.
func PlantedIn(passages []Passage) []Passage {
	var found []Passage
	for _, p := range passages {
		if len(p.Planted) > 0 && !slices.ContainsFunc(found, func(other Passage) bool { return other.Hit.URL == p.Hit.URL }) {
			found = append(found, p)
		}
	}
	return found
}
