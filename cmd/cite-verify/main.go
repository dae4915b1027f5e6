// Cite-verify says whether a package is valid, and whether it authorises a build.
package main

import "github.com/citekit/citekit/pkg/tool/verify"

func main() { verify.Main() }
