package check

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/stream"
)

// heldReference is a reference, and the line that it replaces.
type heldReference struct {
	stream.Reference
	line stream.Line
}

// settleReferences gives an outcome to each reference that was not looked up: the one that
// a saved audit has for the same entry, or else unverifiable.
func (a *auditor) settleReferences() {
	var saved map[string]stream.Reference
	if s := a.call.Settings; s.Offline || s.NoLookup {
		saved = savedReferences(project.Find())
	}
	for _, r := range a.references {
		if earlier, found := saved[citedwork.Citation(&r.Reference)]; r.Outcome == "" && found {
			earlier.Key, earlier.File, earlier.Line, earlier.Text, earlier.Cited = r.Key, r.File, r.Line, r.Text, r.Cited
			earlier.Original = r.Original
			r.Reference = earlier
		} else if r.Outcome == "" {
			r.Outcome, r.Reason, r.Message = stream.ReferenceUnverifiable, citedwork.ReasonNotLookedUp, "it was not looked up"
		}
	}
	for _, claim := range a.claims {
		for _, url := range claim.URLs {
			doi := citedwork.DOI(url)
			if earlier, found := saved[citedwork.Describe(stream.Work{DOI: doi})]; found && a.referenceWith(doi) == nil {
				a.references = append(a.references, &heldReference{Reference: earlier})
			}
		}
	}
}

// savedReferences returns the references of a project's saved audits, by their citation.
// One that cannot be read is left out, and so comes out unverifiable.
func savedReferences(root string) map[string]stream.Reference {
	if root == "" {
		return nil
	}
	tree, err := corpus.OpenTree(root)
	if err != nil {
		return nil
	}
	saved := map[string]stream.Reference{}
	listed, _ := tree.List(project.Reports) // no folder is no saved audit
	for _, file := range listed {
		if file.LinksOutside || !strings.HasSuffix(file.Path, project.OutcomeSuffix) {
			continue
		}
		for line := range bytes.Lines(readOrNothing(tree, file.Path)) {
			var r struct {
				Type stream.Type `json:"type"`
				stream.Reference
			}
			if json.Unmarshal(line, &r) == nil && r.Type == stream.TypeReference && r.Outcome != "" {
				if key := citedwork.Citation(&r.Reference); saved[key].Outcome == "" || r.Outcome != stream.ReferenceUnverifiable {
					saved[key] = r.Reference
				}
			}
		}
	}
	return saved
}

func readOrNothing(tree corpus.Tree, name string) []byte {
	file, _, err := tree.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(file) // each whole line that was read still counts
	return data
}

// referenceWith returns the reference that cites a DOI, or nil.
func (a *auditor) referenceWith(doi string) *heldReference {
	i := slices.IndexFunc(a.references, func(r *heldReference) bool { return strings.EqualFold(r.Cited.DOI, doi) })
	if doi == "" || i < 0 {
		return nil
	}
	return a.references[i]
}

// addRetractions gives a claim the faults of the works whose DOIs are in its URLs. With
// --retractions, a DOI of which no index could tell is a fault too.
func (a *auditor) addRetractions(j *claims.Judged) {
	mustKnow := a.call.Settings.Retractions || slices.Contains(a.tally.FailOn, claims.ReasonRetractionUnknown)
	for _, url := range j.URLs {
		doi := citedwork.DOI(url)
		if doi == "" || j.Implied {
			continue
		}
		faults := []stream.Fault{{Reason: claims.ReasonRetractionUnknown, Message: "no index has said whether " + doi + " was retracted"}}
		if r := a.referenceWith(doi); r != nil && (r.Found != nil || len(r.Faults) > 0) {
			faults = r.Faults
		}
		for _, fault := range faults {
			if fault.URL = url; fault.Reason != claims.ReasonRetractionUnknown || mustKnow {
				j.Faults = append(j.Faults, fault)
			}
		}
	}
}

// countReferences counts the entries, and gives them to the library, which must know those that were accepted.
func (a *auditor) countReferences() {
	a.tally.Offline = a.call.Settings.Offline
	for _, r := range a.references {
		if !citedwork.IsLinkOnly(&r.Reference) {
			a.tally.AddReference(&r.Reference)
			a.library.AddReference(r.Reference)
		}
	}
}

// writeReferences writes the entries. A DOI that is only in a link is written
// if it has a notice, so that a saved audit keeps that.
func (a *auditor) writeReferences() error {
	for _, r := range a.references {
		hasNotice := slices.ContainsFunc(r.Faults, func(f stream.Fault) bool { return f.Reason != claims.ReasonRetractionUnknown })
		if citedwork.IsLinkOnly(&r.Reference) && !hasNotice {
			continue
		}
		if err := a.call.Out.Replace(r.line, r.Reference, "fails", "accepted"); err != nil {
			return err
		}
	}
	return nil
}

// isList reports whether a report is a reference list and nothing else, and so has no claims to lose.
func (a *auditor) isList(report stream.Report) bool {
	return report.Sentences == 0 && slices.ContainsFunc(a.references, func(r *heldReference) bool { return r.File == report.File })
}
