// Cite-mcp serves citekit to agents, over the Model Context Protocol.
package main

import "github.com/citekit/citekit/pkg/tool/mcp"

func main() { mcp.Main() }
