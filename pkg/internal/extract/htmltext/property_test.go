package htmltext

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

// A drawnPage is random markup whose words are numbered: w1w, w2w and so on.
type drawnPage struct {
	strings.Builder
	words int
}

func (p *drawnPage) draw(t *rapid.T, depth int, hide bool) {
	containers := []string{
		"div", "section", "main", "article", "nav", "aside", "blockquote", "pre", "b", "code", "span", "sup",
		"div class=post", "div class=comment", "div class=sidebar", "span class=author", "details", "ul", "dl",
	}
	for range rapid.IntRange(1, 4).Draw(t, "children") {
		switch kind := rapid.IntRange(0, 6).Draw(t, "kind"); {
		case depth == 0 || kind == 0:
			p.words++
			fmt.Fprintf(&p.Builder, " w%dw %s", p.words, strings.Repeat("filler ", rapid.IntRange(0, 30).Draw(t, "length")))
		case kind == 1 && hide:
			how := rapid.SampledFrom([]string{"hidden", `style="display:none"`, `style="opacity:0"`, "class=gone"}).Draw(t, "how")
			p.WriteString("<span " + how + ">secret <b>secret</b></span>")
		case kind == 2:
			p.WriteString("<table><tr><th>head<td>")
			p.draw(t, depth-1, hide)
			p.WriteString("</table>")
		default:
			open := rapid.SampledFrom(containers).Draw(t, "element")
			p.WriteString("<" + open + ">")
			p.draw(t, depth-1, hide)
			p.WriteString("</" + strings.Fields(open)[0] + ">")
		}
	}
}

// texts returns the main text and the visible text of the page.
func (p *drawnPage) texts(t *rapid.T, o Options) (main, visible string) {
	page, err := HTML([]byte(p.String()), o)
	if err != nil {
		t.Fatal(err)
	}
	if visible, err = VisibleText([]byte(p.String())); err != nil {
		t.Fatal(err)
	}
	return page.Text, visible
}

func TestHiddenTextNeverAppears(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		var p drawnPage
		p.WriteString("<style>.gone{display:none}</style>")
		p.draw(t, 4, true)
		if main, visible := p.texts(t, Options{}); strings.Contains(main+visible, "secret") {
			t.Fatalf("hidden text came out of %s", p.String())
		}
	})
}

func TestTextKeepsItsOrder(t *testing.T) {
	word := regexp.MustCompile(`w\d+w`)
	addresses := []Options{{}, {URL: mustURL(t, "https://example.com/threads/1")}}
	soak.Check(t, func(t *rapid.T) {
		var p drawnPage
		p.draw(t, 4, false)
		main, visible := p.texts(t, rapid.SampledFrom(addresses).Draw(t, "address"))
		rest := word.FindAllString(p.String(), -1)
		if !slices.Equal(word.FindAllString(visible, -1), rest) {
			t.Fatalf("the visible text of %s is\n%s", p.String(), visible)
		}
		if main == "" {
			t.Fatalf("no text from %s", p.String())
		}
		for _, w := range word.FindAllString(main, -1) {
			i := slices.Index(rest, w)
			if i < 0 {
				t.Fatalf("%s is repeated or out of order in\n%s", w, main)
			}
			rest = rest[i+1:]
		}
	})
}

func TestHostileMarkup(t *testing.T) {
	if testing.Short() {
		t.Skip("takes several seconds")
	}
	numbered := func(format string, n int) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	repeat := strings.Repeat
	crowd := repeat("<i></i>", 100_000) + "<br>x"
	for name, source := range map[string]string{
		"deep":                repeat("<div>", 100_000),
		"too many tags":       repeat("<p>x", 4<<20),
		"one long text":       repeat("word ", 16<<20/5),
		"one long tag":        "<p " + numbered("a%d ", 500_000) + ">x",
		"reopened formatting": "<p>" + numbered("<b id=%d>", 400) + repeat("<p>x", 500_000),
		"stray end tags":      repeat("some words here</x>", 800_000),
		"nested spans":        repeat("<b><code><sup>", 160) + crowd,
		"nested notices":      repeat(`<noscript><div id=app class=cookie style="font-size:0">`, 240) + crowd,
		"nested lists":        repeat("<ul><li>", 250) + repeat("<p>x", 100_000),
		"spanning cells":      "<table><tr>" + repeat("<td rowspan=9999 colspan=999>x", 20_000) + repeat("<tr><td>x", 50_000),
		"many articles":       repeat(`<div class=entry-content>`+prose("x", 1)+`</div>`, 30_000),
		"many posts":          `<div itemtype=DiscussionForumPosting>` + repeat(post("a", prose("x", 3)), 10_000),
		"many headings":       "<title>" + repeat("a - ", 200) + "</title>" + repeat("<h1>b</h1>", 100_000),
		"many rules":          "<style>" + numbered(".a%d{display:none}", 100_000) + "</style>" + numbered("<p class=a%d>x", 100_000),
		"long base":           `<base href="https://example.com/` + repeat("a", 1<<20) + `/">` + repeat("<a href=b>c</a> ", 50_000),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			page, err := HTML([]byte(source), Options{})
			if err != nil && !errors.Is(err, ErrTooComplex) {
				t.Errorf("%s: %v", name, err)
			}
			if len(page.Text) > 16*len(source) {
				t.Errorf("%s: %d bytes became %d", name, len(source), len(page.Text))
			}
		})
	}
}

func FuzzHTML(f *testing.F) {
	for _, seed := range []string{
		siteMenu + prose("x", 3) + cookieBanner + loginForm,
		post("a", prose("x", 2)) + post("b", prose("y", 2)),
		`<style>.a{display:none}</style><meta http-equiv=refresh content="0;url=/x"><meta name=date content=2020-01-02><h1 class=a>é</h1>`,
		`<table><tr><th colspan=2><a href=x><b>1</b></a><sup>2</sup><tr><td><ol><li><pre>c</pre></table><math><msup><mn>1<mn>2</math>`,
	} {
		f.Add(seed)
	}
	address := mustURL(f, "https://example.com/threads/1")
	f.Fuzz(func(t *testing.T, source string) {
		page, err := HTML([]byte(source), Options{URL: address})
		if err != nil {
			return
		}
		if !utf8.ValidString(page.Text) || !utf8.ValidString(page.Title) {
			t.Errorf("not UTF-8: %+v", page)
		}
		if page.Text == "" && page.Suspect == "" {
			t.Error("a page with no text is not suspected")
		}
		if _, err := VisibleText([]byte(source)); err != nil {
			t.Error(err)
		}
	})
}
