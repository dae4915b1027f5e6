package localsearch

import (
	"context"
	"slices"
	"sync"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/model/local"
	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/pkg/internal/search/indexcache"
	"github.com/citekit/citekit/pkg/internal/search/semantic"
	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/question"
)

// A semanticRanker adds the ranking of --embed-model to a provider's ranking by
// words. If the model fails, it warns once and leaves the ranking by words as it
// is.
type semanticRanker struct {
	source.Options
	client *openai.Client // nil unless the model is on a server

	building, warning sync.Once
	index             semanticIndex // nil if there is none to search
	err               error         // of a local model that the user has to mend
}

// A semanticIndex is a [semantic.Index] or a [semantic.Shortlist].
type semanticIndex interface {
	Depth(limit int) (passages, perDocument int)
	Search(ctx context.Context, query string, private bool, byWords []semantic.Found, limit, perDocument int) ([]semantic.Found, error)
}

func newSemanticRanker(o source.Options) (*semanticRanker, error) {
	if name := o.Settings.EmbedModel; name == "" || local.IsLocal(name) {
		return &semanticRanker{Options: o}, nil
	}
	client, err := openai.New(o.Settings)
	return &semanticRanker{Options: o, client: client}, err
}

// canRank reports whether there is a model for a query. The default one knows only English.
func (m *semanticRanker) canRank(q source.Query) bool {
	name := m.Settings.EmbedModel
	return name != "" && (name != settings.DefaultEmbedModel || !question.IsForeign(q.Text))
}

type wordRanking func(limit, perDocument int) ([]semantic.Found, error)

// fuse returns the best passages by both rankings. Only the first call asks for the documents.
func (m *semanticRanker) fuse(ctx context.Context, q source.Query, perDocument int, documents func() []semantic.Document, byWords wordRanking) ([]semantic.Found, error) {
	m.building.Do(func() {
		if m.client != nil {
			m.warnOnce(ctx, m.build(ctx, documents()))
		} else if m.err = m.buildShortlist(ctx, documents()); local.IsUnavailable(m.err) {
			m.warnOnce(ctx, m.err)
			m.err = nil
		}
	})
	if m.err != nil {
		return nil, m.err
	}
	if m.index != nil {
		candidates, err := byWords(m.index.Depth(q.Limit))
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

func (m *semanticRanker) buildShortlist(ctx context.Context, documents []semantic.Document) error {
	if len(documents) == 0 {
		return nil
	}
	embedder, err := local.OpenEmbedder(ctx, m.Settings.EmbedModel, m.Settings)
	if err != nil {
		return err
	}
	bar := terminal.StartProgress("embedding")
	defer bar.Stop()
	shortlist, err := semantic.NewShortlist(ctx, documents, func(ctx context.Context, texts []string, _ bool) ([][]float32, error) {
		return embedder.Embed(ctx, texts)
	}, func(done, total int) {
		bar.Total.Store(int64(total))
		bar.Done.Store(int64(done))
	})
	if err == nil {
		m.index = shortlist
	}
	return err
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
