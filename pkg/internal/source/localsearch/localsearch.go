// Package localsearch holds the providers that search this machine: a folder of
// documents, and the project's corpus.
package localsearch

import (
	"github.com/citekit/citekit/pkg/internal/source"
)

// Folder returns the provider local:DIR.
func Folder() source.Provider {
	return source.Provider{Name: folderName, Open: openFolder, Local: true}
}

// Corpus returns the provider corpus.
func Corpus() source.Provider {
	return source.Provider{Name: corpusName, Open: openCorpus, Local: true}
}
