// Cite-secrets looks for credentials for citekit's other commands.
package main

import "github.com/citekit/citekit/pkg/tool/secrets"

func main() { secrets.Main() }
