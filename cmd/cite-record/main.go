// Cite-record stores pages and notes in a project's corpus.
package main

import "github.com/citekit/citekit/pkg/stage/record"

func main() { record.Main() }
