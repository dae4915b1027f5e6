package localsearch

import (
	"context"
	"slices"
	"sync"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/pkg/internal/search/indexcache"
	"github.com/citekit/citekit/pkg/internal/search/semantic"
	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// A semanticRanker adds the ranking of --embed-model to a provider's ranking by
// words. If the model fails, it warns once and leaves the ranking by words as it
// is.
type semanticRanker struct {
	source.Options
	client *openai.Client

	building, warning sync.Once
	index             *semantic.Index // nil if there is none to search
}

func newSemanticRanker(o source.Options) (*semanticRanker, error) {
	if o.Settings.EmbedModel == "" {
		return &semanticRanker{}, nil
	}
	client, err := openai.New(o.Settings)
	return &semanticRanker{Options: o, client: client}, err
}

func (m *semanticRanker) isEnabled() bool { return m.client != nil }

type wordRanking func(limit, perDocument int) ([]semantic.Found, error)

// fuse returns the best passages by both rankings. Only the first call asks for the documents.
func (m *semanticRanker) fuse(ctx context.Context, q source.Query, perDocument int, documents func() []semantic.Document, byWords wordRanking) ([]semantic.Found, error) {
	m.building.Do(func() { m.warnOnce(ctx, m.build(ctx, documents())) })
	if m.index != nil {
		candidates, err := byWords(semantic.Depth(q.Limit), semantic.PerDocument)
		if err != nil {
			return nil, err
		}
		found, err := m.index.Search(ctx, q.Text, q.Private, candidates, q.Limit, perDocument)
		if m.warnOnce(ctx, err); err == nil {
			return found, nil
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return byWords(q.Limit, perDocument)
}

func (m *semanticRanker) warnOnce(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		m.warning.Do(func() { m.Warnf("ranking by words alone: %s", openai.Explain(err)) })
	}
}

func (m *semanticRanker) build(ctx context.Context, documents []semantic.Document) error {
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

func (m *semanticRanker) fill(ctx context.Context, index *semantic.Index) (err error) {
	var store semantic.Store
	note := "; outside a project their vectors are not kept"
	if root := project.Find(); root != "" {
		if store, err = indexcache.OpenStore(root, ".vectors-"+digest.Of(m.Settings.EmbedModel)[:12]); err != nil {
			return err
		}
		note = ""
	}
	bar := terminal.StartProgress("embedding")
	defer bar.Stop()
	return index.Fill(ctx, store, func(done, total int) {
		if done == 0 {
			m.Warnf("embedding %s with %s%s", plain.Count(total, "passage"), m.Settings.EmbedModel, note)
		}
		bar.Total.Store(int64(total))
		bar.Done.Store(int64(done))
	})
}
