package passage

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// WithoutLinks replaces each [text](target), and each image, by its text.
func WithoutLinks(markdown string) string {
	var plain strings.Builder
	for {
		middle := strings.Index(markdown, "](")
		if middle < 0 {
			break
		}
		length := strings.IndexByte(markdown[middle:], ')')
		if length < 0 {
			break
		}
		open := strings.LastIndexAny(markdown[:middle], "[]")
		if open < 0 || markdown[open] == ']' {
			plain.WriteString(markdown[:middle+2])
			markdown = markdown[middle+2:]
			continue
		}
		plain.WriteString(strings.TrimSuffix(markdown[:open], "!"))
		plain.WriteString(markdown[open+1 : middle])
		markdown = markdown[middle+length+1:]
	}
	if plain.Len() == 0 {
		return markdown
	}
	plain.WriteString(markdown)
	return plain.String()
}

// Plain returns Markdown as one readable line. It drops only what the quote
// check ignores, so the result can be quoted from its source.
func Plain(markdown string) string {
	markdown = WithoutLinks(markdown)
	plain := make([]byte, 0, len(markdown))
	for i := 0; i < len(markdown); i++ {
		switch c, rest := markdown[i], markdown[i+1:]; {
		case c == '\\' && rest != "" && strings.IndexByte("\\`*_[]<>#|!.()-+~&", rest[0]) >= 0:
			i++
			plain = append(plain, rest[0])
		case c == '`', c == '*' && isEmphasis(markdown, i):
		default:
			plain = append(plain, c)
		}
	}
	return strings.Join(strings.Fields(string(plain)), " ")
}

// isEmphasis tells a star that marks a word from one that multiplies.
func isEmphasis(text string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[max(0, i-4):i], "*"))
	after, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[i:min(len(text), i+8)], "*"))
	return (before != ' ' || after != ' ') && (!unicode.IsDigit(before) || !unicode.IsDigit(after))
}

// Sentences returns the sentences of a block as plain text. A line of code, a
// heading and a table row each count as one.
func (b Block) Sentences() []string {
	var found []string
	switch b.Kind {
	case Prose:
		return Sentences(Plain(b.Text))
	case Code:
		for line := range strings.Lines(b.Text) {
			if line = strings.TrimSpace(line); line != "" {
				found = append(found, line)
			}
		}
	case Heading, TableRow:
		found = append(found, strings.Trim(Plain(b.Text), "| "))
	}
	return found
}

// Sentences splits one line of plain text.
func Sentences(text string) []string {
	var found []string
	start := 0
	for pieces := sentences.FromString(text); pieces.Next(); {
		if pieces.End() < len(text) && endsMidSentence(pieces.Value()) {
			continue
		}
		if sentence := strings.TrimSpace(text[start:pieces.End()]); sentence != "" {
			found = append(found, sentence)
		}
		start = pieces.End()
	}
	return found
}

// endsMidSentence reports whether Unicode's rules broke after an abbreviation,
// or inside a token such as "a?b".
func endsMidSentence(piece string) bool {
	trimmed := strings.TrimRight(piece, " ")
	if trimmed == piece {
		return piece[len(piece)-1] < utf8.RuneSelf
	}
	word, dotted := strings.CutSuffix(trimmed[strings.LastIndexAny(trimmed, " (")+1:], ".")
	if !dotted {
		return false
	}
	switch strings.ToLower(word) {
	case "dr", "mr", "mrs", "prof", "st", "jr", "sr", "vs", "cf", "e.g", "i.e", "al", "fig", "vol", "pp", "approx", "u.s", "u.k":
		return true
	}
	return len(word) == 1 && unicode.IsUpper(rune(word[0])) // an initial
}
