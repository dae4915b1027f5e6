// Cite runs citekit's stages, pipelines and project tools.
package main

import "github.com/citekit/citekit/pkg/tool/cite"

func main() { cite.Main() }
