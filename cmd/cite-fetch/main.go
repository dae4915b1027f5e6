// Cite-fetch downloads the pages named by its arguments or its standard input.
package main

import "github.com/citekit/citekit/pkg/stage/fetch"

func main() { fetch.Main() }
