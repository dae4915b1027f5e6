// Cite-select chooses the hits and targets that are worth fetching.
package main

import "github.com/citekit/citekit/pkg/stage/selection"

func main() { selection.Main() }
