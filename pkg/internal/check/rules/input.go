package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/policy"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/stream"
)

// checkInput is all that the rules read: a snapshot, the options, and what is
// derived from them once.
type checkInput struct {
	*corpus.Snapshot
	Options

	// evidence is the rows of EVIDENCE.md that have a valid id.
	evidence []*evidence
	unknowns []*unknown
	// captures is every file that the listing, the ledger or a row takes for a
	// capture.
	captures    map[string]*captureFile
	captureList []*captureFile
	// removed is the files that are absent on purpose, as [RemovedFiles] gives them.
	removed map[string]*ledger.Entry

	policy         policy.Policy
	policyProblems []textfile.Problem

	// These cost something, so they wait until a rule asks.
	originals   func() map[string]*storedFile
	recorded    func() []recordedFile
	sourcings   func() []sourcing
	checkpoints func() []*checkpoint

	checksCitations  bool
	examinedAnything bool
}

// evidence is a row of EVIDENCE.md, with its capture, ledger entry and quotes.
type evidence struct {
	*table.Row
	capture *captureFile  // nil when the row names none
	fetch   *ledger.Entry // the entry that recorded the capture, or nil
	quotes  []quoteResult
	// malformed counts the quote markers that could not be read.
	malformed int
	conflict  *lexical.Conflict // between its Finding and its page, or nil
	// unrelatedTo is those of citedBy whose question shares no word with its page.
	citedBy, unrelatedTo []*unknown
	// heldQuotes is the quotes in their Evidence cells that its page holds.
	heldQuotes []string

	cited        bool        // by an unknown
	samePage     []*evidence // all the rows of its page, if there are several
	supersededBy *evidence
}

// quoteResult is a quote, and the result of searching for it.
type quoteResult struct {
	quote.Quote
	quote.Match
	nearest string
	// outsideMain says that the capture lacks it and the original shows it.
	outsideMain bool
	// With Deep, notInOriginal says that only the capture holds it, and
	// originalErr why that could not be told.
	notInOriginal bool
	originalErr   error
}

func (e *evidence) is(sourceType stream.SourceType) bool {
	return e.Get(table.Type) == string(sourceType)
}

func (e *evidence) hasCapture() bool { return e.capture != nil && e.capture.err == nil }

func newSubject(snapshot *corpus.Snapshot, options Options, checks []*Check) *checkInput {
	s := &checkInput{Snapshot: snapshot, Options: options, captures: make(map[string]*captureFile, len(snapshot.Captures)), removed: RemovedFiles(snapshot)}
	s.recorded, s.sourcings, s.checkpoints = sync.OnceValue(s.listRecorded), sync.OnceValue(s.classifyClosedUnknowns), sync.OnceValue(s.readCheckpoints)
	s.originals = sync.OnceValue(s.hashOriginals)
	s.policy, s.policyProblems = policy.Read(s.Tree)
	s.policy = options.tighten(s.policy)
	s.checksCitations = slices.Contains(checks, citations)
	s.linkEvidence(s.checksCitations || slices.Contains(checks, unknownClosure) || slices.Contains(checks, custom))
	s.linkUnknowns()
	s.readCaptures()
	s.groupByPage()
	return s
}

func (s *checkInput) linkEvidence(withQuotes bool) {
	// The ledger goes first: its order is that of the files on disk, and of the rows.
	for _, entry := range s.entriesWithFiles() {
		switch file := s.captureAt(entry.Raw); entry.Op {
		case ledger.Prior: // its text was typed, so it can back no row
		case ledger.Confirm:
			file.confirmedAt = max(file.confirmedAt, entry.At)
		default:
			file.fetch = entry
		}
	}
	for _, listed := range s.Captures {
		s.captureAt(listed.Path)
	}
	for _, row := range s.Evidence.ValidRows() {
		e := &evidence{Row: row}
		if name := s.CaptureFile(row); name != "" {
			e.capture = s.captureAt(name)
			e.capture.rows, e.fetch = append(e.capture.rows, e), e.capture.fetch
		}
		if withQuotes {
			e.parseQuotes(s.includesFormat(secondFormat))
		}
		s.evidence = append(s.evidence, e)
	}
}

func (e *evidence) parseQuotes(withLoose bool) {
	var quotes []quote.Quote
	quotes, e.malformed = quote.Parse(e.Get(table.Finding))
	for _, q := range quotes {
		if withLoose || !q.IsLoose {
			e.quotes = append(e.quotes, quoteResult{Quote: q})
		}
	}
}

func (s *checkInput) captureAt(name string) *captureFile {
	if file := s.captures[name]; file != nil {
		return file
	}
	if clean := path.Clean(strings.ReplaceAll(name, `\`, "/")); clean != name {
		return s.captureAt(clean)
	}
	file := &captureFile{storedFile: storedFile{path: name}}
	s.captures[name], s.captureList = file, append(s.captureList, file)
	return file
}

// entriesWithFiles returns the entries that name a file.
func (s *checkInput) entriesWithFiles() []*ledger.Entry {
	return slices.DeleteFunc(slices.Clone(s.Ledger.Entries), func(e *ledger.Entry) bool { return e.Op == ledger.Fail || e.Op == ledger.Redact || e.Raw == "" })
}

// eachRow returns a rule function that calls judge for each evidence row.
func eachRow(judge func(*pass, *evidence)) func(*pass) {
	return func(p *pass) {
		for _, e := range p.evidence {
			judge(p, e)
		}
	}
}

// eachCapturedRow is eachRow for the rows whose capture could be read.
func eachCapturedRow(judge func(*pass, *evidence)) func(*pass) {
	return eachRow(func(p *pass, e *evidence) {
		if e.hasCapture() {
			judge(p, e)
		}
	})
}
