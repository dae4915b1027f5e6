// Cite-search turns queries into hits from the web, a folder or the corpus.
package main

import "github.com/citekit/citekit/pkg/stage/search"

func main() { search.Main() }
