package stream

import (
	"encoding/json"
	"time"
)

// Type is the value of a record's "type" field.
type Type string

// The record types.
const (
	TypeRun        Type = "run"
	TypeQuery      Type = "query"
	TypeHit        Type = "hit"
	TypeTarget     Type = "target"
	TypePage       Type = "page"
	TypeCapture    Type = "capture"
	TypeNote       Type = "note"
	TypeRow        Type = "row"
	TypeDiagnostic Type = "diagnostic"
	TypeVerdict    Type = "verdict"
	TypeReport     Type = "report"
	TypeClaim      Type = "claim"
	TypeSupport    Type = "support"
	TypeDrift      Type = "drift"
	TypeEstimate   Type = "estimate"
	TypeSkip       Type = "skip"
	TypeFailure    Type = "failure"
)

// Record is a struct that encodes as one line of a stream. The [Writer] adds
// the "type" field.
type Record interface {
	RecordType() Type
}

// SourceType says how close a source is to the facts.
type SourceType string

// The source types.
const (
	Primary   SourceType = "P"
	Secondary SourceType = "S"
	Lead      SourceType = "L"
)

// Valid reports whether t is P, S or L.
func (t SourceType) Valid() bool { return t == Primary || t == Secondary || t == Lead }

// Trail says why a page was wanted. It follows the page through every stage.
type Trail struct {
	Q          string          `json:"q,omitempty" jsonschema:"The query that found the page."`
	Why        string          `json:"why,omitempty" jsonschema:"What the page is wanted for, often the ids of unknowns."`
	Providers  []string        `json:"providers,omitempty" jsonschema:"Every search provider that found the page."`
	SourceType SourceType      `json:"source_type,omitempty" jsonschema:"P (primary), S (secondary) or L (lead)."`
	Row        int             `json:"row,omitempty" jsonschema:"The line of the spreadsheet that asked for the page."`
	Meta       json.RawMessage `json:"meta,omitempty" jsonschema:"Your own object, which no stage touches."`
}

// LocalFile locates the file behind a file: URL, which holds no absolute path,
// or the user's copy of a web page.
type LocalFile struct {
	Path       string `json:"path,omitempty" jsonschema:"Where a local file is on this machine. It is never recorded in a corpus."`
	FileSHA256 string `json:"file_sha256,omitempty" jsonschema:"The hash of a local file, by which an unchanged one is skipped."`
	Supplied   bool   `json:"supplied,omitempty" jsonschema:"The file at path is your copy of the web page at url, and is read in its place."`
}

// Run opens a stream and sets the terms of the work that follows.
type Run struct {
	Kind        string    `json:"kind,omitempty" jsonschema:"Where the work came from: plan, topic, urls, csv, files, sitemap, report, refresh or question; or round, for one round of research."`
	Topic       string    `json:"topic,omitempty" jsonschema:"What is being researched."`
	At          time.Time `json:"at,omitzero" jsonschema:"When the run began."`
	Budget      *int      `json:"budget,omitempty" jsonschema:"The most pages to fetch. Absent means no cap."`
	RefreshDays *int      `json:"refresh_days,omitempty" jsonschema:"A capture no older than this is not fetched again."`
}

// Query is a search to make.
type Query struct {
	Q      string          `json:"q" jsonschema:"The words to search for."`
	Limit  int             `json:"limit,omitempty" jsonschema:"How many results to ask for."`
	Keep   int             `json:"keep,omitempty" jsonschema:"How many of the results to fetch."`
	Prefer []string        `json:"prefer,omitempty" jsonschema:"Hosts, or host/path subtrees, whose pages come first."`
	Why    string          `json:"why,omitempty" jsonschema:"What the search is for, often the ids of unknowns."`
	Meta   json.RawMessage `json:"meta,omitempty" jsonschema:"Your own object, which the query's hits inherit."`

	Private bool `json:"private,omitempty" jsonschema:"It may hold words of a private document, so only folders and the corpus are searched for it."`
}

// Hit is a search result.
type Hit struct {
	URL       string `json:"url" jsonschema:"The page's address."`
	Title     string `json:"title,omitempty" jsonschema:"The page's title."`
	Snippet   string `json:"snippet,omitempty" jsonschema:"The provider's excerpt. From local documents and the corpus it is the best passage, verbatim."`
	Rank      int    `json:"rank,omitempty" jsonschema:"The place among the query's hits, from 1."`
	Published string `json:"published,omitempty" jsonschema:"The day of publication, where known."`
	ID        string `json:"id,omitempty" jsonschema:"For a passage of the corpus, its evidence row."`
	File      string `json:"file,omitempty" jsonschema:"For a passage of the corpus, its capture file."`
	Heading   string `json:"heading,omitempty" jsonschema:"The headings above the passage."`
	Quote     string `json:"quote,omitempty" jsonschema:"For a passage of the corpus, its best sentence as a marker ready to paste into a Finding."`
	Transport string `json:"transport,omitempty" jsonschema:"For a passage of the corpus, how its page was fetched."`

	Closeness float64 `json:"closeness,omitempty" jsonschema:"For a passage of the corpus with --embed-model, how near it is to the query in meaning: from 0, as an unrelated text is, to 1."`
	LocalFile
	Trail
}

// Target is a page to fetch.
type Target struct {
	URL string `json:"url" jsonschema:"The address to fetch."`
	LocalFile
	Trail
}

// Completeness says whether a page's text is all that the page held.
type Completeness string

// The degrees of completeness.
const (
	Full        Completeness = "full"
	Partial     Completeness = "partial"
	Unspecified Completeness = "unspecified"
)

// The transports whose text is a copy, not the live page.
const (
	TransportSupplied = "supplied"
	TransportWayback  = "wayback"
)

// Response describes a fetch. A page and its capture share it.
type Response struct {
	URL          string       `json:"url" jsonschema:"The address as it was asked for."`
	FinalURL     string       `json:"final_url,omitempty" jsonschema:"The address after redirects."`
	Status       int          `json:"status,omitempty" jsonschema:"The HTTP status. A local file has 200."`
	ContentType  string       `json:"content_type,omitempty" jsonschema:"The media type that the body was read as."`
	Charset      string       `json:"charset,omitempty" jsonschema:"The character encoding that the server declared, which is needed to read the original again."`
	FetchedAt    time.Time    `json:"fetched_at,omitzero" jsonschema:"When the page was fetched."`
	Transport    string       `json:"transport,omitempty" jsonschema:"How it was fetched, such as http, file, wayback or supplied."`
	Worker       string       `json:"worker,omitempty" jsonschema:"The worker of a fleet that fetched it, by the name that its key is pinned under."`
	Title        string       `json:"title,omitempty" jsonschema:"The page's title."`
	Published    string       `json:"published,omitempty" jsonschema:"The day of publication, where known."`
	Completeness Completeness `json:"completeness,omitempty" jsonschema:"full, partial or unspecified."`
	Omitted      string       `json:"omitted,omitempty" jsonschema:"Why the page is partial."`
	CacheState   string       `json:"cache_state,omitempty" jsonschema:"hit, when a service answered with a stored copy."`
	CachedAt     string       `json:"cached_at,omitempty" jsonschema:"When that stored copy was made."`
	Private      bool         `json:"private,omitempty" jsonschema:"It was fetched with your cookies, or from a private address that its URL does not show, so a model on another machine is not given it."`
	Witness      *Witness     `json:"witness,omitempty" jsonschema:"With --witness, the archive's closest snapshot: witnessed, and then snapshot, timestamp and status, or reason."`
}

// Witness is what an independent archive holds of a page.
type Witness struct {
	Witnessed bool   `json:"witnessed" jsonschema:"Whether the archive has a snapshot."`
	Snapshot  string `json:"snapshot,omitempty" jsonschema:"The address of the closest one."`
	Timestamp string `json:"timestamp,omitempty" jsonschema:"When it was made, as YYYYMMDDhhmmss."`
	Status    string `json:"status,omitempty" jsonschema:"The HTTP status that the archive got."`
	Reason    string `json:"reason,omitempty" jsonschema:"Why there is none."`
}

// Page is a fetched document.
type Page struct {
	Response
	Trail
	Text     string `json:"text" jsonschema:"The content as Markdown."`
	Original []byte `json:"original_base64,omitempty" jsonschema:"The body as received, in base64."`
}

// CaptureOutcome says what recording a page did to the corpus.
type CaptureOutcome string

// The outcomes of recording a page.
const (
	CaptureNew       CaptureOutcome = "new"
	CaptureChanged   CaptureOutcome = "changed"
	CaptureUnchanged CaptureOutcome = "unchanged"
)

// Capture is a page that is durably stored in the corpus.
type Capture struct {
	ID       string         `json:"id" jsonschema:"The evidence row, such as E-01."`
	Outcome  CaptureOutcome `json:"outcome" jsonschema:"new, changed or unchanged."`
	File     string         `json:"file" jsonschema:"The capture file, from the project's root."`
	SHA256   string         `json:"sha256" jsonschema:"The hash of that file."`
	Seq      int            `json:"seq" jsonschema:"The ledger entry of this fetch."`
	Replaces string         `json:"replaces,omitempty" jsonschema:"For a changed page, the row of its earlier capture."`
	Response
	Trail
}

// Note asks for a change to one of the project's tables.
type Note struct {
	ID     string            `json:"id,omitempty" jsonschema:"The row to change. Absent for a new unknown or map row."`
	Cells  map[string]string `json:"cells,omitempty" jsonschema:"New text by column, such as finding, status or covered_by."`
	Quotes []string          `json:"quotes,omitempty" jsonschema:"Quotes to add to an evidence row's Finding."`
	Intent string            `json:"intent,omitempty" jsonschema:"New text for the Build intent section."`

	Candidate *Candidate `json:"candidate,omitempty" jsonschema:"A page to list in MAP.md: its url, and optionally title, owner and outline (a list of headings)."`
}

// Candidate is a page that may be worth collecting.
type Candidate struct {
	URL     string   `json:"url" jsonschema:"The page's address."`
	Title   string   `json:"title,omitempty" jsonschema:"The page's title."`
	Owner   string   `json:"owner,omitempty" jsonschema:"Who is likely to speak on it. The default is its site."`
	Outline []string `json:"outline,omitempty" jsonschema:"Its headings."`
}

// Row is a table row as it was written.
type Row struct {
	ID     string            `json:"id,omitempty" jsonschema:"The row's id."`
	File   string            `json:"file" jsonschema:"The file that changed, from the project's root."`
	Cells  map[string]string `json:"cells,omitempty" jsonschema:"Every cell of the row, by column."`
	Intent string            `json:"intent,omitempty" jsonschema:"The Build intent section, when that is what changed."`

	Candidate *Candidate `json:"candidate,omitempty" jsonschema:"The page that was listed in MAP.md, when that is what changed."`
}

// Severity is how much a diagnostic weighs in the verdict.
type Severity string

// The severities.
const (
	Pass Severity = "pass"
	Warn Severity = "warn"
	Fail Severity = "fail"
)

// Diagnostic is one result of one rule.
type Diagnostic struct {
	Check    string   `json:"check" jsonschema:"The check that the rule belongs to."`
	Rule     string   `json:"rule" jsonschema:"The rule's stable name."`
	Severity Severity `json:"severity" jsonschema:"pass, warn or fail."`
	File     string   `json:"file,omitempty" jsonschema:"The file concerned, from the project's root."`
	Line     int      `json:"line,omitempty" jsonschema:"The line of that file, from 1."`
	ID       string   `json:"id,omitempty" jsonschema:"The table row concerned."`
	Kind     string   `json:"kind,omitempty" jsonschema:"Which case of the rule this is, for rules that have several."`
	Message  string   `json:"message" jsonschema:"What was found. A pass says what it examined."`
	Passage  string   `json:"passage,omitempty" jsonschema:"For a quote that was not found, the nearest passage."`
	Remedy   string   `json:"remedy,omitempty" jsonschema:"What to do about it."`
}

// Verdict is the last word of a check.
type Verdict struct {
	Pass   bool           `json:"pass" jsonschema:"Whether nothing failed."`
	Counts map[string]int `json:"counts" jsonschema:"How many diagnostics there were of each severity; for claims and drift, the coverage and each outcome."`
	Checks []string       `json:"checks,omitempty" jsonschema:"The checks that ran."`
}

// Estimate is the most that a run could spend.
type Estimate struct {
	Pages     int      `json:"pages" jsonschema:"The most pages that would be fetched."`
	Searches  int      `json:"searches" jsonschema:"The searches that would be made: each query at each provider."`
	Providers []string `json:"providers,omitempty" jsonschema:"The providers that would be asked."`
}

// Skip is an item that a stage chose to leave.
type Skip struct {
	Stage   string `json:"stage" jsonschema:"The stage that skipped it."`
	Reason  string `json:"reason" jsonschema:"A stable word for why."`
	URL     string `json:"url,omitempty" jsonschema:"The page that was skipped."`
	Message string `json:"message,omitempty" jsonschema:"Detail for people."`
	ID      string `json:"id,omitempty" jsonschema:"For a fresh page, its evidence row. For a subtopic that is present, its row of the map."`
	File    string `json:"file,omitempty" jsonschema:"For a fresh page, its capture file."`
	Twin    string `json:"twin,omitempty" jsonschema:"For a duplicate, the URL that stands for it."`
	Trail
}

// Failure is an item, or with Fatal a whole stage, that went wrong.
type Failure struct {
	Stage     string    `json:"stage" jsonschema:"The stage that failed."`
	Reason    string    `json:"reason" jsonschema:"A stable word for why."`
	URL       string    `json:"url,omitempty" jsonschema:"The page that failed."`
	Message   string    `json:"message" jsonschema:"What happened, to what."`
	Remedy    string    `json:"remedy,omitempty" jsonschema:"What to do next."`
	Fatal     bool      `json:"fatal,omitempty" jsonschema:"The stage could not do all its work, so no verdict after it passes."`
	Passage   string    `json:"passage,omitempty" jsonschema:"For a refused quote, the nearest passage."`
	Provider  string    `json:"provider,omitempty" jsonschema:"The search provider that failed."`
	Status    int       `json:"status,omitempty" jsonschema:"The HTTP status, where there was one."`
	Transport string    `json:"transport,omitempty" jsonschema:"How the fetch was tried."`
	Worker    string    `json:"worker,omitempty" jsonschema:"The worker of a fleet that reported it."`
	FetchedAt time.Time `json:"fetched_at,omitzero" jsonschema:"When the fetch was tried."`
	InputLine int       `json:"input_line,omitempty" jsonschema:"The line of input that could not be used."`
	Input     string    `json:"input,omitempty" jsonschema:"The start of that line."`
	Trail
}
