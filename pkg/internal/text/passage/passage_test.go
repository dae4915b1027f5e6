package passage

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestBlocks(t *testing.T) {
	var texts []string
	var kinds []Kind
	for b := range Blocks("## A\r\nB\n===\none\ntwo\n> 1. item\n\n| c |\n|---|\n````go\n# d\n```\n````\n---") {
		texts, kinds = append(texts, b.Text), append(kinds, b.Kind)
	}
	if !slices.Equal(texts, []string{"A", "B", "one\ntwo", "item", "| c |", "# d\n```"}) ||
		!slices.Equal(kinds, []Kind{Heading, Heading, Prose, Prose, TableRow, Code}) {
		t.Errorf("got %q of kinds %v", texts, kinds)
	}
}

func TestBlocksAreSlicesInOrder(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", "\n", "\r", " ", "# ", "```", "- ", ">", "1. ", "|", "===", "word", "語", "\xff"})
	soak.Check(t, func(t *rapid.T) {
		document, end := strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "pieces"), ""), 0
		for b := range Blocks(document) {
			if b.Start < end || b.Text == "" || document[b.Start:b.End] != b.Text {
				t.Fatalf("%q gives %+v after offset %d", document, b, end)
			}
			end = b.End
		}
	})
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"Use ALTER TABLE ... ALTER COLUMN here.", "Then stop."},
		{"Use SELECT . . . FOR UPDATE or f(...) OVER w.", "It ends....", "Next."},
		{"Dr. J. Doe paid 1.5 euros, e.g. Monday.", "Why?", "See a?B=1."},
		{"速率有限。", "请稍候。"},
	} {
		if got := Sentences(strings.Join(want, " ")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEndsSentence(t *testing.T) {
	for text, want := range map[string][2]bool{ // a sentence, a clause
		"It ends.":      {true, true},
		"(Why?) ":       {true, true},
		"'It ends.'":    {true, true},
		"«Fin.»":        {true, true},
		"**It ends!**":  {true, true},
		"请稍候。":          {true, true},
		"_As follows:_": {false, true},
		"Version 1.5":   {false, false},
		"":              {false, false},
	} {
		if got := [2]bool{EndsSentence(text), EndsClause(text)}; got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func TestPlain(t *testing.T) {
	for markdown, want := range map[string]string{
		"a [b\nc](u) ![d](v) [](w)e":    "a b c d e",
		"[![build](i)](u) [a [1]](u)":   "build a [1]",
		"f[i](x,\nkept) a](b)":          "f[i](x, kept) a](b)",
		"[one\n\ntwo](u)":               "[one two](u)",
		"**a** `b` \\* 2*3 `4`*`5` * c": "a b * 2*3 4*5 * c",
	} {
		if got := Plain(markdown); got != want {
			t.Errorf("%q gives %q, want %q", markdown, got, want)
		}
	}
}

// At this size, work that grows with the square takes minutes.
func TestWithoutLinksOnRunsOfBrackets(t *testing.T) {
	const n = 1 << 19
	for _, text := range []string{strings.Repeat("](", n) + ")", strings.Repeat("[](", n) + "\n)"} {
		if WithoutLinks(text) != text {
			t.Errorf("%.9q... holds no link, but changed", text)
		}
	}
	if got := WithoutLinks(strings.Repeat("[", n/8) + "a" + strings.Repeat("](u)", n/8)); got != "a" {
		t.Errorf("got %.20q, want a", got)
	}
}

func TestBest(t *testing.T) {
	const want = "Each key has a rate limit of 60 requests in any one minute."
	if got := Best("# Rate limits\n\nWelcome to the guide. "+want+" Ask us.\n", terms.Distinctive("rate limits")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExcerpt(t *testing.T) {
	for text, want := range map[string]string{"éééé éé": "éééé …", "éééééé": "éééééé", "一二三四五六七": "一二三四五六 …"} {
		if got := Excerpt(text, 6); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestBestPrefersTheBodyToAnAppendix(t *testing.T) {
	const wanted = "The library parses certificates without calling any other program."
	document := wanted + strings.Repeat("\n\nFiller.", 3000) + "\n\nVersion 3 of this licence applies to the library and to every copy of it."
	if got := Best(document, terms.Distinctive("library")); got != wanted {
		t.Errorf("got %q", got)
	}
}
