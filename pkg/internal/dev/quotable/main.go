// Quotable measures how much of a documentation tree can be quoted from its
// captures.
//
//	quotable [-v] [-skip SELECTOR] SELECTOR DIR
//
// SELECTOR names the content area that the tree's generator writes; the
// extractor is not told it. Each paragraph, table cell, definition term and code
// block there is sought in the extracted text by the matcher that checks quotes.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
	"github.com/citekit/citekit/pkg/internal/text/quote"
)

const (
	units = "p, td, th, dt, pre"
	// unread is what nobody would type into a quote.
	unread = `script, style, button, [hidden], [style*="display:none"], [style*="display: none"], a.headerlink, a.copiable-anchor, .linenos`
	// parts are the elements that a quote does not run across.
	parts = " p div li ul ol dl dt dd pre table tr td th blockquote h1 h2 h3 h4 h5 h6 "
)

type survey struct {
	area, skip string
	verbose    bool

	pages, suspect, units, missed int
}

func main() {
	log.SetFlags(0)
	var s survey
	flag.BoolVar(&s.verbose, "v", false, "print each miss")
	flag.StringVar(&s.skip, "skip", "nav", "the navigation inside the content area")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: quotable [-v] [-skip SELECTOR] SELECTOR DIR")
	}
	s.area = flag.Arg(0)
	err := filepath.WalkDir(flag.Arg(1)+"/", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() || filepath.Ext(path) != ".html" {
			return err
		}
		return s.page(path)
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d pages, %d suspect; %d units, %d missed: %.2f%% quotable\n",
		s.pages, s.suspect, s.units, s.missed, 100-100*float64(s.missed)/float64(s.units))
}

func (s *survey) page(path string) error {
	source, err := os.ReadFile(path)
	if err != nil || !utf8.Valid(source) {
		return err
	}
	page, err := htmltext.HTML(source, htmltext.Options{})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(source))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.pages++
	if page.Suspect != "" {
		s.suspect++
		s.report(path, string(page.Suspect), page.Title)
	}
	doc.Find(unread + ", " + s.skip).Remove()
	text := quote.Prepare(page.Text)
	for _, unit := range doc.Find(s.area).Find(units).Nodes {
		s.seek(path, unit, text)
	}
	return nil
}

// seek counts a unit as missed if any run of its text is.
func (s *survey) seek(path string, unit *html.Node, text quote.Text) {
	counted := false
	for run := range strings.SplitSeq(runs(unit), "\x00") {
		if !strings.ContainsFunc(run, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			continue
		}
		if !counted {
			s.units++
			counted = true
		}
		if !text.Find(quote.New(run)).Found {
			s.missed++
			s.report(path, unit.Data, run)
			return
		}
	}
}

// runs returns the text under n, with a NUL wherever a quote would stop.
func runs(n *html.Node) string {
	var b strings.Builder
	for c := range n.ChildNodes() {
		switch {
		case c.Type == html.TextNode:
			b.WriteString(c.Data)
		case c.Data == "br":
			b.WriteByte('\n')
		case c.Data == "sup":
			b.WriteString(raised(runs(c)))
		case strings.Contains(parts, " "+c.Data+" "):
			b.WriteString("\x00" + runs(c) + "\x00")
		default:
			b.WriteString(runs(c))
		}
	}
	return b.String()
}

// raised returns a superscript as it would be typed: a footnote mark is left out.
func raised(text string) string {
	if strings.HasPrefix(text, "[") {
		return "\x00"
	}
	return "^" + text
}

func (s *survey) report(path, kind, text string) {
	if s.verbose {
		fmt.Printf("%s: %s: %.200s\n", path, kind, strings.Join(strings.Fields(text), " "))
	}
}
