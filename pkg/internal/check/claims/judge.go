package claims

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/stream"
)

// Judged is a claim's support, and whether any of its sources was read.
type Judged struct {
	stream.Support
	Fetched bool
	// Private says that it cites a private document.
	Private bool

	sourceText string
	// readTexts are the texts of all its sources that were read.
	readTexts []string
}

// Judge returns the support of each claim, in order.
func (l *Library) Judge(claims []*stream.Claim) ([]Judged, error) {
	judged, cited := make([]Judged, len(claims)), make([][]*citation, len(claims))
	for i, claim := range claims {
		citations, err := l.citations(claim)
		if err != nil {
			return nil, err
		}
		cited[i] = citations
		for _, c := range readable(citations) {
			c.page.uses.Add(1)
		}
	}
	languages := languagesOf(claims)
	queue := make(chan int, 64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			lexicon := lexical.NewLexicon()
			for i := range queue {
				judged[i] = claimCheck{lexicon, claims[i], cited[i], languages[claims[i].File]}.judge()
			}
		})
	}
	for i := range claims {
		queue <- i
	}
	close(queue)
	workers.Wait()
	return judged, nil
}

func readable(citations []*citation) []*citation {
	return slices.DeleteFunc(slices.Clone(citations), func(c *citation) bool { return c.page == nil })
}

// claimCheck compares one claim with the sources that it cites.
type claimCheck struct {
	lexicon   *lexical.Lexicon
	claim     *stream.Claim
	citations []*citation
	language  string
}

// sourceResult is the judgement of a claim against one source.
type sourceResult struct {
	lexical.Judgement
	*citation
}

func (check claimCheck) judge() Judged {
	s := stream.Support{Claim: *check.claim}
	s.URLs = append([]string{}, s.URLs...)
	for _, marker := range check.claim.Markers {
		s.Faults = append(s.Faults, stream.Fault{Reason: ReasonUnresolved, Message: marker + " names no source"})
	}
	if len(check.citations) == 0 {
		s.Outcome, s.Reason, s.Faults = stream.Unresolved, "no-source", nil
		s.Message = cmp.Or(strings.Join(check.claim.Markers, " "), "the citation") + " names no source"
		return Judged{Support: s}
	}
	var results []sourceResult
	for _, c := range check.citations {
		if results = append(results, sourceResult{check.judgeSource(c), c}); c.fault != nil {
			s.Faults = append(s.Faults, *c.fault)
		}
		if c.capture != nil {
			s.Captures = append(s.Captures, *c.capture)
		}
	}
	best := check.pickResult(results)
	best.Judgement = best.Strict()
	s.Outcome, s.Reason, s.Message, s.Score = best.Outcome, best.Reason, best.Message, best.Score
	s.Passage, s.Context, s.Missing, s.Instead, s.URL = best.Passage, best.Context, best.Missing, best.Instead, best.url
	if best.fallbackReason != "" {
		s.Message = strings.TrimPrefix(s.Message+"; judged by the project's capture, as the source was not read this time ("+best.fallbackReason+")", "; ")
	}
	var sourceText string
	if p := best.page; p != nil {
		sourceText, s.Private, s.Judge = p.text, p.markedPrivate, stream.JudgeWords
		s.Title, s.FetchedAt, s.SHA256, s.Transport = p.title, p.fetchedAt, p.sha256, p.transport
		s.Excerpt = check.lexicon.Excerpt(s.Text, s.Passage, p.source(check.lexicon))
	}
	read := readable(check.citations)
	var readTexts []string
	for _, c := range read {
		readTexts = append(readTexts, c.page.text)
		if c.page.uses.Add(-1) == 0 {
			c.page.prepared, c.page.preparedWhole = nil, nil
			c.page.once, c.page.wholeOnce = sync.Once{}, sync.Once{} // for a later call of Judge
		}
	}
	return Judged{Support: s, Fetched: len(read) > 0, Private: anyPrivate(check.citations), sourceText: sourceText, readTexts: readTexts}
}

// judgeSource judges the claim against one source.
func (check claimCheck) judgeSource(c *citation) lexical.Judgement {
	if c.page == nil {
		return lexical.Judgement{Outcome: stream.Unverifiable, Reason: c.fault.Reason, Message: c.fault.Message}
	}
	j := check.lexicon.Judge(check.claim.Text, c.quotes, c.page.source(check.lexicon))
	// What the extractor left out, such as a byline or a caption, is no invention.
	if j.Lacks() {
		if whole := c.page.wholeSource(check.lexicon); whole != nil {
			if wider := check.lexicon.Judge(check.claim.Text, c.quotes, whole); wider.Outcome != stream.Ungrounded && !wider.Lacks() {
				j = wider
			}
		}
	}
	if reason, message := check.whyUnreadable(c.page, j); reason != "" {
		j.Outcome, j.Reason, j.Message, j.Missing = stream.Unverifiable, reason, message, nil
		j.Score, j.Context, j.Instead, j.Stated = 0, nil, nil, false
	}
	return j
}

// pickResult returns the result that becomes the outcome of the claim. One source
// that grounds it is enough.
func (check claimCheck) pickResult(results []sourceResult) sourceResult {
	for _, r := range results {
		// A link that points at words is wrong if they are not there, whatever the others say.
		if r.Reason == lexical.ReasonQuote && slices.ContainsFunc(r.Missing, func(text string) bool { return slices.Contains(r.quotes, text) }) {
			return r
		}
	}
	best := slices.MaxFunc(results, func(a, b sourceResult) int { return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.Score, b.Score)) })
	if read := readable(check.citations); best.Outcome != stream.Grounded && len(read) > 1 {
		if joint := check.judgeCombined(read); joint.rank() > best.rank() && !joint.Contradicted {
			return joint
		}
	}
	return best
}

// rank orders results, the most decisive highest. An unreadable source outranks
// one that merely lacks the claim, since it may be the one that has it.
func (r sourceResult) rank() int {
	switch {
	case r.Stated:
		return 7
	case r.Outcome == stream.Grounded:
		return 6
	case r.Outcome == stream.Ungrounded && r.Contradicted:
		return 5
	case r.Outcome == stream.Weak:
		return 4
	case r.Outcome == stream.Unverifiable && r.Reason == ReasonDead:
		return 3
	case r.Outcome == stream.Unverifiable:
		return 2
	case r.Reason != lexical.ReasonTopic:
		return 1
	}
	return 0
}

// judgeCombined judges the claim against all its sources as one text, for a
// sentence that takes one fact from each.
func (check claimCheck) judgeCombined(read []*citation) sourceResult {
	var texts []string
	for _, c := range read {
		texts = append(texts, c.page.text)
	}
	j := check.lexicon.Judge(check.claim.Text, nil, check.lexicon.Prepare(lexical.Join(texts), ""))
	holder := slices.IndexFunc(read, func(c *citation) bool { return c.page.source(check.lexicon).Holds(j.Passage) })
	return sourceResult{j, read[max(0, holder)]}
}
