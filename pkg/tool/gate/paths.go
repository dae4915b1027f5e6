package gate

import (
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/agentsetup"
	"github.com/citekit/citekit/pkg/internal/sys/git"
)

const architectureMap = "docs/ARCHITECTURE.md"

// scaffolding is what a project needs, besides its research, before it has any code.
var scaffolding = []string{
	"AGENTS.md", "CLAUDE.md", "START_HERE.md", architectureMap, ".gitignore", ".gitattributes", ".pre-commit-config.yaml",
	".prettierignore", ".markdownlintignore", ".markdownlint-cli2.jsonc", "biome.json", "biome.jsonc",
	"dprint.json", "dprint.jsonc", ".dprint.json", ".dprint.jsonc",
}

// isCode reports whether a file is neither research nor scaffolding to the
// project in folder. Both paths start at the top of the repository, where
// scaffolding may stand too.
func isCode(name, folder string, equal func(a, b string) bool) bool {
	inProject := strings.TrimPrefix(name, folder+"/")
	isScaffolding := slices.ContainsFunc(scaffolding, func(free string) bool { return equal(inProject, free) })
	first, _, _ := strings.Cut(inProject, "/")
	return !isScaffolding && (!isUnder(name, folder) || !equal(first, project.Research) && !isWiki(inProject, equal))
}

// isWiki knows the wiki's pages and graph. A program in a folder of that name is still code.
func isWiki(name string, equal func(a, b string) bool) bool {
	first, _, _ := strings.Cut(name, "/")
	return equal(name, project.Edges) || equal(first, project.Wiki) && equal(path.Ext(name), ".md")
}

func sameCase(a, b string) bool { return a == b }

// isUnder reports whether name is dir, or lies in it. Both are clean.
func isUnder(name, dir string) bool {
	rest, found := strings.CutPrefix(name, dir)
	return dir == "." || found && (rest == "" || rest[0] == '/')
}

// holdsProject reports whether a tree has a marker of a project in folder.
func holdsProject(files git.Files, folder string) bool {
	var markers []string
	for _, marker := range project.Markers() {
		markers = append(markers, path.Join(folder, marker))
	}
	for name := range files {
		if slices.ContainsFunc(markers, func(marker string) bool { return isUnder(name, marker) }) {
			return true
		}
	}
	return false
}

// agentSetupFiles has patterns for what "cite init --agent" and "cite workflow" write. It
// may be committed before the research passes. To the edit gate it is still
// code, so that a blocked agent cannot take its own gate out.
var agentSetupFiles = []string{agentsetup.Skill, agentsetup.Servers, agentsetup.Settings, ".github/workflows/citekit-*.yml"}

func isAgentSetup(name, folder string) bool {
	return slices.ContainsFunc(agentSetupFiles, func(pattern string) bool {
		matches, _ := path.Match(pattern, strings.TrimPrefix(name, folder+"/")) // the patterns are valid
		return matches
	})
}
