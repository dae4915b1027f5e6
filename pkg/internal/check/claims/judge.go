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
				judged[i] = hearing{lexicon, claims[i], cited[i], languages[claims[i].File]}.judge()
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

// hearing is one claim before its sources.
type hearing struct {
	lexicon   *lexical.Lexicon
	claim     *stream.Claim
	citations []*citation
	language  string
}

// finding is what one source says.
type finding struct {
	lexical.Judgement
	*citation
}

func (h hearing) judge() Judged {
	s := stream.Support{Claim: *h.claim}
	s.URLs = append([]string{}, s.URLs...)
	for _, marker := range h.claim.Markers {
		s.Faults = append(s.Faults, stream.Fault{Reason: ReasonUnresolved, Message: marker + " names no source"})
	}
	if len(h.citations) == 0 {
		s.Outcome, s.Reason, s.Faults = stream.Unresolved, "no-source", nil
		s.Message = cmp.Or(strings.Join(h.claim.Markers, " "), "the citation") + " names no source"
		return Judged{Support: s}
	}
	var findings []finding
	for _, c := range h.citations {
		if findings = append(findings, finding{h.hear(c), c}); c.fault != nil {
			s.Faults = append(s.Faults, *c.fault)
		}
	}
	best := h.decide(findings)
	s.Outcome, s.Reason, s.Message, s.Score = best.Outcome, best.Reason, best.Message, best.Score
	s.Passage, s.Context, s.Missing, s.Instead, s.URL = best.Passage, best.Context, best.Missing, best.Instead, best.url
	if best.unread != "" {
		s.Message = strings.TrimPrefix(s.Message+"; judged by the project's capture, as the source was not read this time ("+best.unread+")", "; ")
	}
	var sourceText string
	if p := best.page; p != nil {
		sourceText = p.text
		s.Title, s.FetchedAt, s.SHA256, s.Transport = p.title, p.fetchedAt, p.sha256, p.transport
	}
	read := readable(h.citations)
	for _, c := range read {
		if c.page.uses.Add(-1) == 0 {
			c.page.prepared, c.page.preparedWhole = nil, nil
			c.page.once, c.page.wholeOnce = sync.Once{}, sync.Once{} // for a later call of Judge
		}
	}
	return Judged{Support: s, Fetched: len(read) > 0, Private: anyPrivate(h.citations), sourceText: sourceText}
}

func (h hearing) hear(c *citation) lexical.Judgement {
	if c.page == nil {
		return lexical.Judgement{Outcome: stream.Unverifiable, Reason: c.fault.Reason, Message: c.fault.Message}
	}
	j := h.lexicon.Judge(h.claim.Text, c.quotes, c.page.source(h.lexicon))
	// What the extractor left out, such as a byline or a caption, is no invention.
	if j.Outcome == stream.Ungrounded && !j.Contradicted {
		if whole := c.page.wholeSource(h.lexicon); whole != nil {
			if wider := h.lexicon.Judge(h.claim.Text, c.quotes, whole); wider.Outcome != stream.Ungrounded {
				j = wider
			}
		}
	}
	if reason, message := h.whyUnreadable(c.page, j); reason != "" {
		j.Outcome, j.Reason, j.Message, j.Missing = stream.Unverifiable, reason, message, nil
		j.Score, j.Context, j.Instead = 0, nil, nil
	}
	return j
}

// decide picks the finding that stands for the claim. One source that grounds
// it is enough, but a source that could not be read may be the one that does.
func (h hearing) decide(findings []finding) finding {
	for _, f := range findings {
		// A link that points at words is wrong if they are not there, whatever the others say.
		if f.Reason == lexical.ReasonQuote && slices.ContainsFunc(f.Missing, func(text string) bool { return slices.Contains(f.quotes, text) }) {
			return f
		}
	}
	best := slices.MaxFunc(findings, func(a, b finding) int { return cmp.Or(a.standing()-b.standing(), cmp.Compare(a.Score, b.Score)) })
	if read := readable(h.citations); best.Outcome != stream.Grounded && len(read) > 1 {
		if joint := h.hearTogether(read); joint.standing() > best.standing() && !joint.Contradicted {
			return joint
		}
	}
	return best
}

func (f finding) standing() int {
	switch {
	case f.Outcome == stream.Grounded:
		return 6
	case f.Outcome == stream.Ungrounded && f.Contradicted:
		return 5
	case f.Outcome == stream.Weak:
		return 4
	case f.Outcome == stream.Unverifiable && f.Reason == ReasonDead:
		return 3
	case f.Outcome == stream.Unverifiable:
		return 2
	case f.Reason != lexical.ReasonTopic:
		return 1
	}
	return 0
}

// hearTogether serves a sentence that takes one fact from each of its sources.
func (h hearing) hearTogether(read []*citation) finding {
	var texts []string
	for _, c := range read {
		texts = append(texts, c.page.text)
	}
	j := h.lexicon.Judge(h.claim.Text, nil, h.lexicon.Prepare(lexical.Join(texts), ""))
	holder := slices.IndexFunc(read, func(c *citation) bool { return c.page.source(h.lexicon).Holds(j.Passage) })
	return finding{j, read[max(0, holder)]}
}
