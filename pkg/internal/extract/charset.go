package extract

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	byteOrderMark = "\uFEFF"
	sniffedBytes  = 1024
)

// decode returns body as UTF-8, and any doubt about the result. The encoding is
// the library's choice, as the HTML standard lays it down. A guess of our own
// on top of that would be one more way to record words that nobody wrote.
func decode(body []byte, contentType string) (text []byte, doubt string, err error) {
	encoding, name, _ := charset.DetermineEncoding(body, contentType)
	switch {
	case name == "utf-8" && utf8.Valid(body):
		text = body
	case name == "utf-8":
		text, err = unicode.UTF8.NewDecoder().Bytes(body)
		doubt = invalidBytesNotice(name)
	default:
		text, err = encoding.NewDecoder().Bytes(body)
		if bytes.ContainsRune(text, utf8.RuneError) {
			doubt = invalidBytesNotice(name)
		}
	}
	// A declared windows-1252 comes wrapped; only the last resort is this value.
	if encoding == charmap.Windows1252 && !isASCII(body) {
		doubt = "no character encoding is declared in the header or the first 1024 bytes, so text that is not ASCII was read as windows-1252 and may be wrong"
	}
	if err != nil || bytes.IndexByte(text[:min(len(text), sniffedBytes)], 0) >= 0 {
		return nil, "", unsupported("binary data")
	}
	return bytes.TrimPrefix(text, []byte(byteOrderMark)), doubt, nil
}

func invalidBytesNotice(name string) string {
	return "bytes that are not valid " + name + " were replaced"
}

func isASCII(body []byte) bool {
	return !slices.ContainsFunc(body, func(b byte) bool { return b >= utf8.RuneSelf })
}
