package index

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/search/crcfile"
	"github.com/citekit/citekit/testscripts/soak"
)

var drawWords = rapid.Map(
	rapid.SliceOfN(rapid.SampledFrom([]string{"lock", "locks", "the", "table", "max_rows", "rows", "timeout", "黑猫", "猫", "잠금은", "x"}), 1, 5),
	func(words []string) string { return strings.Join(words, " ") })

var drawPage = rapid.Custom(func(t *rapid.T) Document {
	doc := Document{Title: drawWords.Draw(t, "title")}
	for range rapid.IntRange(0, 8).Draw(t, "blocks") {
		doc.Text += rapid.SampledFrom([]string{"", "", "# ", "## *", "### ", "- "}).Draw(t, "opening") +
			strings.Repeat(drawWords.Draw(t, "words")+". ", rapid.SampledFrom([]int{1, 1, 40}).Draw(t, "repeats")) + "\n\n"
	}
	return doc
})

func contentOf(docs ...Document) []byte {
	b := newBuilder()
	for _, doc := range docs {
		b.add(doc)
	}
	return b.content()
}

func openContent(content []byte) (*Segment, error) {
	file := crcfile.Format(label(), content)
	return OpenSegment(bytes.NewReader(file), int64(len(file)))
}

func peekAt(docs []Document) OpenDocument {
	return func(n int, read func(io.ReaderAt, int64) error) error {
		file := "front matter\n" + docs[n].Text
		return read(strings.NewReader(file), int64(len(file)))
	}
}

func build(t rapid.TB, docs []Document) *Index {
	index, err := Build(context.Background(), len(docs), func(n int) Document { return docs[n] })
	if err != nil {
		t.Fatal(err)
	}
	return index
}

// search describes each match, which must be a passage just as Split gives it.
func search(t rapid.TB, index *Index, docs []Document, query string) []string {
	matches, err := index.Search(query, 8, 3)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, m := range matches {
		p, err := m.In(docs[m.Document].Text)
		if err != nil || !slices.ContainsFunc(Split(docs[m.Document].Text), func(q Passage) bool { q.under = nil; return p == q }) {
			t.Fatalf("%+v is no passage of its document: %v", p, err)
		}
		found = append(found, fmt.Sprint(m.Document, p.Start, m.score))
	}
	return found
}

func TestSegmentsDoNotShow(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		docs := rapid.SliceOfN(drawPage, 0, 10).Draw(t, "documents")
		stored, numbers := make([][]Document, 3), make([][]int, 3)
		for n, doc := range slices.Backward(docs) {
			i := rapid.IntRange(0, 2).Draw(t, "segment")
			if rapid.Bool().Draw(t, "after a dropped one") {
				stored[i], numbers[i] = append(stored[i], drawPage.Draw(t, "dropped")), append(numbers[i], Dropped)
			}
			stored[i], numbers[i] = append(stored[i], doc), append(numbers[i], n)
		}
		var parts []Part
		for i := range stored {
			segment, err := openContent(contentOf(stored[i]...))
			if err != nil {
				t.Fatal(err)
			}
			parts = append(parts, Part{segment, numbers[i]})
		}
		query := drawWords.Draw(t, "query")
		if got, want := search(t, New(parts, peekAt(docs)), docs, query), search(t, build(t, docs), docs, query); !slices.Equal(got, want) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
	})
}

func TestBuilderCarriesNothingOver(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		b, doc := newBuilder(), drawPage.Draw(t, "document")
		b.add(drawPage.Draw(t, "earlier"))
		b = b.next()
		if b.add(doc); !bytes.Equal(b.content(), contentOf(doc)) {
			t.Fatal("the segment shows the one before it")
		}
	})
}

func TestPruningLosesNoTopMatch(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		index := build(t, rapid.SliceOfN(drawPage, 4, 12).Draw(t, "documents"))
		stems, limit := parseQuery(drawWords.Draw(t, "query")), rapid.IntRange(1, 5).Draw(t, "limit")
		all, _ := index.topMatches(stems, index.passages+1, index.passages)
		got, err := index.topMatches(stems, limit, 2)
		if want := keepTop(all, limit, 2); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got  %v, %v\nwant %v", got, err, want)
		}
	})
}

func TestLanguages(t *testing.T) {
	docs := []Document{
		{Text: "The connections were locked."},
		{Text: "那只黑猫在数据库旁边睡觉。"},
		{Text: "トランザクションの終了時に解放されます。"},
		{Text: "잠금은 트랜잭션이 끝나면 해제됩니다."},
	}
	index := build(t, docs)
	for query, want := range map[string]int{"locking": 0, "connect": 0, "数据库": 1, "猫": 1, "トランザクション": 2, "解放": 2, "잠금": 3, "트랜잭션을": 3, "狗": -1, "사과": -1} {
		matches, err := index.Search(query, 8, 1)
		if err != nil || len(matches) != min(1, want+1) || want >= 0 && matches[0].Document != want {
			t.Errorf("%s found %v, %v; want document %d", query, matches, err, want)
		}
	}
}

func TestQuestionsFavourSubjects(t *testing.T) {
	// As many passages have one word as the other, but only "anchor" is dwelt on.
	docs := []Document{{Text: "It is a gadget."}, {Text: "It is an anchor."}, {Text: strings.Repeat("# Part\n\nIt is an anchor.\n\n", 6)}}
	for range 6 {
		docs = append(docs, Document{Text: "It is a gadget."})
	}
	index := build(t, docs)
	for text, favoured := range map[string]bool{"Which gadget is an anchor?": true, "gadget anchor": false} {
		q := parseQuery(text)
		if _, err := index.topMatches(q, 1, 1); err != nil {
			t.Fatal(err)
		}
		if gadget, anchor := q.concepts[0].weight, q.concepts[1].weight; anchor > gadget != favoured {
			t.Errorf("in %q, gadget weighs %v and anchor %v", text, gadget, anchor)
		}
	}
}

// In each case the second document would lose the tie, or more, without one factor.
func TestFactors(t *testing.T) {
	const (
		match = "The tide table is posted, and the tide table is there for all of those who are on the pier to see as they should."
		apart = "A table, one two three four five six seven eight nine ten, a tide."
		near  = "A table, a tide, one two three four five six seven eight nine ten."
		other = "Gulls nest here."
	)
	sections := func(texts ...string) string { return "# Part\n\n" + strings.Join(texts, "\n\n# Part\n\n") }
	filler := strings.Repeat("Gulls nest here. ", 35)
	for factor, c := range map[string]struct {
		query         string
		worse, better Document
	}{
		"opening":       {"tide table", Document{Text: sections(filler, match)}, Document{Text: sections(match, filler)}},
		"title":         {"tide table", Document{Title: "Tide, wind and fog", Text: match}, Document{Title: "4.2. Tide", Text: match}},
		"meanProximity": {"tide table", Document{Text: sections(match, apart)}, Document{Text: sections(match, near)}},
		"first": {
			"tide table",
			Document{Text: sections(filler, filler+"\n\n"+match, other)},
			Document{Text: sections(filler, filler, match, other)},
		},
		"capitals": {"What does the WHO advise?", Document{Text: "The who advises waiting."}, Document{Text: "The WHO advises waiting."}},
	} {
		matches, err := build(t, []Document{c.worse, c.better}).Search(c.query, 1, 1)
		if err != nil || len(matches) != 1 || matches[0].Document != 1 {
			t.Errorf("%s: found %v, %v; want the second document", factor, matches, err)
		}
	}
}

func TestCapitalsNameOnlyInQuestions(t *testing.T) {
	for text, want := range map[string]int{"Does the WHO advise?": 2, "DOES THE WHO ADVISE?": 1, "Can I advise?": 1, "tide AND fog": 2} {
		if got := len(parseQuery(text).concepts); got != want {
			t.Errorf("%q has %d terms, want %d", text, got, want)
		}
	}
}

// FuzzSegment gives the content sound checksums, or it would never get past them.
func FuzzSegment(f *testing.F) {
	doc := Document{Title: "Locks", Text: "# Locks\n\n## Rows\n\nA lock holds a row.\n\n## Tables\n\nOr a table.\n"}
	f.Add(contentOf(doc))
	f.Add(contentOf(doc, doc, Document{}))
	f.Fuzz(func(t *testing.T, content []byte) {
		segment, err := openContent(content)
		if err != nil {
			return
		}
		matches, _ := New([]Part{{segment, make([]int, segment.Len())}}, peekAt([]Document{doc})).Search("lock rows table", 8, 5)
		for _, m := range matches {
			if p, err := m.In(doc.Text); err == nil && !strings.Contains(doc.Text, p.Text) {
				t.Fatalf("%q is not in the document", p.Text)
			}
		}
	})
}
