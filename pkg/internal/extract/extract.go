// Package extract turns an HTML page into the Markdown of its main content.
package extract

import (
	"errors"
	"net/url"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// ErrNoMatch reports that [Options.Selector] matched nothing a reader can see.
var ErrNoMatch = errors.New("the selector matches nothing visible on the page")

// Options says where a page came from and which part of it is wanted.
type Options struct {
	// URL is the page's address. When it is nil or a file: URL, relative
	// links stay relative.
	URL *url.URL
	// Selector, when set, names the content in place of the extractor.
	Selector goquery.Matcher
}

// A Page is what was found in an HTML document.
type Page struct {
	Title     string
	Published string    // YYYY-MM-DD, or empty
	Text      string    // the main content, as Markdown
	Refresh   string    // where the page redirects at once, or empty
	Suspect   Suspicion // empty for a real page
}

// HTML extracts the main content of source, which must be UTF-8.
func HTML(source []byte, o Options) (Page, error) {
	root, err := parse(source)
	if err != nil {
		return Page{}, err
	}
	var selected []*html.Node
	if o.Selector != nil {
		// Positional selectors count hidden siblings, so match first.
		selected = o.Selector.MatchAll(root)
	}
	facts := survey(root)
	removeHidden(root, facts)

	base := facts.baseURL(o.URL)
	page := Page{Title: facts.title, Refresh: facts.refreshTarget(base, o.URL)}
	content := []*html.Node{root}
	if o.Selector != nil {
		if content = outermost(root, selected); len(content) == 0 {
			return Page{}, ErrNoMatch
		}
	}
	page.Text = markdown(content, base)
	if page.Text == "" {
		page.Suspect = Empty
	}
	return page, nil
}

// VisibleText returns all the text that a reader can see in source, menus and
// footers included, in the conventions of [Page.Text].
func VisibleText(source []byte) (string, error) {
	root, err := parse(source)
	if err != nil {
		return "", err
	}
	removeHidden(root, survey(root))
	return markdown([]*html.Node{root}, nil), nil
}

// outermost returns the nodes of set that are still under root and not inside
// another of them, in document order.
func outermost(root *html.Node, set []*html.Node) []*html.Node {
	member := make(map[*html.Node]bool, len(set))
	for _, n := range set {
		member[n] = true
	}
	var found []*html.Node
	walk(root, func(n *html.Node) bool {
		if member[n] {
			found = append(found, n)
		}
		return !member[n]
	})
	return found
}
