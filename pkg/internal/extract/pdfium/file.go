package pdfium

import (
	"errors"
	"strings"

	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/citekit/citekit/pkg/internal/extract/pdf"
)

// These bound what is kept outside the sandbox.
const (
	maxPages     = 50_000
	maxKeptBytes = 256 << 20
	maxLinks     = 1000 // on one page
)

// A file is all that is taken out of the sandbox.
type file struct {
	title, created string
	pages          []*page
}

type page struct {
	number          int
	lines           []*line
	unread, garbled bool
}

// size estimates the bytes that p holds.
func (p *page) size() (size int) {
	const overhead = 128
	for _, l := range p.lines {
		for _, s := range l.spans {
			size += overhead + len(s.text) + len(s.link)
		}
	}
	return size
}

func (f *file) load(s *sandbox, body []byte) error {
	opened, err := s.OpenDocument(&requests.OpenDocument{File: &body})
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return pdf.ErrEncrypted
	case err != nil:
		return pdf.ErrCorrupt
	}
	f.title, f.created = s.metadata(opened.Document, "Title"), s.metadata(opened.Document, "CreationDate")
	return f.loadPages(s, opened.Document)
}

func (s *sandbox) metadata(document references.FPDF_DOCUMENT, tag string) string {
	entry, err := s.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: document, Tag: tag})
	if err != nil {
		return ""
	}
	return entry.Value
}

func (f *file) loadPages(s *sandbox, document references.FPDF_DOCUMENT) error {
	count, err := s.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
	if err != nil {
		return pdf.ErrCorrupt
	} else if count.PageCount > maxPages {
		return pdf.ErrTooComplex
	}
	kept, damaged := 0, 0
	for i := range count.PageCount {
		s.resetPageTimeout()
		p, err := pageReader{s, requests.PageByIndex{Document: document, Index: i}}.read()
		if errors.Is(err, pdfiumerrors.ErrPage) {
			p.unread = true
			damaged++
		} else if kept += p.size(); err != nil || kept > maxKeptBytes {
			return pdf.ErrTooComplex // PDFium traps when its memory runs out
		}
		f.pages = append(f.pages, p)
	}
	if damaged == count.PageCount {
		return pdf.ErrCorrupt
	}
	return nil
}

// A pageReader is a page inside the sandbox. PDFium keeps only the latest one loaded.
type pageReader struct {
	*sandbox
	ref requests.PageByIndex
}

func (s pageReader) page() requests.Page { return requests.Page{ByIndex: &s.ref} }

func (s pageReader) read() (*page, error) {
	p := &page{number: s.ref.Index + 1}
	graphics, err := s.readGraphics()
	if err != nil {
		return p, err
	}
	glyphs, err := s.glyphs(graphics)
	if err != nil {
		return p, err
	}
	s.attachLinks(glyphs)
	p.lines = groupLines(glyphs)
	p.unread, p.garbled = graphics.lacksText(len(glyphs)), isGarbled(glyphs)
	return p, nil
}

// isGarbled allows for the odd bullet or symbol that has no meaning.
func isGarbled(glyphs []glyph) bool {
	unknown := 0
	for _, g := range glyphs {
		if g.char == unknownChar {
			unknown++
		}
	}
	return unknown*20 > len(glyphs)
}

// attachLinks gives each glyph the web address of the annotation over it.
func (s pageReader) attachLinks(glyphs []glyph) {
	for position, n := 0, 0; n < maxLinks; n++ {
		next, err := s.FPDFLink_Enumerate(&requests.FPDFLink_Enumerate{Page: s.page(), StartPos: position})
		if err != nil || next.Link == nil || next.NextStartPos == nil {
			return
		}
		position = *next.NextStartPos
		url, area := s.link(*next.Link)
		for i := 0; url != "" && i < len(glyphs); i++ {
			if area.holdsCentreOf(glyphs[i].box) {
				glyphs[i].linkTo(url)
			}
		}
	}
}

// linkTo leaves brackets out of a link, whose text can hold none: \[[3](URL)].
func (g *glyph) linkTo(url string) {
	switch g.char {
	case '[':
		g.char = bracketMark
	case ']', bracketMark:
	default:
		g.link = url
	}
}

// link returns "" for a link that does not lead to the web.
func (s pageReader) link(link references.FPDF_LINK) (url string, area box) {
	const longestURL = 2048
	action, err := s.FPDFLink_GetAction(&requests.FPDFLink_GetAction{Link: link})
	if err != nil || action.Action == nil {
		return "", box{}
	}
	target, err := s.FPDFAction_GetURIPath(&requests.FPDFAction_GetURIPath{Document: s.ref.Document, Action: *action.Action})
	if err != nil || target.URIPath == nil || !strings.HasPrefix(*target.URIPath, "http") || len(*target.URIPath) > longestURL {
		return "", box{}
	}
	place, err := s.FPDFLink_GetAnnotRect(&requests.FPDFLink_GetAnnotRect{Link: link})
	if err != nil || place.Rect == nil {
		return "", box{}
	}
	return *target.URIPath, boxOf(*place.Rect)
}
