package extract

import (
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// facts is what a page says about itself outside its visible text.
type facts struct {
	title      string
	base       string
	refresh    string
	meta       map[string]string // by lower-case name, property or itemprop; the first wins
	linkedData []string          // JSON-LD
	scripts    []*html.Node
	frames     []string // addresses of embedded documents
	password   bool     // there is a password field
	styles     stylesheet
	unfoldable map[string]bool // ids of the panels that a tab or a button opens
}

// survey gathers the facts from the whole tree: one stray tag in the head
// sends everything after it to the body.
func survey(root *html.Node) *facts {
	f := &facts{meta: map[string]string{}, unfoldable: map[string]bool{}}
	walk(root, func(n *html.Node) bool {
		if n.Type != html.ElementNode || n.Namespace != "" || n.DataAtom == atom.Template {
			return false
		}
		f.note(n)
		return true
	})
	return f
}

func (f *facts) note(n *html.Node) {
	switch n.DataAtom {
	case atom.Title:
		setOnce(&f.title, plainText(n))
	case atom.Base:
		setOnce(&f.base, attr(n, "href"))
	case atom.Meta:
		f.noteMeta(n)
	case atom.Script:
		if strings.Contains(attr(n, "type"), "ld+json") {
			f.linkedData = append(f.linkedData, rawText(n))
		} else {
			f.scripts = append(f.scripts, n)
		}
	case atom.Style:
		f.styles.add(n)
	case atom.Iframe, atom.Frame:
		f.frames = append(f.frames, attr(n, "src"))
	case atom.Input:
		f.password = f.password || strings.EqualFold(attr(n, "type"), "password")
	default:
		for id := range classes(attr(n, "aria-controls")) {
			f.unfoldable[id] = true
		}
	}
}

func (f *facts) noteMeta(n *html.Node) {
	content := strings.TrimSpace(attr(n, "content"))
	if strings.EqualFold(attr(n, "http-equiv"), "refresh") {
		// A refresh in noscript sends away only those who run no scripts.
		if n.Parent.DataAtom != atom.Noscript {
			setOnce(&f.refresh, content)
		}
		return
	}
	for _, key := range [...]string{"name", "property", "itemprop"} {
		if name := strings.ToLower(attr(n, key)); name != "" && f.meta[name] == "" {
			f.meta[name] = content
		}
	}
}

func setOnce(field *string, value string) {
	if *field == "" {
		*field = value
	}
}

// maxBase bounds the base address, which every relative link repeats.
const maxBase = 2048

// baseURL returns the address that relative links start from, or nil when
// they are to stay relative. It never carries credentials.
func (f *facts) baseURL(page *url.URL) *url.URL {
	base, err := url.Parse(strings.TrimSpace(f.base))
	if err != nil {
		base = &url.URL{}
	}
	if page != nil {
		base = page.ResolveReference(base)
	}
	base.User, base.Fragment = nil, ""
	if base.Scheme != "http" && base.Scheme != "https" || len(base.String()) > maxBase {
		return nil
	}
	return base
}

// maxRefreshDelay is the longest wait, in seconds, that counts as a redirect.
// After a longer one the page was meant to be read.
const maxRefreshDelay = 10

// refreshTarget returns the other page that a meta refresh leads to at once.
func (f *facts) refreshTarget(base, page *url.URL) string {
	delay, address := parseRefresh(f.refresh)
	target, err := url.Parse(address)
	if address == "" || delay > maxRefreshDelay || err != nil {
		return ""
	}
	if base != nil {
		target = base.ResolveReference(target)
	}
	if target.Scheme != "http" && target.Scheme != "https" || page != nil && sameDocument(*target, *page) {
		return ""
	}
	return target.String()
}

// parseRefresh splits a value such as "0; URL='/next'".
func parseRefresh(content string) (delay float64, address string) {
	i := strings.IndexAny(content, ";, ")
	if i < 0 {
		return 0, ""
	}
	delay, err := strconv.ParseFloat(content[:i], 64)
	if err != nil {
		return 0, ""
	}
	address = strings.TrimLeft(content[i:], ";, \t\n")
	if key, value, ok := strings.Cut(address, "="); ok && strings.EqualFold(strings.TrimSpace(key), "url") {
		address = value
	}
	return delay, strings.Trim(address, "'\" \t\n")
}

func sameDocument(a, b url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) && a.RequestURI() == b.RequestURI()
}
