package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/publish/answer"
	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// gapsOf says what of a subquestion its quotations leave out.
func gapsOf(p *subquestion, n *weightedTerms, quoted []*quotation) (gaps []string) {
	unknown := ""
	if words := n.wordsOf(n.unknown); len(words) > 0 && len(p.passages) > 0 {
		unknown = "None of the closest pages mentions " + quotedList(words) + "."
	}
	switch {
	case len(quoted) == 0 && p.interrupted:
		return []string{"The search for “" + p.query + "” was interrupted."}
	case len(quoted) == 0:
		return []string{strings.TrimSpace("Not found: “" + p.query + "” " + unknown)}
	case unknown != "":
		gaps = append(gaps, unknown)
	}
	var held terms.Found
	for _, q := range quoted {
		held |= n.termsIn(q.passageHit)
	}
	if words := n.wordsOf(^held &^ n.unknown); len(words) > 0 {
		gaps = append(gaps, "No passage quoted for “"+p.query+"” mentions "+quotedList(words)+".")
	}
	return gaps
}

func quotedList(words []string) string {
	last := "“" + words[len(words)-1] + "”"
	if len(words) == 1 {
		return last
	}
	return "“" + strings.Join(words[:len(words)-1], "”, “") + "” or " + last
}

// recencyGaps says how far the sources reach, if the answer depends on the day.
func (m *reportInput) recencyGaps(sources []answer.Source) []string {
	if len(sources) == 0 || !question.IsTimely(m.question) {
		return nil
	}
	newest := slices.MaxFunc(sources, func(a, b answer.Source) int { return cmp.Compare(a.Published, b.Published) })
	if newest.Published == "" {
		return []string{"The answer may change with time, and no source says when it was published."}
	}
	return []string{"Anything after " + newest.Published + ", when the newest dated source was published."}
}

// failureGaps names the searches and pages that the report had to do without.
func (m *reportInput) failureGaps() (lost []string) {
	const most = 8
	for _, failed := range m.failures {
		loss := ""
		switch {
		case failed.Provider != "":
			loss = fmt.Sprintf("The search at %s failed (%s).", failed.Provider, failed.Reason)
		case failed.URL != "":
			loss = fmt.Sprintf("%s could not be read (%s).", failed.URL, failed.Reason)
		}
		if loss != "" && !slices.Contains(lost, loss) {
			lost = append(lost, loss)
		}
	}
	if len(lost) > most+1 {
		return append(lost[:most], fmt.Sprintf("%d more searches or pages failed.", len(lost)-most))
	}
	return lost
}
