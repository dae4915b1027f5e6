package htmltext

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxNodesToDate is the most nodes between a heading and its date.
const maxNodesToDate = 400

// bylineDate returns the first date between the page's heading and its text.
func bylineDate(o outline, content int32) string {
	heading, text := o.opening(content)
	n := heading
	for range maxNodesToDate {
		if n == nil || n == text {
			break
		}
		if day := dateOf(n); day != "" {
			return day
		}
		n = following(n)
	}
	return ""
}

// opening returns the last main heading before the content's first paragraph, and that paragraph.
func (o outline) opening(content int32) (heading, text *html.Node) {
	for i := range o {
		if o[i].is(roleTitle) {
			heading = o[i].Node
		} else if o.contains(content, int32(i)) && o[i].own.paragraphs > 0 {
			return heading, o[i].Node
		}
	}
	return heading, nil
}

// following returns the next node in document order, past menus and sidebars.
func following(n *html.Node) *html.Node {
	if n.FirstChild != nil && n.DataAtom != atom.Nav && n.DataAtom != atom.Aside {
		return n.FirstChild
	}
	for n != nil && n.NextSibling == nil {
		n = n.Parent
	}
	if n == nil {
		return nil
	}
	return n.NextSibling
}

// dateOf returns the day that n holds, if it is marked as a date and not as a revision.
func dateOf(n *html.Node) string {
	class := strings.ToLower(attr(n, "class"))
	isLeaf := n.FirstChild != nil && n.FirstChild == n.LastChild && n.FirstChild.Type == html.TextNode
	if n.DataAtom != atom.Time && (!isLeaf || !containsAny(class, "date", "publish", "posted")) {
		return ""
	}
	about := class + strings.ToLower(attr(n, "itemprop")+attr(n.Parent, "class")+label(n))
	if n.PrevSibling != nil {
		about += strings.ToLower(label(n.Parent))
	}
	if !strings.Contains(class, "publish") && containsAny(about, "updat", "modif", "edit", "revis", "join", "regist", "event") {
		return ""
	}
	return parseDay(cmp.Or(attr(n, "datetime"), label(n)))
}
