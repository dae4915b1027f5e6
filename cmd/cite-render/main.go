// Cite-render turns a stream into a document.
package main

import "github.com/citekit/citekit/pkg/stage/render"

func main() { render.Main() }
