package citations

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/stream"
)

var (
	// Numbers that count the parts of a report, or are part of a name.
	numbering = lazyregexp.New(`(?i)\b(?:table|figure|fig\.|section|chapter|appendix|part|step|phase|stage|option|item|page|question|` +
		`equation|level|tier|version|no\.|tabelle|abbildung|tableau|tabla|figura)s? \d+(?:\.\d+)*(?:(?: and | to |[–-])\d+(?:\.\d+)*)?\b|` +
		`[§#图表第] ?\d+(?:\.\d+)*|^\d{1,2}(?:\.\d{1,2})*(?:[.)] |[、）]| ?\|)|(?:^|[ (（])\d{1,2}[)）]|` +
		`\b[a-z]+-?\d[\w.]*|\b[2-6][dg]\b|\b\d+(?:st|nd|rd|th)\b`)
	sectionNumber = lazyregexp.New(`^\d{1,2}(?:\.\d{1,2})+ \p{Lu}`)
	date          = lazyregexp.New(`(?i)\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d:\d\d[\d:]*Z?)?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d{4} ?年(?: ?\d\d? ?月)?(?: ?\d\d? ?日)?|` +
		`(?:\d\d?\.? )?\b(?:` + strings.Join(strings.Fields(months), "|") + `)\b\.?(?: \d\d?\b,?)?(?: \d{4})?|\b(?:19|20)\d\d\b`)
	// Words that make a date the report's own.
	dateline = lazyregexp.New(`(?i)^(?:(?:last|report|first) )?(?:date[d:]|updated|revised|modified|reviewed|published|prepared|written|generated|created|` +
		`compiled|drafted|draft|accessed|retrieved|copyright|©|by |authors?:|stand:|datum|日期|更新)|` +
		`\bthis (?:report|document|paper|review|analysis|memo|brief|note|draft|summary)\b|本报告|本文`)
	figure = lazyregexp.New(`(?i)\d|\b(?:eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|` +
		`hundred|thousand|million|billion|trillion|percent|per cent)\b|百分之`)
	quotation = lazyregexp.New(`(?:^|[^\pL\d])["‘](?:[^\s"’]+ ){2,}[^\s"’]+["”’]|[“„«] ?(?:[^\s"“”»]+ ){2,}[^"“”»]*["“”»]|[“「"][\p{Han}\p{Hiragana}\p{Katakana}，、。]{10,}[”」"]`)
)

// findUncited returns the sentences that need a citation and have none. It passes over
// the section "Not covered", in which citekit's own reports say what has no source.
func findUncited(all []sentence) (uncited []stream.Sentence) {
	inGaps := false
	for i, s := range all {
		if s.heading {
			inGaps = s.text == "Not covered"
		}
		if !inGaps && s.isEmpty() && !isAttribution(all, i) && s.needsCitation() {
			uncited = append(uncited, stream.Sentence{Text: s.text, Line: s.line})
		}
	}
	return uncited
}

// needsCitation reports whether a sentence gives a figure, or a quotation of three words or more.
func (s *sentence) needsCitation() bool {
	if s.isTitle() || s.block.header {
		return false
	} else if s.quoted || quotation().MatchString(s.prose) {
		return true
	}
	isFragment := !passage.EndsSentence(s.text) && !s.block.item && !s.block.row
	if isFragment && sectionNumber().MatchString(s.prose) {
		return false
	}
	words := numbering().ReplaceAllString(s.prose, " ")
	if undated := date().ReplaceAllString(words, " "); isFragment || dateline().MatchString(s.prose) || !strings.ContainsFunc(undated, isLetterOrDigit) {
		words = undated
	}
	return figure().MatchString(words)
}
