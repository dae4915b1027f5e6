package compose

import "slices"

// Finding is a sentence, and the models that wrote it.
type Finding struct {
	Sentence
	Models []string
}

// Merged is several drafts as one.
type Merged struct {
	// Findings are those that no other model put differently, the shared ones first.
	Findings []Finding
	// Disputes are sets of sentences, from different models, that are about the
	// same thing and not the same.
	Disputes [][]Finding
}

// Merge joins drafts without a model, and drops no sentence. It folds only equal
// wording, since one word may be the whole disagreement.
func Merge(drafts []Draft) Merged {
	var groups [][]Finding
	for _, f := range mergeEqual(drafts) {
		rivals := func(other Finding) bool {
			return !slices.Equal(f.Models, other.Models) && isSimilar(f.Text, other.Text)
		}
		if i := slices.IndexFunc(groups, func(group []Finding) bool { return slices.ContainsFunc(group, rivals) }); i >= 0 {
			groups[i] = append(groups[i], f)
		} else {
			groups = append(groups, []Finding{f})
		}
	}
	var m Merged
	for _, group := range groups {
		if len(group) > 1 {
			m.Disputes = append(m.Disputes, group)
		} else {
			m.Findings = append(m.Findings, group[0])
		}
	}
	slices.SortStableFunc(m.Findings, func(a, b Finding) int { return len(b.Models) - len(a.Models) })
	return m
}

// mergeEqual makes one finding of the sentences with equal wording and outcome.
func mergeEqual(drafts []Draft) []Finding {
	var findings []Finding
	for _, d := range drafts {
		for _, s := range d.Sentences {
			same := slices.IndexFunc(findings, func(f Finding) bool {
				return normalizedText(f.Text) == normalizedText(s.Text) && f.Outcome == s.Outcome && f.Reason == s.Reason
			})
			if same < 0 {
				findings = append(findings, Finding{s, []string{d.Model}})
				continue
			}
			findings[same].Models = append(findings[same].Models, d.Model)
			for _, hit := range s.Cites {
				findings[same].cite(hit)
			}
		}
	}
	return findings
}
