// Cite-fleet fetches pages on many machines.
package main

import "github.com/citekit/citekit/pkg/tool/fleet"

func main() { fleet.Main() }
