package main

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/citekit/citekit/recipes"
)

func workflowSections() (string, error) {
	files, _ := fs.Glob(recipes.Workflows, "workflows/*.yml") // the pattern is valid
	var page strings.Builder
	for _, file := range files {
		text, err := recipes.Workflows.ReadFile(file)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&page, "\n## %s\n\n```yaml\n%s```\n", strings.TrimSuffix(path.Base(file), ".yml"), text)
	}
	return page.String(), nil
}
