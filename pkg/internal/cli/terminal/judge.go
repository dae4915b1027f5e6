package terminal

import (
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/stream"
)

// WordsNotice opens an audit that had no entailment model.
const WordsNotice = "judged by words alone, with no entailment model: a claim is grounded only if its source states it in the same words and order"

// PrintWordsNotice prints [WordsNotice], once.
func (p *Printer) PrintWordsNotice() {
	if !p.noticed {
		p.noticed = true
		p.Labelled(Label(Yellow, "note"), Plain.Of("%s", WordsNotice))
		p.Line()
	}
}

func (p *Printer) support(s stream.Support) {
	if s.Judge == stream.JudgeWords {
		p.PrintWordsNotice()
	}
	p.Item(SupportItem(s))
}

// judgeSummary names the model that judged an audit. The name keeps only characters
// that no format has to escape.
func judgeSummary(judge string) []string {
	if judge == "" || judge == stream.JudgeWords {
		return nil
	}
	return []string{"judged by the model " + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("./-", r) {
			return r
		}
		return '-'
	}, judge)}
}
