package merge

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/testscripts/soak"
)

// In these histories each capture, unknown and note has a word of its own, and
// a citation is followed by the word of what it means: E-03{text7}.
var (
	citation = regexp.MustCompile(`([A-Z]-\d+)\{(\w+)\}`)
	ownWord  = regexp.MustCompile(`\b(?:text|unknown|subtopic|note)\d+\b`)
)

// world makes the versions of two branches.
type world struct {
	*rapid.T
	words int
	// parents has every commit's ancestors, and itself.
	parents map[string][]string
}

func (w *world) word(kind string) string {
	w.words++
	return fmt.Sprint(kind, w.words)
}

func (w *world) commit(files Files, parents ...Version) Version {
	v := Version{Commit: w.word("commit"), Files: maps.Clone(files)}
	w.parents[v.Commit] = []string{v.Commit}
	for _, parent := range parents {
		w.parents[v.Commit] = append(w.parents[v.Commit], w.parents[parent.Commit]...)
	}
	return v
}

func (w *world) edit(files Files, schema *table.Schema, cells table.Cells) {
	t := table.Parse(schema, files[schema.File])
	if _, err := t.Apply(table.Edit{Cells: cells}); err != nil {
		w.Fatal(err)
	}
	files[schema.File] = t.Text()
}

func nextID(files Files, letters string) string {
	highest := map[string]int{}
	parse(Version{Files: files}).raiseHighestIDs(highest)
	return table.FormatID(letters, highest[letters]+1)
}

// collect draws from so few pages and texts that file names and captures collide.
func (w *world) collect(files Files) {
	page, edition := rapid.IntRange(0, 5).Draw(w.T, "page"), rapid.IntRange(0, 2).Draw(w.T, "edition")
	text, raw := fmt.Sprintf("text%d%d", page+1, edition), fmt.Sprintf("%s/page%d.md", project.Raw, page)
	if slices.Contains(slices.Collect(maps.Values(files)), text) {
		return
	}
	for revision := 2; files[raw] != ""; revision++ {
		raw = fmt.Sprintf("%s/page%d.r%d.md", project.Raw, page, revision)
	}
	e := &ledger.Entry{Op: ledger.Scrape, At: w.word("time"), ID: nextID(files, "E"), URL: fmt.Sprint("https://example.com/", page), Raw: raw, BodySHA256: digest.Of(text)}
	head := ledger.Parse(files[project.Ledger]).Head(ledger.Head{})
	head.Append(e)
	files[raw], files[project.Ledger] = text, files[project.Ledger]+e.Text+"\n"
	w.edit(files, table.Evidence, table.Cells{table.ID: e.ID, table.URL: e.URL, table.Raw: raw})
}

// meaning returns the word of a row, or "" if there is no such row.
func meaning(files Files, id string) string {
	schema := map[byte]*table.Schema{'E': table.Evidence, 'U': table.Discovery, 'S': table.Map}[id[0]]
	row := table.Parse(schema, files[schema.File]).Find(id)
	if row == nil {
		return ""
	}
	return ownWord.FindString(cmp.Or(files[row.Get(table.Raw)], row.Get(table.Unknown), row.Get(table.Subtopic)))
}

func (w *world) anyRow(files Files, schema *table.Schema) (id string) {
	if rows := table.Parse(schema, files[schema.File]).Rows; len(rows) > 0 {
		id = rows[rapid.IntRange(0, len(rows)-1).Draw(w.T, "row")].ID()
	}
	return id
}

func (w *world) noteCiting(files Files, schema *table.Schema) string {
	if id := w.anyRow(files, schema); id != "" {
		return fmt.Sprintf("%s %s{%s}", w.word("note"), id, meaning(files, id))
	}
	return w.word("note")
}

func (w *world) work(from Version) Version {
	files := maps.Clone(from.Files)
	for range rapid.IntRange(0, 6).Draw(w.T, "steps") {
		evidence, unknown := w.anyRow(files, table.Evidence), w.anyRow(files, table.Discovery)
		switch step := rapid.IntRange(0, 7).Draw(w.T, "step"); {
		case step == 0 && evidence != "":
			w.edit(files, table.Evidence, table.Cells{table.ID: evidence, table.Finding: w.noteCiting(files, table.Evidence)})
		case step == 1 && unknown != "":
			w.edit(files, table.Discovery, table.Cells{table.ID: unknown, table.Citations: w.noteCiting(files, table.Evidence)})
		case step == 2 && unknown != "":
			w.edit(files, table.Discovery, table.Cells{table.ID: unknown, table.Unknown: meaning(files, unknown) + " " + w.word("note")})
		case step == 3:
			w.edit(files, table.Discovery, table.Cells{table.ID: nextID(files, "U"), table.Unknown: w.word("unknown"), table.Citations: w.noteCiting(files, table.Evidence)})
		case step == 4:
			w.edit(files, table.Map, table.Cells{table.ID: nextID(files, "S"), table.Subtopic: w.word("subtopic"), table.CoveredBy: w.noteCiting(files, table.Discovery)})
		case step == 5:
			files[project.Research+"/"+w.word("file")+".md"] = w.noteCiting(files, table.Evidence) + "\n" + w.noteCiting(files, table.Discovery) + "\n"
		default:
			w.collect(files)
		}
	}
	return w.commit(files, from)
}

func wordsOf(files Files) []string {
	return ownWord.FindAllString(strings.Join(slices.Collect(maps.Values(files)), "\n"), -1)
}

func (w *world) checkNothingLost(in Input, merged Files) {
	now, before := wordsOf(merged), wordsOf(in.Base.Files)
	ours, theirs := wordsOf(in.Ours.Files), wordsOf(in.Theirs.Files)
	for _, word := range slices.Concat(ours, theirs) {
		wasReplaced := slices.Contains(before, word) && slices.Contains(ours, word) != slices.Contains(theirs, word)
		if slices.Contains(now, word) == wasReplaced {
			w.Fatalf("%s: replaced on one side is %v, and so is kept by the merge", word, wasReplaced)
		}
	}
	chain := ledger.Parse(merged[project.Ledger])
	if len(chain.Verify(ledger.Head{})) > 0 || len(chain.ByIdentity()) != len(chain.Entries) {
		w.Fatal("the chain is broken, or holds an entry twice")
	}
	for _, parent := range []Version{in.Ours, in.Theirs} {
		if i := chain.FirstLost(ledger.Parse(parent.Files[project.Ledger])); i >= 0 {
			w.Fatalf("entry %d of %s is lost", i, parent.Commit)
		}
	}
	if !strings.HasPrefix(merged[project.Ledger], in.Ours.Files[project.Ledger]) {
		w.Fatal("our ledger is not the prefix")
	}
	for _, e := range chain.Entries {
		if digest.Of(merged[e.Raw]) != e.BodySHA256 {
			w.Fatalf("%s is not the capture of entry %d", e.Raw, e.Seq)
		}
	}
}

func (w *world) checkCitations(ours, merged Files) {
	// Both rows of a conflict count.
	whole := maps.Clone(merged)
	for name, text := range whole {
		whole[name] = regexp.MustCompile(`(?m)^[<=>]{7}.*\n`).ReplaceAllString(text, "")
	}
	for _, schema := range []*table.Schema{table.Evidence, table.Discovery, table.Map} {
		for _, row := range table.Parse(schema, ours[schema.File]).Rows {
			if was, got := meaning(ours, row.ID()), meaning(whole, row.ID()); got != was {
				w.Fatalf("our %s was %q, and is %q", row.ID(), was, got)
			}
		}
	}
	for name, text := range whole {
		for _, cited := range citation.FindAllStringSubmatch(text, -1) {
			if got := meaning(whole, cited[1]); got != cited[2] {
				w.Fatalf("%s: %s leads to %q", name, cited[0], got)
			}
		}
	}
	for _, e := range ledger.Parse(merged[project.Ledger]).Entries {
		if got := meaning(whole, e.ID); got != merged[e.Raw] {
			w.Fatalf("entry %d is of %s, but its row %s is of %q", e.Seq, merged[e.Raw], e.ID, got)
		}
	}
}

// TestRandomHistories lets two branches work and merge each other, several times over.
func TestRandomHistories(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		w := &world{T: t, words: 100, parents: map[string][]string{}}
		start := Files{}
		for _, schema := range table.Schemas {
			start[schema.File] = schema.Header()
		}
		base := w.work(w.commit(start))
		ours, theirs := base, base
		for range 4 {
			if ours, theirs = w.work(ours), w.work(theirs); rapid.Bool().Draw(t, "swap") {
				ours, theirs = theirs, ours
			}
			in := Input{
				Base: base, Ours: ours, Theirs: theirs,
				HasBase: func(commit string) bool { return slices.Contains(w.parents[commit], base.Commit) },
			}
			result, err := Merge(in)
			if err != nil {
				t.Fatal(err)
			}
			w.checkNothingLost(in, result.Files)
			w.checkCitations(ours.Files, result.Files)
			if len(result.Conflicts) > 0 {
				return
			}
			base, ours = theirs, w.commit(result.Files, ours, theirs)
		}
	})
}
