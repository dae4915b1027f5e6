// Cite-plan writes the queries and targets of a run.
package main

import "github.com/citekit/citekit/pkg/stage/plan"

func main() { plan.Main() }
