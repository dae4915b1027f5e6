// Gendocs writes the parts of the docs that come from declarations, and the
// stream's JSON Schema. Run it from the top of the repository, with "make docs".
//
// In a page, it replaces what follows the marker line up to the end of the file.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

const marker = "<!-- The rest is written by \"make docs\". -->\n"

func main() {
	files, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns what each file should hold.
func generate(root string) (map[string]string, error) {
	records, err := recordSchemas()
	if err != nil {
		return nil, err
	}
	schema, err := schemaFile(records)
	if err != nil {
		return nil, err
	}
	files := map[string]string{filepath.Join(root, "pkg/stream/schema.json"): schema}
	workflows, err := workflowSections()
	if err != nil {
		return nil, err
	}
	parts := map[string]string{
		"reference/stream.md":   recordTables(records),
		"reference/settings.md": settingsTables(),
		"reference/rules.md":    ruleTables(),
		"guide/ci.md":           workflows,
	}
	for page, part := range parts {
		name := filepath.Join(root, "docs", page)
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		written, _, found := strings.Cut(string(text), marker)
		if !found {
			return nil, fmt.Errorf("%s lacks the line %s", name, marker)
		}
		files[name] = written + marker + part
	}
	return files, nil
}

func header(columns ...string) string { return "\n" + markdown.TableHeader(columns...) }

// row returns a table row. Its cells are Markdown already, so only bars are escaped.
func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return markdown.TableRow(cells...)
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}
