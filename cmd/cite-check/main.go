// Cite-check says whether a project's citations hold.
package main

import "github.com/citekit/citekit/pkg/stage/check"

func main() { check.Main() }
