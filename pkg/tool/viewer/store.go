package viewer

import (
	"cmp"
	"errors"
	"io/fs"
	"path"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/publish/runtree"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// A store reads captures and saved runs. Anyone may have written a stream, so the
// files that it names are opened only through the project's tree.
type store struct {
	tree         corpus.Tree // nil outside a project
	maxLineBytes int64
	maxDepth     int

	problems map[[2]string]string // by file and hash, so that a redraw hashes nothing
	snapshot *corpus.Snapshot
	sizes    [2]int64 // of the ledger and the evidence table, when the snapshot was taken
}

func openStore(dir string) (lib *store, err error) {
	lib = &store{maxLineBytes: stream.DefaultMaxLineBytes, maxDepth: stream.DefaultMaxDepth, problems: map[[2]string]string{}}
	if dir != "" {
		lib.tree, err = corpus.OpenTree(dir)
	}
	return lib, err
}

// corpus is read when first needed, and again as a live run adds to it. It takes
// no lock, which would freeze the screen behind a writer.
func (l *store) corpus() *corpus.Snapshot {
	var sizes [2]int64
	for i, name := range []string{project.Ledger, project.Evidence} {
		if file, size, err := l.tree.Open(name); err == nil {
			sizes[i] = size
			file.Close()
		}
	}
	if l.snapshot == nil || sizes != l.sizes {
		l.snapshot, l.sizes = corpus.Read(l.tree), sizes
	}
	return l.snapshot
}

// namedFile returns the capture file that a record names, if any.
func namedFile(n *runtree.Node) string {
	switch file := n.Trail("file"); n.Line.Type {
	case stream.TypeCapture, stream.TypeHit, stream.TypeSkip:
		if file != "" {
			return path.Clean(file)
		}
	default:
	}
	return ""
}

// captureProblem says what is wrong with the capture that a record names, or returns "".
func (l *store) captureProblem(n *runtree.Node) string {
	file := namedFile(n)
	if file == "" {
		return ""
	}
	key := [2]string{file, n.Trail("sha256")}
	if _, known := l.problems[key]; !known {
		_, l.problems[key] = l.readCapture(file, key[1])
	}
	return l.problems[key]
}

func (l *store) readCapture(file, sha256 string) (text, problem string) {
	if l.tree == nil {
		return "", "capture not read: there is no project here; name it with -C DIR"
	}
	text, err := corpus.ReadFile(l.tree, file, capture.MaxBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", cmp.Or(l.redaction(file), "capture missing: "+file)
	case err != nil:
		return "", "capture not read: " + file + ": " + cmp.Or(errors.Unwrap(err), err).Error()
	case sha256 != "" && digest.Of(text) != sha256:
		return text, "capture altered: " + file + " is not as it was recorded"
	}
	return text, ""
}

// redaction also knows a capture by the name that its redaction left in saved runs.
func (l *store) redaction(file string) string {
	for _, entry := range l.corpus().Ledger.Entries {
		if entry.Op == ledger.Redact && path.Base(file) == capture.RedactedName(entry.Raw) {
			return "capture redacted: " + entry.Reason
		}
	}
	if entry := l.corpus().Index().Redaction(file); entry != nil {
		return "capture redacted: " + entry.Reason
	}
	return ""
}

// documentOf returns the text behind a record, or nil if it has none.
func (l *store) documentOf(n *runtree.Node, run *runtree.Tree) *document {
	clear(l.problems) // the list must not contradict what is found now
	doc := &document{
		title: n.Trail("title"), url: n.Trail("url"), quotes: quotesOf(n),
		query: n.Trail("q"), snippet: n.Trail("snippet"), heading: n.Trail("heading"),
	}
	page, inStream := run.Page(doc.url)
	file := namedFile(n)
	if file == "" && l.tree != nil {
		file = l.impliedCapture(n)
	}
	var record stream.Page
	switch {
	case file != "":
		l.fill(doc, file, n.Trail("sha256"))
	case inStream && page.Decode(&record) == nil:
		doc.title, doc.body = record.Title, record.Text
	case n.Line.Type == stream.TypePage, n.Line.Type == stream.TypeSupport && doc.url != "":
		doc.problem = "the text is neither in the stream nor in the project"
	default:
		return nil
	}
	return doc
}

// impliedCapture finds the capture of a record that names it by a hash, a row or a twin.
func (l *store) impliedCapture(n *runtree.Node) string {
	switch n.Line.Type {
	case stream.TypeSupport:
		sha256 := n.Trail("sha256")
		for _, entry := range l.corpus().Ledger.Entries {
			if entry.Op == ledger.Scrape && sha256 != "" && entry.BodySHA256 == sha256 {
				return entry.Raw
			}
		}
	case stream.TypeSkip:
		if twin := n.Trail("twin"); twin != "" {
			if page := l.corpus().Index().At(urls.Key(twin)); page != nil {
				return page.Capture.Raw
			}
		}
	case stream.TypeDrift, stream.TypeDiagnostic, stream.TypeRow:
		id := n.Trail("id")
		if n.Trail("outcome") != string(stream.Gone) { // a quote that is gone is only in the old capture
			id = cmp.Or(n.Trail("new_id"), id)
		}
		if row := l.corpus().Evidence.Find(id); row != nil {
			return l.corpus().CaptureFile(row)
		}
	default:
	}
	return ""
}

func (l *store) fill(doc *document, file, sha256 string) {
	doc.file = file
	if l.tree != nil {
		if doc.problem = l.redaction(file); doc.problem != "" { // even if the file has come back
			return
		}
		if row := l.corpus().RowsByCapture()[file]; row != nil {
			doc.id = row.ID()
			if entry := l.corpus().FetchOf(row); entry != nil {
				sha256 = cmp.Or(entry.BodySHA256, sha256)
			}
			if len(doc.quotes) == 0 {
				doc.quotes, _ = quote.Parse(row.Get(table.Finding))
			}
		}
	}
	text, problem := l.readCapture(file, sha256)
	page := capture.Parse(text)
	doc.problem, doc.body, doc.retrieved = problem, page.Body, page.Retrieved
	doc.title, doc.url = cmp.Or(page.Title, doc.title), cmp.Or(page.URL, doc.url)
}
