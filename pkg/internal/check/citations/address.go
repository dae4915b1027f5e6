package citations

import (
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// doiWithAngles matches the older DOIs that hold a page and a title code: "110<446:PLUTI>2.0.CO;2".
var doiWithAngles = lazyregexp.New(`(\b10\.\d{4,9}/[^\s<>]*?)(?:\\?<|&lt;)([^\s<>/]*:[^\s<>/]*?)(?:\\?>|&gt;)(\w)`)

// escapeDOIs encodes the angle brackets of DOIs, which would end an address or open a tag.
func escapeDOIs(source string) string {
	if !strings.Contains(source, "10.") {
		return source
	}
	return doiWithAngles().ReplaceAllString(source, "${1}%3C${2}%3E${3}")
}

var (
	openAddress = lazyregexp.New(`(?i)(?:https?:|\bwww\.|\b10\.\d{4,9}/)[^\s<>]*$`)
	// The shapes of the rest of an address, from the surest down.
	pathPiece   = lazyregexp.New(`(?i)^[\w.~+\\/?-]*(?:[/_=&#]\\?[\w%?]|\w/$|%[\da-f]{2}|\.(?:s?html?|pdf|php|aspx?|txt|xml|json|csv|docx?)\b)`)
	slugPiece   = lazyregexp.New(`^\w+(?:[.-]\w+){2,}$|^[a-z]+[.-]?\d[\w.-]*$|^\d+[.-]?[a-z]{3}[\w.-]*$|^\d{5,}$`)
	wordPiece   = lazyregexp.New(`^[a-z\d][\w.-]*$`)
	notAnyPiece = lazyregexp.New(`(?i)^(?:https?:|www\.|doi:|arxiv:|(?:and/or|n/a|km/h|24/7|\d{1,4}/\d\d?/\d{2,4}|(?:1[5-9]|20)\d\d)$)`)
)

// joinWrappedURLs removes the space that stands in a paragraph of a PDF where an address
// went on in the next line.
func joinWrappedURLs(paragraph string) string {
	words := strings.Split(paragraph, " ")
	var out strings.Builder
	inAddress := false
	for i, word := range words {
		if inAddress && continuesAddress(words[i-1], word, i == len(words)-1) {
			inAddress = !strings.ContainsAny(word, "<>")
		} else if inAddress = openAddress().MatchString(word); i > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	return out.String()
}

// continuesAddress reports whether a word is the rest of the address before it.
func continuesAddress(address, word string, endsParagraph bool) bool {
	piece := trimURL(word)
	last := lastRune(address)
	switch {
	case piece == "":
		return false
	case inWordList(strings.TrimLeft(address, "(["), " http:// https:// www. http://www. https://www. "):
		return strings.Contains(piece, ".") && !hasScheme().MatchString(piece)
	case strings.HasPrefix(piece, "10.") && strings.Contains(piece, "/"):
		return strings.HasSuffix(address, "/")
	case strings.ContainsRune("-_=&%#", last):
		return isLetterOrDigit(firstRune(piece)) && !hasScheme().MatchString(piece)
	case notAnyPiece().MatchString(piece):
		return false
	case last == '/':
		// A plain word that has a stop after it ends a sentence.
		return pathPiece().MatchString(piece) || slugPiece().MatchString(piece) ||
			endsParagraph && wordPiece().MatchString(piece) && (piece == word || strings.Contains(piece, "-"))
	case unicode.IsUpper(firstRune(piece)):
		return false
	case last == '.':
		return pathPiece().MatchString(piece) || slugPiece().MatchString(piece) || inWordList(piece, " html htm pdf php aspx com org net gov edu ")
	}
	return (last == '?' || isLetterOrDigit(last)) && pathPiece().MatchString(piece)
}
