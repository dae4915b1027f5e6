// Cite-pack writes a project's research as one file that anyone can verify.
package main

import "github.com/citekit/citekit/pkg/tool/pack"

func main() { pack.Main() }
