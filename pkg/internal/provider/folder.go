package provider

import (
	"context"
	"fmt"

	"github.com/citekit/citekit/pkg/internal/document"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/local"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/retrieval"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

const folderName = "local"

// folder is the provider local:DIR. It gives one hit for each document.
type folder struct {
	Options
	dir   string
	shelf shelf
	files []shelvedFile // by their numbers in the index
}

type shelvedFile struct {
	local.File
	unlisted         error // set for a folder that could not be listed
	title, published string
}

func openFolder(dir string, o Options) (searcher, error) {
	if dir == "" {
		return nil, failure.New(badProvider, "the provider local needs a folder").WithRemedy("write it like local:docs")
	}
	return &folder{Options: o, dir: dir}, local.RequireFolder(dir)
}

func (f *folder) Search(ctx context.Context, q Query) ([]stream.Hit, error) {
	index, err := f.shelf.open(ctx, f.build)
	if err != nil {
		return nil, err
	}
	var hits []stream.Hit
	for _, match := range index.Search(q.Text, q.Limit, 1) {
		file := f.files[match.Document]
		hits = append(hits, stream.Hit{
			URL:       file.URL,
			Title:     file.title,
			Published: file.published,
			Heading:   match.Heading,
			Snippet:   match.Text,
			LocalFile: file.Locate(),
			Trail:     stream.Trail{SourceType: stream.Primary},
		})
	}
	return hits, nil
}

func (f *folder) build(ctx context.Context) (*retrieval.Index, error) {
	root := project.Find()
	for file, err := range local.Walk(root, f.dir) {
		f.files = append(f.files, shelvedFile{File: file, unlisted: err})
	}
	allowance := local.NewAllowance(root, []string{f.dir})
	return indexReadable(ctx, f.Options, f.dir, len(f.files), func(n int) (retrieval.Document, error) {
		file := &f.files[n]
		if file.unlisted != nil {
			return retrieval.Document{}, file.unlisted
		}
		doc, err := f.read(ctx, allowance, file.File)
		file.title, file.published = doc.Title, doc.Published
		return retrieval.Document{Title: doc.Title, Text: doc.Text}, err
	})
}

func (f *folder) read(ctx context.Context, allowance *local.Allowance, file local.File) (doc document.Document, err error) {
	opened, err := allowance.Open(file)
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
		doc, err = document.Read(ctx, body, document.Options{URL: file.URL})
	}
	if err != nil {
		return document.Document{}, fmt.Errorf("%s: %w", file.URL, err)
	}
	return doc, nil
}
