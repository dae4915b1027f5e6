package table

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

func apply(t rapid.TB, text string, edit Edit) string {
	parsed := Parse(Map, text)
	if _, err := parsed.Apply(edit); err != nil {
		t.Fatal(err)
	}
	return parsed.Text()
}

func TestEditRoundTrip(t *testing.T) {
	texts := rapid.StringMatching(`(\||\\|\\\||a| |é|e\x{301}|速率|😀|\r\n|\n|-){0,8}`)
	soak.Check(t, func(t *rapid.T) {
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		columns := rapid.Permutation(append(slices.Clone(Map.Columns), "Owner")).Draw(t, "columns")
		line := func(cell func(Column) string) (text string) {
			for _, column := range columns {
				text += "|  " + cell(column)
			}
			return text + "|" + newline
		}
		row := func(id string) string {
			return line(func(c Column) string { return Cells{ID: id, "Owner": `Zoë \| 李`, Status: "gap"}[c] })
		}
		above := rapid.SampledFrom([]string{"", "\uFEFF", "\uFEFF# Map" + newline}).Draw(t, "start") +
			line(func(c Column) string { return string(c) }) + line(func(Column) string { return ":-" }) + row("D-1")
		below := rapid.SampledFrom([]string{"", newline + "Prose | \xff"}).Draw(t, "end")
		id, text := rapid.SampledFrom([]string{"D-2", "D-3"}).Draw(t, "id"), texts.Draw(t, "text")
		edit := Edit{Cells: Cells{ID: id, Subtopic: text}, New: id == "D-3"}
		after := apply(t, above+row("D-2")+below, edit)
		if edit.New {
			above += row("D-2")
		}
		own := strings.TrimSuffix(strings.TrimPrefix(after, above), below)
		if above+own+below != after || strings.Count(own, "\n") != 1 || !strings.HasSuffix(own, "|"+newline) ||
			!edit.New && !strings.Contains(own, `Zoë \| 李`) {
			t.Fatalf("more than its own cells changed: %q", after)
		}
		want := strings.TrimSpace(strings.NewReplacer("\r\n", " ", "\n", " ").Replace(text))
		if got := Parse(Map, after).Find(id); got.Get(Subtopic) != want || got.Width != len(columns) {
			t.Fatalf("%q was written as %q", text, own)
		}
		if again := apply(t, after, edit); again != after {
			t.Fatalf("a second time gives %q", again)
		}
	})
}

func TestParseUntidyRows(t *testing.T) {
	parsed := Parse(Evidence, "| Other |\n|---|\n\n"+Evidence.Header()+
		"| e-09 | d | p | u | a | b | [x](research\\raw\\a.md) |\n| | |\n| E-2\n\n| E-50 |\n")
	first := parsed.Find("E-09")
	got := []string{first.Get(Type), first.Get(Finding), first.Get(Raw), parsed.Find("E-2").Get(Raw)}
	if !slices.Equal(got, []string{"P", "a | b", "research/raw/a.md", ""}) || len(parsed.Rows) != 2 || parsed.Highest("E") != 9 {
		t.Errorf("got %q, %d rows, highest id %d", got, len(parsed.Rows), parsed.Highest("E"))
	}
}

func TestApplyRefuses(t *testing.T) {
	for _, text := range []string{"| ID | Other |\n|---|---|\n", "| D-1 | no header |\n", "#\x00 \x00"} {
		parsed := Parse(Map, text)
		if _, err := parsed.Apply(Edit{Cells: Cells{ID: "D-1", Status: Gap}}); err == nil || parsed.Text() != text {
			t.Errorf("%q became %q, %v", text, parsed.Text(), err)
		}
	}
}

func TestNewRowSparesOneThatTookItsID(t *testing.T) {
	text := Map.Header() + "| S-1 | theirs |"
	if got := apply(t, text, Edit{New: true, Cells: Cells{ID: "S-1", Subtopic: "ours"}}); got != text+"\n| S-1 | ours |  |  |  |\n" {
		t.Errorf("got %q", got)
	}
}

func TestSectionEdit(t *testing.T) {
	edit := Edit{Section: "Topic", Text: "new\n# not a heading"}
	for text, want := range map[string]string{
		"## **topic**\r\nold\r\n### Kept\r\n": "## **topic**\r\n\r\nnew\r\n\\# not a heading\r\n\r\n### Kept\r\n",
		"# Map":                               "# Map\n\n## Topic\n\nnew\n\\# not a heading\n",
	} {
		if got := apply(t, text, edit); got != want || apply(t, got, edit) != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestCited(t *testing.T) {
	got := Cited("E-1, e-2, XE-3, E-4x, U-5 [Single-Witness: E-6] (E-01)", "E")
	if want := []string{"E-1", "E-01"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInert(t *testing.T) {
	if got, want := Inert("[quote: x]\n<b>\x1b"), "(quote: x) &lt;b>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
