// Package mask overwrites the credentials that a server repeats in its answer.
//
// It finds a value under any mix of URL, HTML, JSON and Markdown escapes, in
// UTF-16, in base64, in hexadecimal and in either case. It keeps the length of
// the text, on which the offsets in a PDF depend.
package mask

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/urls"
)

const (
	filler = 'X'
	// maxLayers is how many escapes, one inside another, are undone.
	maxLayers = 4
	// A value of this length is hidden wherever it stands, even inside a word.
	longValue = 12
	// nameDistance is the most bytes between a name and its value, as in `token" value="`.
	nameDistance = 12
)

// A Set holds the secrets to hide. The zero value hides nothing.
type Set struct{ spellings []spelling }

// A spelling is one way to write a secret, in lower case.
type spelling struct {
	text      string
	wholeWord bool
	// after, if set, is a name that must come shortly before. It keeps a value
	// that is also a word or a small number from being hidden in prose.
	after string
}

// Of returns the set of these credentials.
func Of(credentials ...urls.Credential) Set {
	var s Set
	for _, c := range credentials {
		for value, layer := c.Value, 0; value != "" && layer < maxLayers; layer++ {
			s.add(c.Name, value)
			s.add(c.Name, strings.ReplaceAll(value, "+", " "))
			s.add(c.Name, strings.ReplaceAll(value, " ", "+"))
			value = string(decoder(unescape).all([]byte(value)))
		}
	}
	return s
}

func (s *Set) add(name, value string) {
	const shortestEncoded = 7
	put := func(p spelling) {
		if p.text = string(lower([]byte(p.text))); p.text != "" && !slices.Contains(s.spellings, p) {
			s.spellings = append(s.spellings, p)
		}
	}
	if IsDistinctive(value) {
		put(spelling{text: value, wholeWord: len(value) < longValue})
	} else {
		put(spelling{text: value, wholeWord: true, after: strings.ToLower(name)})
	}
	for _, encoded := range encodings(value) {
		if len(encoded) >= shortestEncoded {
			put(spelling{text: encoded})
		}
	}
}

// IsDistinctive reports whether value is unlikely to be in a page by chance: it
// is long, or neither a word nor a small number.
func IsDistinctive(value string) bool {
	const shortestMixed, shortestNumber = 4, 6
	has := func(class func(rune) bool) bool { return strings.ContainsFunc(value, class) }
	switch {
	case len(value) >= longValue:
		return true
	case len(value) < shortestMixed:
		return false
	case !has(unicode.IsLetter):
		return len(value) >= shortestNumber
	}
	return strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) }) ||
		has(unicode.IsLower) && strings.ContainsFunc(value[1:], unicode.IsUpper)
}

// encodings returns value in hexadecimal, and the characters that it gives in
// base64, wherever in the encoded data it starts.
func encodings(value string) []string {
	all := []string{hex.EncodeToString([]byte(value))}
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		all = append(all, encoding.EncodeToString([]byte(value)))
		for offset := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, offset), value...))
			all = append(all, encoded[(offset*8+5)/6:(offset+len(value))*8/6])
		}
	}
	return all
}

// IsEmpty reports whether there is nothing to hide.
func (s Set) IsEmpty() bool { return len(s.spellings) == 0 }

// Bytes returns text with X in place of each byte of a secret.
func (s Set) Bytes(text []byte) []byte {
	if s.IsEmpty() {
		return text
	}
	return s.hide(s.hide(text, unescape, maxLayers), dropTag, maxLayers)
}

// String is [Set.Bytes] for a string.
func (s Set) String(text string) string {
	if s.IsEmpty() {
		return text
	}
	return string(s.Bytes([]byte(text)))
}

// URL redacts url, and also hides the secrets that stand in it under another name.
func (s Set) URL(url string) string {
	url = urls.Redact(url)
	_, rest, _ := strings.Cut(url, "://")
	start := len(url) - len(rest) + strings.IndexByte(rest+"/", '/')
	clean, rest := url[:start], url[start:]
	for masked := s.String(rest); masked != rest; {
		from := strings.IndexByte(masked, filler)
		to := len(masked) - len(strings.TrimLeft(masked[from:], string(filler)))
		if masked[from:to] == rest[from:to] {
			clean += rest[:to]
		} else {
			clean += rest[:from] + urls.Placeholder(rest[from:to])
		}
		masked, rest = masked[to:], rest[to:]
	}
	return clean + rest
}

// hide returns a masked copy of text, looking under as many layers: first that of
// decode, and then escapes.
func (s Set) hide(text []byte, decode decoder, layers int) []byte {
	masked, folded := bytes.Clone(text), lower(text)
	for _, p := range s.spellings {
		for from, wanted := 0, []byte(p.text); ; {
			at := bytes.Index(folded[from:], wanted)
			if at < 0 {
				break
			}
			at += from
			if from = at + len(wanted); p.fits(folded[:at], folded[from:]) {
				fill(masked[at:from])
			}
		}
	}
	if layers == 0 {
		return masked
	}
	plain := decode.all(text)
	if len(plain) == len(text) {
		return masked
	}
	hidden := s.hide(plain, unescape, layers-1)
	if bytes.Equal(hidden, plain) {
		return masked
	}
	for at := 0; at < len(text); {
		piece, size := decode(text[at:])
		if !bytes.HasPrefix(hidden, piece) {
			fill(masked[at : at+size])
		}
		at, hidden = at+size, hidden[len(piece):]
	}
	return masked
}

// fits reports whether the spelling is the secret when it has these neighbours.
func (p spelling) fits(before, after []byte) bool {
	const shortestWord = 4
	switch {
	case p.wholeWord && (len(before) > 0 && isWordByte(before[len(before)-1]) || len(after) > 0 && isWordByte(after[0])):
		return false
	case p.after == "":
		return true
	case len(p.text) < shortestWord:
		return bytes.HasSuffix(before, []byte(p.after+"="))
	}
	return bytes.Contains(before[max(0, len(before)-len(p.after)-nameDistance):], []byte(p.after))
}

func isWordByte(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }

func fill(text []byte) {
	for i := range text {
		text[i] = filler
	}
}

// lower folds only ASCII, so that offsets stay as they are.
func lower(text []byte) []byte {
	folded := bytes.Clone(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c - 'A' + 'a'
		}
	}
	return folded
}
