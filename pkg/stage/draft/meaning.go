package draft

import (
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/model/local"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// The closeness from which a passage answers. The higher one holds where the sources
// lack a word of the question, and for a server's model, whose scale is not known.
const nearEnough, surelyNear = 0.38, 0.5

// openEmbedder opens the local model that ranked the passages, if one did.
func (m *reportInput) openEmbedder(ctx context.Context, s *settings.Values) (err error) {
	m.wantsMeaning = s.EmbedModel != ""
	if slices.ContainsFunc(m.subquestions, (*subquestion).isRankedByMeaning) && local.IsLocal(s.EmbedModel) {
		if m.embedder, err = local.OpenEmbedder(ctx, s.EmbedModel, s); local.IsUnavailable(err) {
			return nil
		}
	}
	return err
}

func (p *subquestion) isRankedByMeaning() bool { return p.closeness() > 0 }

// closeness returns that of the nearest passage.
func (p *subquestion) closeness() (nearest float64) {
	for _, f := range p.passages {
		nearest = max(nearest, f.Closeness)
	}
	return nearest
}

// relevantByMeaning returns the excerpts that bear on a subquestion: none, unless
// some passage is near enough to answer it.
func (m *reportInput) relevantByMeaning(ctx context.Context, p *subquestion, n *weightedTerms) (excerpts []excerpt, err error) {
	const besideBest, mostTried = 0.6, 10
	best := p.closeness()
	answered := best >= surelyNear || best >= nearEnough && n.unknown == 0
	if n.unknown&n.names != 0 { // a name has no paraphrase
		answered = slices.ContainsFunc(p.passages, n.isAnsweredBy)
	}
	for _, f := range p.passages {
		switch {
		case !answered || f.Closeness < besideBest*best:
			f.skipReason = offTopic
		case len(excerpts) == mostTried:
			f.skipReason = outranked
		default:
			lines := linesOf(f.Snippet)
			cosines, err := m.cosines(ctx, p.query, lines)
			if err != nil {
				return nil, err
			}
			excerpts = append(excerpts, excerptOf(f, lines, cosines, len(excerpts)))
		}
	}
	return excerpts, nil
}

// cosines returns how near each line is to a query, and at least a little.
func (m *reportInput) cosines(ctx context.Context, query string, lines []line) ([]float64, error) {
	const least = 0.01
	if len(lines) <= 1 {
		return []float64{least}, nil
	}
	texts := []string{query}
	for _, l := range lines {
		texts = append(texts, withoutCodeMarks(l.label+" "+l.text))
	}
	vectors, err := m.embedder.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	cosines := make([]float64, len(lines))
	for i, v := range vectors[1:] {
		for d := range v {
			cosines[i] += float64(v[d] * vectors[0][d])
		}
		cosines[i] = max(least, cosines[i])
	}
	return cosines, nil
}
