package source

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/stream"
)

// Panel is the providers of one run. It may be used from any goroutine.
type Panel struct {
	named  []provider
	routes []route
}

// A route is a provider that is asked only when a query has one of its phrases.
type route struct {
	provider
	phrases []string
}

// Open returns the providers that the settings name. It checks each of them,
// but reads no document and makes no request.
func Open(o Options) (*Panel, error) {
	kinds, err := withRows(builtIn(), o.Settings.SearchAPIs)
	if err != nil {
		return nil, err
	}
	panel := &Panel{}
	for i, spec := range o.Settings.Providers {
		if slices.Contains(o.Settings.Providers[:i], spec) {
			continue
		}
		p, err := open(kinds, spec, o)
		if err != nil {
			return nil, err
		}
		panel.named = append(panel.named, p)
	}
	if len(panel.named) == 0 {
		return nil, failure.New(badProvider, "no provider is named").WithRemedy("pass --provider, such as local:DIR or wikipedia")
	}
	if o.Settings.Route {
		err = panel.addRoutes(kinds, o)
	}
	return panel, err
}

func (p *Panel) addRoutes(kinds []kind, o Options) (err error) {
	for _, r := range []route{{provider{name: arxivName}, scholarlyPhrases}, {provider{name: wikipediaName}, encyclopedicPhrases}} {
		if slices.ContainsFunc(p.named, func(named provider) bool { return named.name == r.name }) {
			continue
		}
		if r.provider, err = open(kinds, r.name, o); err != nil {
			return err
		}
		p.routes = append(p.routes, r)
	}
	return nil
}

// Outcome is what came of one query.
type Outcome struct {
	Hits    []stream.Hit
	Answers []Answer
	// Exhausted is set when a bad key or spent credits have ended every named provider.
	Exhausted bool
}

// Ask puts a query to its providers, all at once.
func (p *Panel) Ask(ctx context.Context, q Query) Outcome {
	providers := p.providersFor(q)
	answers := make([]Answer, len(providers))
	var asking sync.WaitGroup
	for i, asked := range providers {
		asking.Go(func() {
			hits, err := asked.Search(ctx, q)
			answers[i] = Answer{asked.name, hits, err}
		})
	}
	asking.Wait()
	hits := Interleave(answers, q.Limit)
	if q.isTimely() {
		newestFirst(hits)
	}
	inUse := q.Private || slices.ContainsFunc(answers[:len(p.named)], func(a Answer) bool { return !isFinal(a.Err) })
	return Outcome{Hits: hits, Answers: answers, Exhausted: !inUse}
}

func (p *Panel) providersFor(q Query) []provider {
	providers := slices.Clone(p.named)
	if q.Private { // even a service on loopback passes queries on
		return slices.DeleteFunc(providers, func(p provider) bool { return p.name != folderName && p.name != capturesName })
	}
	if _, sites := cutSites(q.Text); len(sites) > 0 {
		return providers // the query has said where to look
	}
	for _, r := range p.routes {
		if q.mentions(r.phrases...) {
			providers = append(providers, r.provider)
		}
	}
	return providers
}

// newestFirst ranks hits by date. Those without one come last, in their order.
func newestFirst(hits []stream.Hit) {
	slices.SortStableFunc(hits, func(a, b stream.Hit) int { return strings.Compare(b.Published, a.Published) })
	for i := range hits {
		hits[i].Rank = i + 1
	}
}
