package wiki

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/wiki/article"
	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/parallel"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// source is the newest capture of a document.
type source struct {
	corpus.Source
	sha256, text string
	// article is nil when the capture is not as the ledger has it.
	article *article.Article
	// page is not yet among the wiki's when it has no file.
	page *page
	file fileState
}

// fileState says what has become of a file in the project.
type fileState string

const (
	filePresent fileState = "present"
	fileDeleted fileState = "deleted"
)

// readSources makes each source's article, and finds or names its page.
func (w *Wiki) readSources() error {
	for _, name := range []string{project.Evidence, project.Ledger} {
		if err := w.snapshot.Errors[name]; err != nil && (!w.snapshot.Missing(name) || len(w.pages) > 0) {
			return failure.New("corpus-unreadable", "%s cannot be read: %v", name, err).WithRemedy("run: cite check")
		}
	}
	w.sources, w.byKey = nil, map[string]*source{}
	for _, current := range w.snapshot.Current() {
		if w.snapshot.Index().Redaction(current.Entry.Raw) == nil {
			s := &source{Source: current}
			w.sources, w.byKey[urls.Key(s.Entry.URL)] = append(w.sources, s), s
		}
	}
	// Of two that want one name, the better document gets it, whichever was fetched first.
	slices.SortFunc(w.sources, func(a, b *source) int {
		return cmp.Or(cmp.Compare(a.plainTextRank(), b.plainTextRank()), cmp.Compare(a.Entry.URL, b.Entry.URL))
	})
	parallel.Each(w.sources, w.readArticle)
	for _, p := range w.pages {
		if s := w.sourceOf(p); s != nil && s.page == nil {
			s.page = p
		}
	}
	for _, s := range w.sources {
		if s.page == nil && s.article != nil {
			s.page = newPage(w.reservePath("sources/"+files.WithoutClimb(s.location()), s.Entry.URL))
		}
		s.file = w.fileStateOf(s)
	}
	return nil
}

// fileStateOf says whether a source's file is still in the project. It relies on the
// page's stamp, since a file that was always outside the project has the same kind of URL
// as one that has been deleted.
func (w *Wiki) fileStateOf(s *source) fileState {
	if s.page == nil || !s.isInProject() {
		return ""
	}
	switch _, err := w.root.Stat(s.location()); {
	case err == nil:
		return filePresent
	case errors.Is(err, fs.ErrNotExist) && s.page.stamp.File != "":
		return fileDeleted
	}
	return s.page.stamp.File
}

// isInProject reports whether a source's URL is the path of a file in the project.
func (s *source) isInProject() bool {
	return files.IsRelativeURL(s.Entry.URL) && !files.IsOutside(s.Entry.URL) && s.Entry.AskedURL() == s.Entry.URL
}

// fileStateChanged reports whether the file has been deleted, or put back, since its page was built.
func (s *source) fileStateChanged() bool {
	return (s.file == fileDeleted) != (s.page.stamp.File == fileDeleted)
}

func (w *Wiki) sourceOf(p *page) *source {
	if p.stamp.Type != typeSource {
		return nil
	}
	return w.byKey[urls.Key(p.stamp.From)]
}

func (w *Wiki) readArticle(s *source) {
	c, sha256, intact := w.snapshot.ReadVerified(s.Entry)
	if !intact {
		return
	}
	s.sha256, s.text = sha256, c.Body
	in := article.Input{Text: c.Body, Title: c.Title, Name: path.Base(s.location()), Plain: s.plainTextRank() > 0, Untagged: w.untagged}
	if s.isData() {
		in.Text = article.CodeBlock(strings.TrimPrefix(path.Ext(in.Name), "."), c.Body)
	}
	s.article = article.New(in)
}

// location returns a file's path, or a page's host and path.
func (s *source) location() string {
	if urls.IsFile(s.Entry.URL) {
		return strings.ReplaceAll(files.PathOf(s.Entry.URL), `\`, "/")
	}
	host, rest := urls.HostAndPath(s.Entry.URL)
	return host + "/" + cmp.Or(strings.Trim(percentDecode(rest), "/"), "index")
}

func (s *source) extension() string { return strings.ToLower(path.Ext(s.location())) }

func (s *source) isData() bool {
	return slices.Contains([]string{".json", ".xml", ".csv", ".tsv"}, s.extension()) || strings.Contains(s.Entry.ContentType, "json")
}

// plainTextRank is 1 for a source in plain text and 0 for any other, so that plain text
// sorts last.
func (s *source) plainTextRank() int {
	switch s.extension() {
	case ".txt", ".text", ".rst", ".adoc", ".org":
		return 1
	case "":
		if strings.HasPrefix(s.Entry.ContentType, "text/plain") {
			return 1
		}
	}
	return 0
}

func referenceTo(entry *ledger.Entry, id, sha256 string) reference {
	return reference{entry.URL, id, sha256, entry.SourceSHA256}
}

// contentOf returns a source's page, and the edges that start there.
func (w *Wiki) contentOf(s *source) (content, []Edge) {
	l := w.newLinker(s.page, s.Entry.URL)
	return content{
		kind: typeSource, from: s.Entry.URL, hash: s.sha256, day: ledger.Day(s.Entry.At), file: s.file,
		title: s.article.Title, summary: s.article.Summary, tags: s.article.Tags,
		sources: []reference{referenceTo(s.Entry, s.ID, s.sha256)},
		text:    s.provenance() + "\n\n" + s.article.Markdown(l.target),
	}, l.edges
}

// provenance is the line that tells a reader what the page is a copy of.
func (s *source) provenance() string {
	line := "Source: " + markdown.CodeSpan(article.CleanLine(s.location()))
	if url := article.CleanLine(s.Entry.URL); urls.IsWeb(url) {
		line = "Source: [" + markdown.Escape(url) + "](" + markdown.Destination(url) + ")"
	}
	line += ", captured " + markdown.Escape(article.CleanLine(ledger.Day(s.Entry.At))) + "."
	if s.file == fileDeleted {
		line += " **The file has since been deleted or moved.**"
	}
	if label := terminal.CopyLabel(s.Entry.Transport); label != "" {
		line += " **This is from the " + label + ", not the live page.**"
	}
	if s.Entry.Private {
		line += " **This is a " + terminal.PrivateLabel + ", read with a login or from a private address.**"
	}
	if omitted := s.Entry.Omitted; omitted != "" && !s.Entry.IsMerelyShort() {
		line += " **Partial:** " + markdown.Escape(article.CleanLine(omitted)) + "."
	}
	return line
}
