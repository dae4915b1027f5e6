package docx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strconv"
)

// MaxInflatedBytes bounds the XML that is read from one document.
const MaxInflatedBytes = 64 << 20

const (
	maxElements = 2 << 20
	maxDepth    = 256
)

// An archive is the ZIP of a document, and what is left of its limits.
type archive struct {
	files        fs.FS
	bytesLeft    int64
	elementsLeft int
	err          error // the first part that could not be read
}

func openArchive(body []byte) (*archive, error) {
	files, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil && isEncrypted(body) {
		return nil, ErrEncrypted
	} else if err != nil {
		return nil, ErrCorrupt
	}
	return &archive{files: files, bytesLeft: MaxInflatedBytes, elementsLeft: maxElements}, nil
}

// isEncrypted recognises the compound file, with its names in UTF-16, in which
// Word wraps a document that has a password.
func isEncrypted(body []byte) bool {
	return bytes.HasPrefix(body, []byte("\xD0\xCF\x11\xE0")) && bytes.Contains(body, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00"))
}

// part returns the root of an XML file, or nil if it is absent or a.err is set.
func (a *archive) part(name string) *node {
	file, err := a.files.Open(name)
	if errors.Is(err, fs.ErrNotExist) || a.err != nil {
		return nil
	} else if err != nil {
		a.err = ErrCorrupt
		return nil
	}
	defer func() { _ = file.Close() }()
	// Package zip holds a file to the size that it declares.
	info, err := file.Stat()
	if err != nil || info.Size() < 0 || info.Size() > a.bytesLeft {
		a.err = ErrTooComplex
		return nil
	}
	a.bytesLeft -= info.Size()
	var root *node
	root, a.err = a.parse(file)
	return root
}

func (a *archive) parse(r io.Reader) (*node, error) {
	decoder := xml.NewDecoder(r)
	open := []*node{{}}
	for {
		token, err := decoder.Token()
		top := open[len(open)-1]
		if errors.Is(err, io.EOF) && len(top.children) > 0 {
			return top.children[0], nil
		} else if err != nil {
			return nil, ErrCorrupt
		}
		switch token := token.(type) {
		case xml.StartElement:
			if a.elementsLeft -= 1 + len(token.Attr); a.elementsLeft < 0 || len(open) > maxDepth {
				return nil, ErrTooComplex
			}
			n := &node{name: token.Name.Local, attributes: token.Attr}
			top.children, open = append(top.children, n), append(open, n)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			top.text = append(top.text, token...)
		}
	}
}

// links returns the addresses that a part, such as "footnotes", refers to by id.
func (a *archive) links(part string) map[string]string {
	links := map[string]string{}
	for _, link := range a.part("word/_rels/" + part + ".xml.rels").all() {
		links[link.attribute("Id")] = link.attribute("Target")
	}
	return links
}

// A node is an XML element. Namespaces are ignored, since the strict and the
// transitional format differ only in those. A nil node is an empty one.
type node struct {
	name       string
	attributes []xml.Attr
	children   []*node
	text       []byte
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) content() string {
	if n == nil {
		return ""
	}
	return string(n.text)
}

func (n *node) child(name string) *node {
	for _, c := range n.all() {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (n *node) attribute(name string) string {
	for i := 0; n != nil && i < len(n.attributes); i++ {
		if n.attributes[i].Name.Local == name {
			return n.attributes[i].Value
		}
	}
	return ""
}

// value returns the value of the property that is n's child.
func (n *node) value(name string) string { return n.child(name).attribute("val") }

// number is like value, with 0 for anything that is not a number.
func (n *node) number(name string) int {
	number, _ := strconv.Atoi(n.value(name))
	return number
}

// isOn reports whether n, a switch, is there and not turned off.
func (n *node) isOn() bool {
	value := n.attribute("val")
	return n != nil && value != "0" && value != "false" && value != "off"
}

// index returns n's children of one name, by an attribute.
func (n *node) index(name, key string) map[string]*node {
	found := map[string]*node{}
	for _, c := range n.all() {
		if c.name == name {
			found[c.attribute(key)] = c
		}
	}
	return found
}
