package extract

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// removeHidden cuts from the tree everything that a reader cannot see.
func removeHidden(root *html.Node, f *facts) {
	walk(root, func(n *html.Node) bool {
		if n.Type == html.TextNode {
			return false
		}
		if n.Type != html.ElementNode || neverDrawn(n) || f.isHidden(n) {
			remove(n)
			return false
		}
		return true
	})
}

// neverDrawn reports whether browsers leave the text in n off the page.
func neverDrawn(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Meta, atom.Link, atom.Script, atom.Style, atom.Svg,
		atom.Iframe, atom.Noembed, atom.Noframes, atom.Audio, atom.Video, atom.Canvas,
		atom.Datalist, atom.Rt, atom.Rp, atom.Annotation, atom.AnnotationXml:
		return true
	case atom.Template:
		return !hasAttr(n, "shadowrootmode")
	case atom.Dialog:
		return !hasAttr(n, "open")
	}
	return false
}

func (f *facts) isHidden(n *html.Node) bool {
	// A page that hides its whole body does so only until it has loaded.
	if len(n.Attr) == 0 || n.DataAtom == atom.Body || n.DataAtom == atom.Html {
		return false
	}
	var id, class, style string
	var hidden bool
	for _, a := range n.Attr {
		switch a.Key {
		case "id":
			id = a.Val
		case "class":
			class = a.Val
		case "style":
			style = a.Val
		case "hidden":
			hidden = a.Val != "until-found"
		}
	}
	hidden = hidden || style != "" && styleHides(n, style) ||
		f.styles.hides(id, class) && property(style, "display") == ""
	return hidden && !f.unfoldable[id] && !isPanel(n, class) && !isStreamed(id)
}

func styleHides(n *html.Node, style string) bool {
	visibility := property(style, "visibility")
	switch {
	case property(style, "display") == "none":
		return true
	case visibility == "hidden", visibility == "collapse", isZero(property(style, "opacity")):
		return !fadesIn(n, style)
	case isZero(property(style, "font-size")):
		// Layouts zero the font to close the gaps between styled children.
		return find(n, mayResetFont) == nil
	}
	return isFarOff(property(style, "left")) || isFarOff(property(style, "top")) ||
		isFarOff(property(style, "text-indent"))
}

func isZero(value string) bool {
	number := strings.TrimRight(value, "%abcdefghijklmnopqrstuvwxyz")
	return number != "" && strings.Trim(number, "0.") == ""
}

// isFarOff reports whether an offset puts an element outside any screen.
func isFarOff(offset string) bool {
	if !strings.HasPrefix(offset, "-") {
		return false
	}
	n, err := strconv.Atoi(strings.TrimRight(offset, "pxem"))
	return err == nil && n <= -999
}

func mayResetFont(n *html.Node) bool {
	size := property(attr(n, "style"), "font-size")
	return size != "" && !isZero(size) || isBlock(n) && hasAttr(n, "class")
}

// fadesIn reports whether n is invisible only as the first frame of an animation.
func fadesIn(n *html.Node, style string) bool {
	return containsAny(style, "transform", "transition", "animation", "will-change") || hasAttr(n, "data-w-id")
}

// isPanel reports whether n is a tab or a fold that a click opens.
func isPanel(n *html.Node, class string) bool {
	role := attr(n, "role")
	return role == "tabpanel" || role == "region" && hasAttr(n, "aria-labelledby") ||
		containsAny(strings.ToLower(class), "tab-pane", "tabpane", "tab-content", "tabcontent", "tabs-panel",
			"tabs__", "tabbed", "accordion", "collaps", "faq", "toggle-content", "spoiler")
}

// isStreamed reports whether id names a part of the page that React sent late,
// hidden, with a script that moves it into view.
func isStreamed(id string) bool { return strings.HasPrefix(id, "S:") }
