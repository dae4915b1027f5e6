// Package provider asks search services, folders and the corpus for hits.
//
// # Promises
//
// No hits and no error means that the provider looked and found nothing. A bot
// check, an outage and an answer of the wrong shape are all errors. A service
// yields only http and https URLs, so it cannot point a later stage at a file.
package provider

import (
	"context"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/settings"
	"github.com/citekit/citekit/pkg/internal/spelling"
	"github.com/citekit/citekit/pkg/stream"
)

// Provider is one place to search. It may be used from any goroutine.
type Provider struct {
	// Name never holds the argument, which may be a private path or address.
	Name string
	searcher
}

type searcher interface {
	// Search returns hits, best first; a service may give more than limit.
	// When ctx ends, it finishes a request that is under way and starts none.
	Search(ctx context.Context, query string, limit int) ([]stream.Hit, error)
}

// Options is what providers need from the command that uses them.
type Options struct {
	Settings *settings.Values
	// Warnf reports documents that a search had to leave out.
	Warnf func(format string, args ...any)
}

// A kind makes a searcher from what follows the colon in NAME:ARG.
type kind struct {
	name string
	open func(arg string, o Options) (searcher, error)
}

func kinds() []kind {
	all := []kind{{"local", openFolder}, {"corpus", openCaptures}, {duckDuckGoName, openDuckDuckGo}}
	for _, api := range apis() {
		all = append(all, kind{api.name, api.open})
	}
	return all
}

// Open returns the providers that the settings name. It checks each of them,
// but reads no document and makes no request.
func Open(o Options) ([]Provider, error) {
	var providers []Provider
	for i, spec := range o.Settings.Providers {
		if slices.Contains(o.Settings.Providers[:i], spec) {
			continue
		}
		p, err := open(spec, o)
		if err != nil {
			return nil, err
		}
		providers = append(providers, p)
	}
	if len(providers) == 0 {
		return nil, failure.New(badProvider, "no provider is named").WithRemedy("pass --provider, such as local:DIR or wikipedia")
	}
	return providers, nil
}

// badProvider is the reason for a provider that is named wrongly.
const badProvider = "bad-provider"

func open(spec string, o Options) (Provider, error) {
	name, arg, _ := strings.Cut(spec, ":")
	var names []string
	for _, k := range kinds() {
		if strings.EqualFold(k.name, name) {
			s, err := k.open(arg, o)
			return Provider{k.name, s}, err
		}
		names = append(names, k.name)
	}
	return Provider{}, failure.New(badProvider, "there is no provider %q", name).WithRemedy("%s", spelling.Hint(name, names))
}
