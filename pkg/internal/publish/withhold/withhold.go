// Package withhold gives a view of a project without its private pages, for what
// leaves the machine. It changes no file.
//
// The view has no private capture or original, and no saved file that quotes one.
// In the tables, the brief and the plan, the page's words give way to a mark.
// research/withheld.txt names what is absent, so that the checks can tell it from damage.
//
// # Promises
//
// It finds words that were copied, never a paraphrase. The ledger is whole, so
// the view still shows each page's address, time and hashes.
package withhold

import (
	"cmp"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/seal"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

const largestFile = 1 << 30

// View is a project's tree, with some files left out and some replaced.
type View struct {
	// Pages names the private pages, and Copies the saved files that quote one.
	Pages, Copies []string

	tree     corpus.Tree
	omitted  map[string]bool
	replaced map[string]string
}

// Private returns the view of a snapshot without its private pages.
func Private(s *corpus.Snapshot) (*View, error) {
	v, words := &View{tree: s.Tree, omitted: map[string]bool{}, replaced: map[string]string{}}, newPrivateWords()
	public := v.omitCaptures(s, words)
	saved, err := savedFiles(s)
	if err != nil {
		return nil, err
	}
	for name, text := range saved {
		if words.addRecords(text) {
			v.omitted[name] = true
		}
	}
	if len(v.omitted) == 0 {
		return v, nil
	}
	words.excludePublic(s, public)
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		switch text := saved[name]; {
		case slices.Contains(scrubbedFiles, name):
			if clean := words.scrub(name, text); clean != text {
				v.Replace(name, clean)
			}
		case v.omitted[name] || words.areIn(text):
			v.omitted[name], v.Copies = true, append(v.Copies, name)
		}
	}
	v.listWithheld(s)
	return v, nil
}

// scrubbedFiles are those that the research cannot do without.
var scrubbedFiles = []string{project.Discovery, project.Evidence, project.Sources, project.Map, project.Brief, project.Plan}

// omitCaptures returns the captures that stay. An original stays if one of them has it.
func (v *View) omitCaptures(s *corpus.Snapshot, words *privateWords) (public []*ledger.Entry) {
	for _, e := range s.Ledger.Entries {
		switch {
		case e.Op != ledger.Scrape || s.Index().Redaction(e.Raw) != nil:
		case !e.Private:
			public = append(public, e)
		case !v.omitted[e.Raw]:
			v.omitted[e.Raw], v.omitted[e.Source] = true, true
			v.Pages = append(v.Pages, cmp.Or(e.ID, e.Raw))
			words.addCapture(s, e)
		}
	}
	for _, e := range public {
		delete(v.omitted, e.Source)
	}
	delete(v.omitted, "")
	return public
}

// savedFiles returns the text of each file that may quote a page.
func savedFiles(s *corpus.Snapshot) (map[string]string, error) {
	parts, err := seal.ListFiles(s.Tree, s.Ledger.Entries)
	delete(parts, seal.RulesPart)
	delete(parts, project.Kit)
	captures := map[string]bool{}
	for _, e := range s.Ledger.Entries {
		captures[e.Raw] = true // an old entry has no hash
	}
	texts := map[string]string{}
	for _, name := range slices.Concat(slices.Collect(maps.Values(parts))...) {
		// A file that cannot be read cannot be handed on either.
		if text, err := corpus.ReadFile(s.Tree, name, largestFile); err == nil && !captures[name] && name != project.Withheld {
			if decoded, problem := textfile.Decode([]byte(text)); problem == nil {
				text = decoded
			}
			texts[name] = text
		}
	}
	return texts, err
}

func (v *View) listWithheld(s *corpus.Snapshot) {
	var list strings.Builder
	for _, e := range s.Ledger.Entries {
		if e.Op == ledger.Scrape && v.omitted[e.Raw] {
			list.WriteString(e.Raw + "\n")
		}
	}
	if list.Len() > 0 {
		v.Replace(project.Withheld, list.String())
	}
}

// IsWhole reports whether the view shows the tree as it is.
func (v *View) IsWhole() bool { return len(v.omitted)+len(v.replaced) == 0 }

// Notice says what was left out, or is "".
func (v *View) Notice() string {
	var absent []string
	if len(v.Pages) > 0 {
		absent = append(absent, "the text of "+strings.Join(v.Pages, ", "))
	}
	if absent = append(absent, v.Copies...); len(absent) == 0 {
		return ""
	}
	return "left out as private: " + strings.Join(absent, "; ")
}

// Replace gives a file a new text, or adds it.
func (v *View) Replace(name, text string) { v.replaced[name] = text }

// Filter returns, sorted, what the view makes of a list of the tree's files.
func (v *View) Filter(names []string) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return v.omitted[name] })
	names = slices.AppendSeq(names, maps.Keys(v.replaced))
	slices.Sort(names)
	return slices.Compact(names)
}

// Open opens a file of the view.
func (v *View) Open(name string) (io.ReadCloser, int64, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if text, ok := v.replaced[clean]; ok {
		return io.NopCloser(strings.NewReader(text)), int64(len(text)), nil
	} else if v.omitted[clean] {
		return nil, 0, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return v.tree.Open(name)
}

// List lists a folder of the view.
func (v *View) List(dir string) ([]corpus.Listed, error) {
	files, err := v.tree.List(dir)
	return slices.DeleteFunc(files, func(f corpus.Listed) bool { return v.omitted[f.Path] }), err
}
