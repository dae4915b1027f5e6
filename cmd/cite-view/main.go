// Cite-view browses a run and its evidence in the terminal.
package main

import "github.com/citekit/citekit/pkg/tool/viewer"

func main() { viewer.Main() }
