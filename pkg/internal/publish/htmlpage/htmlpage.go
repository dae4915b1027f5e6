// Package htmlpage gives citekit's HTML pages one look, and the hashes by which
// a page's Content-Security-Policy allows its own style and script alone.
package htmlpage

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
)

//go:embed base.css
var base string

// Sheet returns the common rules followed by a page's own, and their hash.
func Sheet(rules string) (sheet template.CSS, hash string) {
	text, hash := pin(base + rules)
	return template.CSS(text), hash
}

// Script returns a page's own script, and its hash.
func Script(source string) (script template.JS, hash string) {
	text, hash := pin(source)
	return template.JS(text), hash
}

// pin drops CR, since a browser hashes an element after it has turned CRLF into LF.
func pin(source string) (text, hash string) {
	text = strings.ReplaceAll(source, "\r", "")
	sum := sha256.Sum256([]byte(text))
	return text, base64.StdEncoding.EncodeToString(sum[:])
}

// Sentence starts one of our own messages with a capital.
func Sentence(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
