package terminal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/text/worddiff"
	"github.com/citekit/citekit/pkg/stream"
)

// ReferenceItem returns an entry of a reference list as an item. Its Passage is the work that an index has.
func ReferenceItem(r stream.Reference) Item {
	it := Item{
		Type: stream.TypeReference, Level: referenceLevel(&r), Reference: &r,
		Outcome: string(r.Outcome), Rule: "references/" + string(r.Outcome), Reason: r.Reason, Message: urls.RedactText(r.Message),
		ID: r.Key, File: r.File, Line: r.Line, Text: worddiff.Unmarked(citedwork.Citation(&r)), Accepted: r.Accepted, Judge: r.Index,
	}
	if r.Found != nil {
		it.Passage, it.URL = worddiff.Unmarked(citedwork.Describe(*r.Found)), urls.Redact(r.Found.URL)
		if r.Found.DOI != "" {
			it.URL = "https://doi.org/" + r.Found.DOI
		}
	}
	for _, d := range r.Differences {
		it.Corrections = append(it.Corrections, urls.RedactText(fmt.Sprintf("%s: “%s” should be “%s”", d.Field, d.Cited, d.Found)))
	}
	for _, fault := range r.Faults {
		it.addFault(fault)
	}
	if len(it.Faults) > 0 && (r.Outcome == stream.Verified || citedwork.IsWebPage(&r)) {
		it.Rule, it.Message = "references/faulty", "it has "+plain.Count(len(it.Faults), "fault")
	}
	return it
}

// referenceLevel makes a note of what nobody need act on: a web page, or an entry that was not to be looked up.
func referenceLevel(r *stream.Reference) Level {
	switch {
	case r.Fails:
		return Failing
	case r.Accepted != "":
		return Accepted
	case len(r.Faults) > 0:
		return Doubtful
	case r.Outcome == stream.Verified:
		return Sound
	case r.Outcome == "", r.Reason == citedwork.ReasonNotLookedUp, citedwork.IsWebPage(r):
		return Implied
	}
	return Doubtful
}

// describeRead says which text of a paper a claim was judged by, or is "".
func describeRead(s stream.Support) string {
	text := cmp.Or(map[string]string{"cited-url": "the cited URL", "open-copy": "an open copy", "abstract": "the abstract only"}[s.Read], s.Read)
	if text != "" && s.Version != "" {
		text += " (" + s.Version + " version)"
	}
	return text
}

// auditSummary gives the claims and then the references, unless only those fail or there are no claims.
func auditSummary(n map[string]int) []string {
	ofClaims, ofReferences := map[string]int{}, map[string]int{}
	for name, count := range n {
		if outcome, ok := strings.CutPrefix(name, "references_"); ok {
			ofReferences[strings.ReplaceAll(outcome, "_", "-")] = count
		} else {
			ofClaims[name] = count
		}
	}
	ofClaims["failing"] -= ofReferences["failing"]
	ofClaims["accepted"] -= ofReferences["accepted"]
	lines, hasClaims := allOutcomes(ofClaims), n["cited"]+n["implied"] > 0
	if n["references"] == 0 || hasClaims && n["references"] == ofReferences["web-pages"] && ofReferences["failing"] == 0 {
		return lines
	}
	line := referenceOutcomes(n["references"], ofReferences)
	switch {
	case !hasClaims && n["sentences"] == 0:
		return []string{line}
	case ofReferences["failing"] > 0 && ofClaims["failing"] == 0:
		return append([]string{line}, lines...)
	}
	return append(lines, line)
}

func referenceOutcomes(total int, n map[string]int) string {
	line := plain.Count(total, "reference")
	if failing := n["failing"]; failing > 0 {
		line = fmt.Sprintf("%d of %s %s", failing, line, byNumber(failing, "fails", "fail"))
	}
	line += ": " + listCounts(n, "not-found", "mismatch", "unverifiable", "accepted", "verified")
	if pages := n["web-pages"]; pages > 0 {
		line += "; no index covers " + plain.Count(pages, "web page")
	}
	return line
}
