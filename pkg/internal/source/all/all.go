// Package all lists the built-in search providers, opens those that the settings
// name, and asks them together as a [Panel]. A new provider is added to builtIn.
package all

import (
	"cmp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/source/localsearch"
	"github.com/citekit/citekit/pkg/internal/source/scholar"
	"github.com/citekit/citekit/pkg/internal/source/websearch"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
)

// builtIn returns the providers in the order in which a hint lists them.
func builtIn() []source.Provider {
	return append([]source.Provider{localsearch.Folder(), localsearch.Corpus(), websearch.DuckDuckGo(), scholar.Arxiv(), scholar.OpenAlex(), scholar.EuropePMC()}, websearch.APIs()...)
}

// A namedSearcher is a provider that has been opened.
type namedSearcher struct {
	source.Searcher
	// name never holds the argument, which may be a private path or address.
	name  string
	local bool
}

// open opens the provider that spec names, as NAME or NAME:ARG.
func open(known []source.Provider, spec string, o source.Options) (namedSearcher, error) {
	name, arg, _ := strings.Cut(spec, ":")
	var names []string
	for _, p := range known {
		if strings.EqualFold(p.Name, name) {
			searcher, err := p.Open(cmp.Or(arg, p.DefaultArg), o)
			return namedSearcher{searcher, p.Name, p.Local}, err
		}
		names = append(names, p.Name)
	}
	return namedSearcher{}, failure.New(source.BadProvider, "there is no provider %q", name).WithRemedy("%s", suggest.Hint(name, names))
}
