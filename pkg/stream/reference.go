package stream

// ReferenceOutcome says whether the scholarly indexes have a cited work.
type ReferenceOutcome string

// The outcomes of a reference.
const (
	Verified              ReferenceOutcome = "verified"
	Mismatch              ReferenceOutcome = "mismatch"
	NotFound              ReferenceOutcome = "not-found"
	ReferenceUnverifiable ReferenceOutcome = "unverifiable"
)

// Reference is an entry of a reference list. It has no outcome until it has been looked up.
type Reference struct {
	Key         string           `json:"key" jsonschema:"The entry's key in its bibliography, or its label in the report's list, such as 3."`
	File        string           `json:"file,omitempty" jsonschema:"The report or bibliography that has the entry."`
	Line        int              `json:"line,omitempty" jsonschema:"The line on which the entry starts, from 1."`
	Text        string           `json:"text,omitempty" jsonschema:"The entry as it is written, if it is plain text."`
	Cited       Work             `json:"cited" jsonschema:"What the entry says of the work: type, title, authors, more_authors, year, venue, volume, pages, doi, arxiv, pmid, pmcid, isbn and url, where it gives them."`
	Original    *Original        `json:"original,omitempty" jsonschema:"The entry as its bibliography file has it, for writing a corrected list: format, type, and fields, each with name and value."`
	Outcome     ReferenceOutcome `json:"outcome,omitempty" jsonschema:"verified (an index has the work), mismatch (it has another title, authors, year or venue), not-found (the work or its identifier does not exist) or unverifiable (the indexes could not tell)."`
	Reason      string           `json:"reason,omitempty" jsonschema:"Why the reference is not verified, as a fixed word that scripts can match."`
	Message     string           `json:"message,omitempty" jsonschema:"Why the reference is not verified, for people to read."`
	Found       *Work            `json:"found,omitempty" jsonschema:"The work as an index gives it, with the same fields as cited."`
	Index       string           `json:"index,omitempty" jsonschema:"The index that gave found, such as crossref."`
	Differences []Difference     `json:"differences,omitempty" jsonschema:"For a mismatch, what is wrong. Each has field, cited and found."`
	Copies      []Copy           `json:"copies,omitempty" jsonschema:"Where the work can be read for free, the best first. Each has url, index and version."`
	Abstract    string           `json:"abstract,omitempty" jsonschema:"The work's abstract, if an index has it."`
	Faults      []Fault          `json:"faults,omitempty" jsonschema:"Other problems with the work, such as a retraction. Each has url, reason and message."`
	Fails       bool             `json:"fails,omitempty" jsonschema:"True if this reference makes the audit fail. --fail-on sets which outcomes and reasons do."`
	Accepted    string           `json:"accepted,omitempty" jsonschema:"If a reviewer has accepted the reference as correct, the reason that they gave."`
}

// EntryFormat is the format of a bibliography file.
type EntryFormat string

// The formats of a bibliography file.
const (
	FormatBibTeX EntryFormat = "bibtex"
	FormatCSL    EntryFormat = "csl-json"
	FormatRIS    EntryFormat = "ris"
)

// Original is an entry as its bibliography file has it.
type Original struct {
	Format EntryFormat `json:"format"`
	// Type is the word after the @ of a BibTeX entry.
	Type   string       `json:"type,omitempty"`
	Fields []EntryField `json:"fields,omitempty"`
}

// EntryField is a field of an entry. Its value is in the syntax of the entry's format.
type EntryField struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Work describes a paper, a book or a web page.
type Work struct {
	Type    string   `json:"type,omitempty"`
	Title   string   `json:"title,omitempty"`
	Authors []Author `json:"authors,omitempty"`
	// MoreAuthors says that the list is cut short, as by "et al.".
	MoreAuthors bool   `json:"more_authors,omitempty"`
	Year        int    `json:"year,omitempty"`
	Venue       string `json:"venue,omitempty"`
	Volume      string `json:"volume,omitempty"`
	Pages       string `json:"pages,omitempty"`
	DOI         string `json:"doi,omitempty"`
	ArXiv       string `json:"arxiv,omitempty"`
	PMID        string `json:"pmid,omitempty"`
	PMCID       string `json:"pmcid,omitempty"`
	ISBN        string `json:"isbn,omitempty"`
	URL         string `json:"url,omitempty"`
}

// Author is a person, or with only Family an organisation.
type Author struct {
	Family string `json:"family"`
	Given  string `json:"given,omitempty"`
}

// Difference is a field that a reference has wrong: title, authors, year, venue or doi.
type Difference struct {
	Field string `json:"field"`
	Cited string `json:"cited"`
	Found string `json:"found"`
}

// Copy is an open copy of a work.
type Copy struct {
	URL   string `json:"url"`
	Index string `json:"index,omitempty"`
	// Version is published, accepted or preprint, where that is known.
	Version string `json:"version,omitempty"`
}
