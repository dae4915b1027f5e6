// Cite-draft turns passages of the corpus into a cited report.
package main

import "github.com/citekit/citekit/pkg/stage/draft"

func main() { draft.Main() }
