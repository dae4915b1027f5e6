package agentsetup

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

var servers = jsonPath{keys: []string{"mcpServers"}}

var server = Part{
	Name: "mcp", Title: "the MCP server", File: Servers,
	isIn: func(text string) (bool, *textfile.Problem) {
		entry, problem := registration(text)
		return entry.Exists(), problem
	},
	addTo: func(text string) string { return servers.add(text, `"citekit": {"command": "cite-mcp"}`) },
	faults: func(text string, at Machine) []Fault {
		entry, _ := registration(text)
		if program := entry.Get("command").Str; program != "" {
			return at.requireProgram("mcp-command", program, "the server cannot start")
		}
		if entry.Get("url").Str == "" {
			return []Fault{failing("mcp-command", `the server has no command; give it "command": "cite-mcp"`)}
		}
		return nil
	},
}

// registration returns the server that has citekit's name, or runs its program under another.
func registration(text string) (gjson.Result, *textfile.Problem) {
	all, problem := servers.contents(text)
	for name, entry := range all.ForEach {
		program := path.Base(strings.ReplaceAll(entry.Get("command").Str, `\`, "/"))
		if name.Str == "citekit" || strings.TrimSuffix(program, ".exe") == "cite-mcp" {
			return entry, nil
		}
	}
	return gjson.Result{}, problem
}
