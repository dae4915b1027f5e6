//go:build unix

package testscripts

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const (
	readmePath = "../README.md"
	indexPath  = "../docs/README.md"
)

// TestReadmeExamplesAreRun fails if the README has an example that no test runs.
// [TestDocs] runs its console blocks, and TestReadmeIntegration those that need a model. Any other block may hold only the make
// targets that the install test or CI runs.
func TestReadmeExamplesAreRun(t *testing.T) {
	runners := readPage(t, "install_test.go") + readPage(t, "../.ci/run")
	for _, line := range untestedLines(readPage(t, readmePath), runners) {
		t.Errorf("no test runs this line of the README; put it in a console block: %s", line)
	}
}

func TestUntestedLines(t *testing.T) {
	for page, want := range map[string]int{
		"```console\n$ cite check\nPASS\n```\n":      0,
		"```sh\nmake demo    # a remark\n```\n":      0,
		"```sh\nmake demo PREFIX=\"$HOME/x\"\n```\n": 0,
		"```sh\nmake dem\n```\n":                     1,
		"```sh\nmake demo && cite check\n```\n":      1,
		"```sh\ncite init\ncite check\n```\n":        2,
		"```\ncite check\n```\n":                     1,
		"```console integration\n$ jq .\n```\n":      0,
		"~~~console\n$ cite check\n~~~\n":            1,
		"Run:\n\n    cite check\n":                   1,
	} {
		if got := untestedLines(page, "\tmake demo\n"); len(got) != want {
			t.Errorf("%q has the untested lines %q, want %d", page, got, want)
		}
	}
}

// withIntegrationBlocks makes console blocks of those that only an integration test runs.
func withIntegrationBlocks(page string) string {
	return strings.ReplaceAll(page, "```console integration", "```console")
}

var makeCommand = regexp.MustCompile(`^(make [a-z-]+)(?: [A-Z]+=\S+)*\s*(?:#.*)?$`)

// untestedLines returns the lines of a page's code blocks that are neither in a
// console block nor a make target that starts a line of runners.
func untestedLines(page, runners string) (untested []string) {
	source := []byte(consoleBlock.ReplaceAllString(withIntegrationBlocks(page), ""))
	for _, node := range markdownNodes(source) {
		if node.Kind() != ast.KindFencedCodeBlock && node.Kind() != ast.KindCodeBlock {
			continue
		}
		for line := range strings.Lines(string(node.Lines().Value(source))) {
			line = strings.TrimSpace(line)
			target := makeCommand.FindStringSubmatch(line)
			if line != "" && (target == nil || !regexp.MustCompile(`(?m)^\s*`+target[1]+`( |$)`).MatchString(runners)) {
				untested = append(untested, line)
			}
		}
	}
	return untested
}

// TestReadmeProjectCommits follows the README until the dossier and the package
// are written, and then commits through the gate that the README installed. It
// reopens the research first, because a passing check would let any file through.
func TestReadmeProjectCommits(t *testing.T) {
	const commit = "```console" + `
$ cite note U-1 --status OPEN > /dev/null
$ git add -A && git commit -qm "Add the dossier"
pass      commit-gate: only research and scaffolding change, and the record is intact
$ git ls-files '*dossier.html'
research/dossier.html
$ touch main.c && git add main.c && git commit -qm "Start the code"    # exits 1
...
BLOCKED   by citekit's commit gate
` + "```"
	examples := examplesIn(readPage(t, readmePath))
	last := slices.IndexFunc(examples, func(e *example) bool { return strings.HasPrefix(e.command, "cite verify") })
	if last < 0 {
		t.Fatal("the README no longer ends its hand-over with cite verify")
	}
	runExamples(t, build(t), slices.Concat(examples[:last+1], examplesIn(commit)))
}

// TestDocsLinks checks that each relative link names a file that exists, and
// each #anchor a heading of that file.
func TestDocsLinks(t *testing.T) {
	anchors := map[string][]string{}
	for _, page := range docPages(t) {
		for _, link := range relativeLinks(t, page) {
			if _, err := os.Stat(link.file); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link.file)
				continue
			}
			if link.anchor == "" {
				continue
			}
			if _, known := anchors[link.file]; !known {
				anchors[link.file] = headingAnchors(readPage(t, link.file))
			}
			if !slices.Contains(anchors[link.file], link.anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, link.anchor, link.file)
			}
		}
	}
}

func TestDocsIndexListsEveryPage(t *testing.T) {
	links := relativeLinks(t, indexPath)
	for _, page := range docPages(t) {
		if page != indexPath && !slices.Contains(links, pageLink{file: page}) {
			t.Errorf("%s does not list %s", indexPath, page)
		}
	}
}

func TestHeadingAnchors(t *testing.T) {
	got := headingAnchors("# What `--fix` mends\n## The builder's [role](a.md)\n```\n# Code\n```\n## Limits\n## Limits\n")
	if want := []string{"what---fix-mends", "the-builders-role", "limits", "limits-1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type pageLink struct{ file, anchor string }

// relativeLinks returns where a page's links and images lead, other than to the web.
func relativeLinks(t *testing.T, page string) (links []pageLink) {
	for _, node := range markdownNodes([]byte(readPage(t, page))) {
		var destination []byte
		switch node := node.(type) {
		case *ast.Link:
			destination = node.Destination
		case *ast.Image:
			destination = node.Destination
		default:
			continue
		}
		switch address, err := url.Parse(string(destination)); {
		case err != nil:
			t.Errorf("%s: %v", page, err)
		case address.IsAbs():
		case address.Path == "":
			links = append(links, pageLink{page, address.Fragment})
		default:
			links = append(links, pageLink{filepath.Join(filepath.Dir(page), address.Path), address.Fragment})
		}
	}
	return links
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// headingAnchors returns the anchors that GitHub gives a page's headings.
func headingAnchors(page string) (anchors []string) {
	source, seen := []byte(page), map[string]int{}
	for _, node := range markdownNodes(source) {
		if node.Kind() != ast.KindHeading {
			continue
		}
		var title []byte
		for _, part := range descendants(node) {
			if part, ok := part.(*ast.Text); ok {
				title = append(title, part.Value(source)...)
			}
		}
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(title)), ""), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor = fmt.Sprintf("%s-%d", anchor, seen[anchor]-1)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

func markdownNodes(source []byte) []ast.Node {
	return descendants(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source)))
}

// descendants returns the nodes under a node, in the order of the page.
func descendants(node ast.Node) (nodes []ast.Node) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = append(append(nodes, child), descendants(child)...)
	}
	return nodes
}
