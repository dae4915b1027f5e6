package testscripts

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/citekit/citekit/"

// list returns, by each package's path in the module, one of its "go list" fields.
func list(t *testing.T, field, pattern string) map[string][]string {
	format := `{{.ImportPath}} {{join .` + field + ` " "}}`
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, module+pattern).Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %s gives no packages: %v", pattern, err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		packages[strings.TrimPrefix(words[0], module)] = words[1:]
	}
	return packages
}

func layerOf(path string) string {
	layer, _, _ := strings.Cut(strings.TrimPrefix(path, "pkg/"), "/")
	return layer
}

func TestImportsRunOneWay(t *testing.T) {
	mayImport := map[string][]string{
		"cmd":         {"stage", "tool"},
		"stage":       {"internal", "stream", "scripts", "recipes"},
		"tool":        {"tool", "internal", "stream", "scripts", "recipes"},
		"internal":    {"internal", "stream", "scripts", "recipes"},
		"stream":      {},
		"scripts":     {},
		"recipes":     {},
		"testscripts": {},
	}
	for path, imports := range list(t, "Imports", "...") {
		allowed, known := mayImport[layerOf(path)]
		if !known {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range imports {
			if imported, ours := strings.CutPrefix(imported, module); ours && !slices.Contains(allowed, layerOf(imported)) {
				t.Errorf("%s imports %s, but may import only %v", path, imported, allowed)
			}
		}
	}
}

func TestStagesExportOnlyMain(t *testing.T) {
	for path, files := range list(t, "GoFiles", "pkg/stage/...") {
		var exported []string
		for _, name := range files {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", path, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			exported = append(exported, slices.DeleteFunc(declared(file), func(name string) bool { return !token.IsExported(name) })...)
		}
		if !slices.Equal(exported, []string{"Main"}) {
			t.Errorf("%s exports %v", path, exported)
		}
	}
}

// declared returns the names in a file's package scope.
func declared(file *ast.File) (names []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if node.Recv == nil {
				names = append(names, node.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names
}

func TestTopLevel(t *testing.T) {
	// Git ignores bin, demo and dist, which make writes.
	allowed := strings.Fields("bin demo dist cmd docs pkg recipes scripts testdata testscripts go.mod go.sum Makefile README.md")
	entries, err := os.ReadDir("..")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && !slices.Contains(allowed, name) {
			t.Errorf("%s does not belong at the top level", name)
		}
	}
}
