package localsearch

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/extract"
	"github.com/citekit/citekit/pkg/internal/search/index"
	"github.com/citekit/citekit/pkg/internal/search/semantic"
	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

const folderName = "local"

// folderSearcher is the provider local:DIR. It gives one hit for each document.
type folderSearcher struct {
	source.Options
	dir    string
	ranker *semanticRanker

	// It is indexed when the first query comes, so that a stream without one costs nothing.
	once  sync.Once
	index *index.Index
	err   error
	files []indexedFile // by their numbers in the index
}

type indexedFile struct {
	files.File
	title, published, text string
}

func openFolder(dir string, o source.Options) (source.Searcher, error) {
	if dir == "" {
		return nil, failure.New(source.BadProvider, "the provider local needs a folder").WithRemedy("write it like local:docs")
	}
	if err := files.RequireFolder(dir); err != nil {
		return nil, err
	}
	ranker, err := newSemanticRanker(o)
	return &folderSearcher{Options: o, dir: dir, ranker: ranker}, err
}

func (f *folderSearcher) Search(ctx context.Context, q source.Query) ([]stream.Hit, error) {
	if f.once.Do(func() { f.index, f.err = f.build(ctx) }); f.err != nil {
		return nil, f.err
	}
	passages, err := f.rank(ctx, q)
	if err != nil {
		return nil, err
	}
	var hits []stream.Hit
	for _, found := range passages {
		file := f.files[found.Document]
		hit := stream.Hit{
			URL:       file.URL,
			Title:     file.title,
			Published: file.published,
			Heading:   found.Heading,
			Snippet:   found.Widened(file.text, f.Settings.Widen),
			LocalFile: file.Locate(),
			Trail:     stream.Trail{SourceType: stream.Primary},
		}
		if shows, err := f.showsSecret(ctx, hit, file.text); err != nil {
			return nil, err
		} else if !shows {
			hits = append(hits, hit)
		}
	}
	return hits, nil
}

// showsSecret reports whether a hit's own words seem to hold a secret, and if so
// warns. A hit goes to the screen and into saved runs before any page is refused.
func (f *folderSearcher) showsSecret(ctx context.Context, hit stream.Hit, text string) (bool, error) {
	if f.CheckSecrets == nil {
		return false, nil
	}
	ctx = context.WithoutCancel(ctx) // an interrupt lets a search finish
	page := &stream.Page{Response: stream.Response{URL: hit.URL, Title: hit.Title + "\n" + hit.Heading + "\n" + hit.Snippet}}
	refusal, err := f.CheckSecrets(ctx, page)
	if refusal == nil {
		return false, err
	}
	page.Text = text // for the line's number
	if refusal, err = f.CheckSecrets(ctx, page); refusal != nil {
		f.Warnf("a result is left out: %s\n%s", refusal.Message, refusal.Remedy)
	}
	return true, err
}

func (f *folderSearcher) rank(ctx context.Context, q source.Query) ([]semantic.Found, error) {
	byWords := func(limit, perDocument int) ([]semantic.Found, error) {
		matches, err := f.index.Search(q.Text, limit, perDocument)
		found := make([]semantic.Found, len(matches))
		for i := 0; err == nil && i < len(matches); i++ {
			found[i].Document = matches[i].Document
			found[i].Passage, err = matches[i].In(f.files[matches[i].Document].text)
		}
		return found, err
	}
	if !f.ranker.canRank(q) {
		return byWords(q.Limit, 1)
	}
	return f.ranker.fuse(ctx, q, 1, f.documents, byWords)
}

func (f *folderSearcher) documents() []semantic.Document {
	documents := make([]semantic.Document, len(f.files))
	for i, file := range f.files {
		documents[i] = semantic.Document{Title: file.title, Text: file.text, Private: true}
	}
	return documents
}

func (f *folderSearcher) build(ctx context.Context) (*index.Index, error) {
	root := project.Find()
	isIgnored, err := files.Ignored(ctx, root, f.dir)
	if err != nil {
		return nil, err
	}
	var problems []error // by file
	for file, unlisted := range files.Walk(root, f.dir) {
		if !isIgnored(file) {
			f.files, problems = append(f.files, indexedFile{File: file}), append(problems, unlisted)
		}
	}
	allowlist := files.NewAllowlist(root, []string{f.dir})
	built, err := index.Build(ctx, len(f.files), func(n int) index.Document {
		var doc extract.Document
		file := &f.files[n]
		if problems[n] == nil {
			doc, problems[n] = f.read(ctx, allowlist, file.File)
		}
		file.title, file.published, file.text = doc.Title, doc.Published, doc.Text
		return index.Document{Title: doc.Title, Text: doc.Text}
	})
	// Hits from the other files would look like a search of the whole folder.
	if i := slices.IndexFunc(problems, extract.IsNotInstalled); i >= 0 {
		return nil, problems[i]
	}
	if err == nil {
		warnUnread(f.Options, f.dir, problems)
	}
	return built, err
}

func (f *folderSearcher) read(ctx context.Context, allowlist *files.Allowlist, file files.File) (doc extract.Document, err error) {
	opened, err := allowlist.Open(file)
	if err != nil {
		return doc, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return doc, err
	}
	body, err := web.LimitsOf(f.Settings).Read(opened, info.Size())
	if err == nil {
		doc, err = extract.Read(ctx, body, extract.Options{URL: file.URL})
	}
	if err != nil {
		return extract.Document{}, fmt.Errorf("%s: %w", file.URL, err)
	}
	return doc, nil
}
