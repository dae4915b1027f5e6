package source

import (
	"context"
	"slices"
	"sync"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/pkg/internal/search/indexcache"
	"github.com/citekit/citekit/pkg/internal/search/semantic"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// meaning adds the ranking of --embed-model to a provider's ranking by words.
// A model that fails leaves that ranking as it is, and is told of once.
type meaning struct {
	Options
	client *openai.Client

	building, telling sync.Once
	index             *semantic.Index // nil if there is none to search
}

func openMeaning(o Options) (*meaning, error) {
	if o.Settings.EmbedModel == "" {
		return &meaning{}, nil
	}
	client, err := openai.New(o.Settings)
	return &meaning{Options: o, client: client}, err
}

func (m *meaning) isWanted() bool { return m.client != nil }

type wordRanking func(limit, perDocument int) ([]semantic.Found, error)

// fuse returns the best passages by both rankings. Only the first call asks for the documents.
func (m *meaning) fuse(ctx context.Context, q Query, perDocument int, documents func() []semantic.Document, byWords wordRanking) ([]semantic.Found, error) {
	m.building.Do(func() { m.tell(ctx, m.build(ctx, documents())) })
	if m.index != nil {
		candidates, err := byWords(semantic.Depth(q.Limit), semantic.PerDocument)
		if err != nil {
			return nil, err
		}
		found, err := m.index.Search(ctx, q.Text, q.Private, candidates, q.Limit, perDocument)
		if m.tell(ctx, err); err == nil {
			return found, nil
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return byWords(q.Limit, perDocument)
}

func (m *meaning) tell(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		m.telling.Do(func() { m.Warnf("ranking by words alone: %s", openai.Explain(err)) })
	}
}

func (m *meaning) build(ctx context.Context, documents []semantic.Document) error {
	name := m.Settings.EmbedModel
	if slices.ContainsFunc(documents, func(d semantic.Document) bool { return d.Private }) && !m.client.MayReadPrivate(ctx, name) {
		m.Warnf("%s", openai.Explain(openai.Withhold(name)))
		for i := range documents {
			if documents[i].Private {
				documents[i] = semantic.Document{}
			}
		}
	}
	index := semantic.New(documents, func(ctx context.Context, texts []string, private bool) ([][]float32, error) {
		return m.client.Embed(ctx, name, texts, private)
	})
	if index.IsEmpty() {
		return nil
	}
	err := m.fill(ctx, index)
	if err == nil {
		m.index = index
	}
	return err
}

func (m *meaning) fill(ctx context.Context, index *semantic.Index) (err error) {
	var shelf semantic.Shelf
	keeping := "; outside a project their vectors are not kept"
	if root := project.Find(); root != "" {
		if shelf, err = indexcache.OpenShelf(root, ".vectors-"+digest.Of(m.Settings.EmbedModel)[:12]); err != nil {
			return err
		}
		keeping = ""
	}
	bar := terminal.StartProgress("embedding")
	defer bar.Stop()
	return index.Fill(ctx, shelf, func(done, total int) {
		if done == 0 {
			m.Warnf("embedding %s with %s%s", plain.Count(total, "passage"), m.Settings.EmbedModel, keeping)
		}
		bar.Total.Store(int64(total))
		bar.Done.Store(int64(done))
	})
}
