package claims

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/internal/text/language"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// whyUnreadable says why a page can neither support nor refute a claim: it is in
// another language, or only part of it was read. Otherwise it returns "".
func (check claimCheck) whyUnreadable(c *citation, j lexical.Judgement) (reason, message string) {
	p := c.page
	// Across languages only names and numbers match, which grounds nothing but a quotation.
	if j.Outcome == stream.Grounded && (strings.ContainsAny(check.claim.Text, `"“„«「`) || slices.Contains([]language.Language{"", check.language}, language.Of(j.Passage, 2))) {
		return "", ""
	}
	switch {
	case check.isTranslated(p):
		return ReasonLanguage, "the source is in " + string(p.language()) + " and the claim is not, so their words cannot be compared"
	case !j.Lacks() && (!c.landing || j.Contradicted || j.Reason != lexical.ReasonPartial):
		return "", ""
	case p.isAbstractOnly():
		return ReasonAbstract, "only the abstract could be read; there, " + j.Message
	case p.omitted != "" && !p.merelyShort:
		return ReasonPartialPage, "only part of the source could be read: " + p.omitted
	case c.landing:
		return ReasonPartialPage, "only the work's landing page could be read"
	}
	return "", ""
}

// isTranslated reports whether a page is in another language than the claim. A
// report may quote a source in the source's own language.
func (check claimCheck) isTranslated(p *page) bool {
	return p.language() != "" && p.language() != check.languageBeside(p)
}

// compareValues judges a claim by its numbers and dates, if the page is in another
// language and they are at fault.
func (check claimCheck) compareValues(r sourceResult) (sourceResult, bool) {
	p := r.page
	if r.Stated || !check.isTranslated(p) || !p.language().IsKnown() || !check.languageBeside(p).IsKnown() {
		return r, false
	}
	j, atFault := check.lexiconFor(p).JudgeValues(check.claim.Text, r.source)
	if !atFault || r.landing || p.isAbstractOnly() || p.omitted != "" && !p.merelyShort {
		return r, false
	}
	r.Judgement.Judgement = j
	return r, true
}

// longestLanding is the most bytes that a page with only an abstract has before its references.
const longestLanding = 6000

func (p *page) isAbstractOnly() bool {
	if p.abstract || p.article {
		return p.abstract || p.omitted != ""
	}
	host := urls.Host(p.url)
	if strings.HasSuffix(host, "arxiv.org") && strings.HasPrefix(urls.Path(p.url), "/abs/") || host == "pubmed.ncbi.nlm.nih.gov" {
		return true
	}
	var hasAbstract, hasBody bool
	length := 0
	for line := range strings.Lines(p.text) {
		label, _, _ := strings.Cut(strings.ToLower(strings.Trim(line[:min(len(line), 40)], "#*_>.0123456789 \n")), ":")
		switch strings.Trim(label, "*_ ") {
		case "abstract":
			hasAbstract = true
		case "introduction", "discussion":
			hasBody = true
		case "references":
			return hasAbstract && !hasBody
		}
		if length += len(line); length >= longestLanding {
			return false
		}
	}
	return hasAbstract && !hasBody
}
