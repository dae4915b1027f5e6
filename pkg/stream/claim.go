package stream

import "time"

// Claim is a sentence or a table row of a report that cites something.
type Claim struct {
	ID       string   `json:"id,omitempty" jsonschema:"A name for the claim, which its support keeps."`
	Text     string   `json:"text" jsonschema:"The sentence as plain text, without its citation marks."`
	URLs     []string `json:"urls" jsonschema:"The sources that it cites. None means that its marks lead nowhere."`
	Markers  []string `json:"markers,omitempty" jsonschema:"Those of its marks, as written, that name no source."`
	Evidence []string `json:"evidence,omitempty" jsonschema:"The evidence rows that it cites by id. Their pages are among urls."`
	File     string   `json:"file,omitempty" jsonschema:"The report."`
	Line     int      `json:"line,omitempty" jsonschema:"The line on which the sentence starts, from 1."`
}

// Report is a document whose claims follow.
type Report struct {
	File      string       `json:"file" jsonschema:"The report, as it was named."`
	Title     string       `json:"title,omitempty" jsonschema:"Its title."`
	Sentences int          `json:"sentences" jsonschema:"How many sentences and table rows it has, cited or not, outside code and reference lists."`
	SHA256    string       `json:"sha256,omitempty" jsonschema:"The hash of the file."`
	Text      string       `json:"text,omitempty" jsonschema:"The report as Markdown, to whose lines the claims refer."`
	Accepted  []Acceptance `json:"accepted,omitempty" jsonschema:"The false alarms that a reviewer has accepted, each with its text, urls, passage, faults, reason and day."`
}

// Acceptance is a reviewer's word that one alarm is false. It holds for as long
// as the claim's text, its sources, the passage and the faults stay the same.
type Acceptance struct {
	Text    string   `json:"text"`
	URLs    []string `json:"urls"`
	Passage string   `json:"passage"`
	Faults  []string `json:"faults,omitempty"`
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

// Support is a claim that has been judged.
type Support struct {
	Claim
	Outcome   SupportOutcome `json:"outcome" jsonschema:"grounded, weak, ungrounded, unverifiable or unresolved."`
	Reason    string         `json:"reason,omitempty" jsonschema:"A stable word for why it is not grounded, such as number or dead."`
	Message   string         `json:"message,omitempty" jsonschema:"The same for people."`
	Score     float64        `json:"score" jsonschema:"From 0 to 1. A grounded claim has 0.5 or more."`
	Passage   string         `json:"passage,omitempty" jsonschema:"The closest passage: one unbroken quote of at most 400 characters."`
	Context   []string       `json:"context,omitempty" jsonschema:"Other sentences of the source that a grounded claim draws on."`
	Missing   []string       `json:"missing,omitempty" jsonschema:"The claim's words, names, numbers or quotations that the source lacks."`
	Instead   []string       `json:"instead,omitempty" jsonschema:"What the source has in place of the missing words, such as another number or name."`
	URL       string         `json:"url,omitempty" jsonschema:"The source that the outcome is about."`
	Title     string         `json:"title,omitempty" jsonschema:"That source's title."`
	FetchedAt time.Time      `json:"fetched_at,omitzero" jsonschema:"When it was fetched."`
	SHA256    string         `json:"sha256,omitempty" jsonschema:"The hash of its capture, or else of its text."`
	Transport string         `json:"transport,omitempty" jsonschema:"How it was fetched."`
	Faults    []Fault        `json:"faults,omitempty" jsonschema:"What is wrong with any of its citations, whatever the outcome: each has url, reason and message."`
	Fails     bool           `json:"fails,omitempty" jsonschema:"Whether it counts against the verdict."`
	Accepted  string         `json:"accepted,omitempty" jsonschema:"The reason for which a reviewer has accepted it."`
	Opinion   *Opinion       `json:"opinion,omitempty" jsonschema:"With --judge, what a model thinks of a weak claim: model, answer (supported, contradicted or not-stated) and because. It changes no other field."`
}

// Opinion is a model's view of a weak claim.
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
	ID      string       `json:"id" jsonschema:"The evidence row that has the quote."`
	Quote   string       `json:"quote" jsonschema:"The quote."`
	Outcome DriftOutcome `json:"outcome" jsonschema:"holds, changed, gone or unreachable."`
	Passage string       `json:"passage,omitempty" jsonschema:"For a changed quote, what the page says now."`
	Message string       `json:"message,omitempty" jsonschema:"The difference, or why the page could not be read."`
	URL     string       `json:"url,omitempty" jsonschema:"The page."`
	NewID   string       `json:"new_id,omitempty" jsonschema:"The row of the new capture, if the page's text changed."`
	File    string       `json:"file,omitempty" jsonschema:"The table that has the row."`
	Line    int          `json:"line,omitempty" jsonschema:"The row's line."`
}
