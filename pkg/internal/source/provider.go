// Package source asks search services, folders and the corpus for hits.
//
// # Promises
//
// No hits and no error means that the provider looked and found nothing. A bot
// check, an outage and an answer of the wrong shape are all errors. A service
// yields only http and https URLs, so it cannot point a later stage at a file.
//
// A key goes only to its service's own https host or to loopback, and is masked
// in every hit and error, even when the service echoes it (search/secrets.txtar).
package source

import (
	"cmp"
	"context"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/stream"
)

// A provider is one place to search. It may be used from any goroutine.
type provider struct {
	// name never holds the argument, which may be a private path or address.
	name string
	searcher
}

type searcher interface {
	// Search returns hits, best first; a service may give more than the limit.
	// When ctx ends, it finishes a request that is under way and starts none.
	Search(ctx context.Context, q Query) ([]stream.Hit, error)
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
	// usualArg is the user's choice for when NAME stands alone.
	usualArg string
}

func builtIn() []kind {
	all := []kind{
		{name: folderName, open: openFolder},
		{name: capturesName, open: openCaptures},
		{name: duckDuckGoName, open: openDuckDuckGo},
		{name: arxivName, open: openArxiv},
	}
	for _, api := range apis() {
		all = append(all, kind{name: api.name, open: api.open})
	}
	return all
}

// badProvider is the reason for a provider that is named wrongly.
const badProvider = "bad-provider"

func open(kinds []kind, spec string, o Options) (provider, error) {
	name, arg, _ := strings.Cut(spec, ":")
	var names []string
	for _, k := range kinds {
		if strings.EqualFold(k.name, name) {
			s, err := k.open(cmp.Or(arg, k.usualArg), o)
			return provider{k.name, s}, err
		}
		names = append(names, k.name)
	}
	return provider{}, failure.New(badProvider, "there is no provider %q", name).WithRemedy("%s", suggest.Hint(name, names))
}
