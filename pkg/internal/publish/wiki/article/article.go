// Package article turns a document's text into Markdown that is safe to publish,
// with a title, a summary and tags. All of it depends on that document alone.
//
// # Promises
//
// The text is parsed and written anew. The result holds no HTML and no image,
// no link but to the web, to mail or where the caller sends it, and no line
// that opens an HTML comment of citekit's (TestNothingIsLive).
package article

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/citekit/citekit/pkg/internal/text/frontmatter"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// Input is a document.
type Input struct {
	Text string
	// Title may be empty, or just the Name of the file.
	Title, Name string
	// Plain says that the text is not Markdown.
	Plain bool
	// Cites makes an [EvidenceLink] of each evidence id.
	Cites bool
	// Untagged saves the time of finding tags.
	Untagged bool
}

// Article is a document whose links wait for their targets.
type Article struct {
	Title, Summary string
	Tags           []string
	Anchors        Anchors
	Links          []Link

	body string // with each link's index between two delimiters
}

// linkDelimiter encloses a link's index in an article's body. It is a control character,
// so no cleaned text has it.
const linkDelimiter = "\x00"

// LinkKind is how a link names its target.
type LinkKind int

// The kinds of link.
const (
	URLLink      LinkKind = iota // a URL or a path
	NameLink                     // as in [[Name]]
	EvidenceLink                 // an evidence id
)

// Link is a link as the document has it.
type Link struct {
	Kind   LinkKind
	Target string
	// Sentence is the plain text round the link, and Before the part that precedes it.
	Sentence, Before string

	label string
}

// New makes the article of a document.
func New(in Input) *Article {
	head := frontmatter.Parse(clean(in.Text))
	body := head.Body
	if head.Err != nil {
		body = head.String() // it opens with a rule, not with front matter
	}
	stated := cmp.Or(head.Text("summary"), head.Text("description"), synopsis(body))
	if in.Plain {
		body, stated = plainToMarkdown(body), passage.Plain(convertInlineMarkup(stated))
	}
	w := &writer{source: []byte(body), cites: in.Cites}
	root := markdown.Parse(markdown.Wiki, w.source)
	a := &Article{}
	if in.Title == in.Name {
		in.Title = ""
	}
	first := root.FirstChild()
	for first != nil && first.IsRaw() { // directives, badges and comments may stand above the title
		first = first.NextSibling()
	}
	opening, opens := first.(*ast.Heading)
	if opens && in.Title == "" {
		in.Title = titleAt(opening, w.source)
	}
	a.Title = passage.Excerpt(cmp.Or(CleanLine(head.Text("title")), CleanLine(in.Title), CleanLine(in.Name), "Untitled"), 160)
	if !opens || opening.Level > 1 && CleanLine(Text(opening, w.source)) != a.Title {
		a.body = "# " + markdown.Escape(a.Title) + "\n\n"
		w.anchors.Add(a.Title)
	}
	a.body += w.blocks(root, "\n\n")
	a.Links, a.Anchors = w.links, w.anchors
	a.Summary = summarise(CleanLine(stated), a.Title, w.prose, w.headings)
	if !in.Untagged {
		a.Tags = tagsOf(frontmatter.List[string](head, "tags"), a, strings.TrimSuffix(in.Name, path.Ext(in.Name)), w)
	}
	return a
}

// pageHeading matches the heading that opens each page of a PDF.
var pageHeading = lazyregexp.New(`^Page \d+$`)

// titleAt returns the title that a document's first heading gives, or "".
func titleAt(opening *ast.Heading, source []byte) string {
	if title := Text(opening, source); !pageHeading().MatchString(title) {
		return title
	} else if next, isHeading := opening.NextSibling().(*ast.Heading); isHeading && !pageHeading().MatchString(Text(next, source)) {
		return Text(next, source)
	}
	return ""
}

// Markdown returns the text. A link whose target is "" becomes its label.
func (a *Article) Markdown(target func(Link) string) string {
	var out strings.Builder
	out.Grow(len(a.body))
	for i, piece := range strings.Split(a.body, linkDelimiter) {
		if i%2 == 1 {
			n, _ := strconv.Atoi(piece) // the writer put it there
			piece = a.Links[n].label
			if to := target(a.Links[n]); to != "" && piece != "" {
				piece = "[" + piece + "](" + markdown.Destination(to) + ")"
			}
		}
		appendMarkdown(&out, piece)
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

// appendMarkdown adds a piece to out. It keeps two code spans apart, since run together
// they would end elsewhere, and keeps a footnote's mark from becoming a link.
func appendMarkdown(out *strings.Builder, piece string) {
	if strings.HasPrefix(piece, "`") && strings.HasSuffix(out.String(), "`") {
		out.WriteByte(' ')
	} else if piece != "" && (piece[0] == '(' || piece[0] == ':') && strings.HasSuffix(out.String(), "]") {
		out.WriteByte('\\')
	}
	out.WriteString(piece)
}
