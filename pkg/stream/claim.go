package stream

import "time"

// Claim is a sentence or a table row of a report that cites something, or that
// a citation mark nearby covers.
type Claim struct {
	ID         string   `json:"id,omitempty" jsonschema:"A name for the claim. The support record that judges the claim has the same id."`
	Text       string   `json:"text" jsonschema:"The sentence as plain text, without its citation marks."`
	URLs       []string `json:"urls" jsonschema:"The URLs that the sentence cites. The list is empty if none of its citation marks leads to a source."`
	Markers    []string `json:"markers,omitempty" jsonschema:"The citation marks that lead to no source, as they are written, such as [7]."`
	Evidence   []string `json:"evidence,omitempty" jsonschema:"The ids of the evidence rows that the sentence cites, such as E-01. Their URLs are also in urls."`
	References []string `json:"references,omitempty" jsonschema:"The keys of the entries of the reference list that the sentence cites."`
	File       string   `json:"file,omitempty" jsonschema:"The path of the report that contains the sentence."`
	Line       int      `json:"line,omitempty" jsonschema:"The line on which the sentence starts, from 1."`
	Implied    bool     `json:"implied,omitempty" jsonschema:"True if the sentence has no citation mark of its own, and is covered by one later in its paragraph, or on its lead-in or heading. It fails only if the source contradicts it or lacks its quotation."`
	Quoted     bool     `json:"quoted,omitempty" jsonschema:"True if the sentence is in a block quotation, so the source must have it word for word."`
	LeadIn     bool     `json:"lead_in,omitempty" jsonschema:"True if the sentence only introduces or attributes the list, table or block quotation that its mark covers. It does not fail for being off topic."`
}

// Report is a document whose claims follow.
type Report struct {
	File      string       `json:"file" jsonschema:"The path of the report, as it was given."`
	Title     string       `json:"title,omitempty" jsonschema:"The report's title."`
	Sentences int          `json:"sentences" jsonschema:"How many sentences and table rows the report has, whether or not they cite anything. Code and reference lists are not counted."`
	SHA256    string       `json:"sha256,omitempty" jsonschema:"The hash of the file."`
	Text      string       `json:"text,omitempty" jsonschema:"The report as Markdown. The line of each claim refers to this text."`
	Accepted  []Acceptance `json:"accepted,omitempty" jsonschema:"The flagged claims that a reviewer has accepted as correct with cite accept. Each has text, urls, passage, faults, judge, reason and day."`
	Uncited   []Sentence   `json:"uncited,omitempty" jsonschema:"The sentences that give a figure or a quotation, and that no citation mark covers. Each has text and line."`
}

// Sentence is a sentence or a table row of a report.
type Sentence struct {
	Text string `json:"text"`
	Line int    `json:"line"`
}

// Acceptance is a reviewer's word that one alarm is false. It holds for as long
// as the claim's text, its sources, the passage and the faults stay the same.
// Another judge may show another passage, so then the source need only still have it.
type Acceptance struct {
	Text    string   `json:"text"`
	URLs    []string `json:"urls"`
	Passage string   `json:"passage"`
	Faults  []string `json:"faults,omitempty"`
	Judge   string   `json:"judge,omitempty"`
	Reason  string   `json:"reason"`
	Day     string   `json:"day,omitempty"`
}

// SupportOutcome is what a source says of a claim. It never says that a claim is true.
type SupportOutcome string

// The outcomes of a claim.
const (
	Grounded     SupportOutcome = "grounded"
	Weak         SupportOutcome = "weak"
	Ungrounded   SupportOutcome = "ungrounded"
	Unverifiable SupportOutcome = "unverifiable"
	Unresolved   SupportOutcome = "unresolved"
)

// JudgeWords is the judge of a claim that was compared with its source by words
// alone. Any other judge is the name of an entailment model.
const JudgeWords = "words"

// Support is a claim that has been judged.
type Support struct {
	Claim
	Outcome     SupportOutcome `json:"outcome" jsonschema:"grounded (the source says what the claim says), weak (it says only part, or the judge is unsure), ungrounded (it lacks or contradicts them), unverifiable (it could not be read) or unresolved (the citation leads to no source)."`
	Reason      string         `json:"reason,omitempty" jsonschema:"Why the claim is not grounded, as a fixed word that scripts can match, such as contradicted, number or dead."`
	Message     string         `json:"message,omitempty" jsonschema:"Why the claim is not grounded, for people to read."`
	Score       float64        `json:"score" jsonschema:"How well the source matches the claim, from 0 to 1. A grounded claim scores 0.5 or more."`
	Judge       string         `json:"judge,omitempty" jsonschema:"What judged the claim: the name of the entailment model, or words if it was judged by words alone. It is absent if no source was read."`
	Passage     string         `json:"passage,omitempty" jsonschema:"The passage of the source that decided the outcome, or else the one that best matches the claim, word for word. It has at most 400 characters."`
	Excerpt     string         `json:"excerpt,omitempty" jsonschema:"The sentences of the passage that bear on the claim, for people to read: whole, as plain text, and with … where something is left out."`
	Unsupported string         `json:"unsupported,omitempty" jsonschema:"The part of the claim that the source does not support, word for word as in text. It is absent if no one part is at fault."`
	Context     []string       `json:"context,omitempty" jsonschema:"For a grounded claim, other sentences of the source that support parts of it."`
	Missing     []string       `json:"missing,omitempty" jsonschema:"The claim's words, names, numbers or quotations that the source lacks."`
	Instead     []string       `json:"instead,omitempty" jsonschema:"What the source has in place of the missing words, such as another number or name."`
	URL         string         `json:"url,omitempty" jsonschema:"The cited source that decided the outcome."`
	Title       string         `json:"title,omitempty" jsonschema:"That source's title."`
	FetchedAt   time.Time      `json:"fetched_at,omitzero" jsonschema:"When that source was fetched."`
	SHA256      string         `json:"sha256,omitempty" jsonschema:"The hash of that source's capture file, or of its text if it was not read from a capture."`
	Transport   string         `json:"transport,omitempty" jsonschema:"How that source was fetched."`
	Private     bool           `json:"private,omitempty" jsonschema:"True if that source was read with a login or from a private address."`
	Read        string         `json:"read,omitempty" jsonschema:"For a scholarly work, what was read: cited-url, open-copy or abstract."`
	Version     string         `json:"version,omitempty" jsonschema:"For an open copy, its version where that is known: published, accepted or preprint."`
	Captures    []UsedCapture  `json:"captures,omitempty" jsonschema:"The sources that were read from the project's captures, and not fetched in this run. Each has url, file, day and, if a fetch failed or was not allowed, its reason."`
	Faults      []Fault        `json:"faults,omitempty" jsonschema:"Problems with any of the claim's citations, such as a dead link. Even a grounded claim can have them. Each has url, reason and message."`
	Fails       bool           `json:"fails,omitempty" jsonschema:"True if this claim makes the audit fail. --fail-on sets which outcomes and reasons do."`
	Accepted    string         `json:"accepted,omitempty" jsonschema:"If a reviewer has accepted the claim as correct, the reason that they gave."`
	Opinion     *Opinion       `json:"opinion,omitempty" jsonschema:"With --judge, what a language model thinks of the claim: model, answer (supported, contradicted or not-stated) and because. It never changes the outcome, but --fail-on disputed fails a grounded claim that it rejects."`
}

// IsDisputed reports whether the --judge model rejects a grounded claim.
func (s Support) IsDisputed() bool {
	return s.Outcome == Grounded && s.Opinion != nil && s.Opinion.Answer != "supported"
}

// UsedCapture is a capture that was read in place of a cited source.
type UsedCapture struct {
	URL  string `json:"url"`
	File string `json:"file"`
	// Day is when the source was last seen to have this text.
	Day    string `json:"day"`
	Reason string `json:"reason,omitempty"`
}

// Opinion is a model's view of a claim.
type Opinion struct {
	Model   string `json:"model"`
	Answer  string `json:"answer"`
	Because string `json:"because,omitempty"`
}

// Fault is a cited source that is dead, blocked or retracted, or a mark that
// names none.
type Fault struct {
	URL     string `json:"url,omitempty"`
	Reason  string `json:"reason"`
	Message string `json:"message,omitempty"`
}

// DriftOutcome is what became of a quote when its page was fetched again.
type DriftOutcome string

// The outcomes of a quote.
const (
	Holds       DriftOutcome = "holds"
	Changed     DriftOutcome = "changed"
	Gone        DriftOutcome = "gone"
	Unreachable DriftOutcome = "unreachable"
)

// Drift is a recorded quote, looked for in a newer fetch of its page.
type Drift struct {
	ID      string       `json:"id" jsonschema:"The id of the evidence row whose Finding has the quote."`
	Quote   string       `json:"quote" jsonschema:"The text of the quote."`
	Outcome DriftOutcome `json:"outcome" jsonschema:"holds (the page still has the quote), changed (it is reworded), gone (the quote or the page no longer exists) or unreachable (the page could not be fetched)."`
	Passage string       `json:"passage,omitempty" jsonschema:"For a changed quote, what the page says now."`
	Message string       `json:"message,omitempty" jsonschema:"How the wording changed, or why the page could not be read."`
	URL     string       `json:"url,omitempty" jsonschema:"The URL of the quoted page."`
	NewID   string       `json:"new_id,omitempty" jsonschema:"If the page's text changed, the id of its new capture's row."`
	File    string       `json:"file,omitempty" jsonschema:"The file that contains the evidence row."`
	Line    int          `json:"line,omitempty" jsonschema:"The row's line in that file."`
}
