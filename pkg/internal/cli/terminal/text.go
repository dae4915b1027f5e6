package terminal

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// The styles of the full-screen view. The highlights need no colour.
const (
	// Magenta is magenta, which is further from red than [Yellow] is.
	Magenta  Style = "38;5;164"
	Quoted   Style = "7"
	Found    Style = "1;4;7;" + Magenta
	Selected Style = "1;7"
)

// Text is text in several styles. It may hold line feeds.
type Text []Span

// Styled returns text in one style.
func Styled(style Style, text string) Text { return Text{}.Add(style, text) }

// Add appends text.
func (t Text) Add(style Style, text string) Text {
	if text == "" {
		return t
	}
	return append(t, Span{Style: style, Text: text})
}

// Word appends text, if there is any, after a space.
func (t Text) Word(style Style, text string) Text { return t.after(" ", style, text) }

// Line appends text, if there is any, on a line of its own.
func (t Text) Line(style Style, text string) Text { return t.after("\n", style, text) }

func (t Text) after(separator string, style Style, text string) Text {
	if len(t) > 0 && text != "" {
		t = t.Add(Plain, separator)
	}
	return t.Add(style, text)
}

func (t Text) String() string {
	var whole strings.Builder
	for _, span := range t {
		whole.WriteString(span.Text)
	}
	return whole.String()
}

// upTo returns the text before a byte offset.
func (t Text) upTo(offset int) Text {
	for i, span := range t {
		if offset < len(span.Text) {
			return slices.Clip(t[:i]).Add(span.Style, span.Text[:offset])
		}
		offset -= len(span.Text)
	}
	return t
}

// Mark gives a style to ranges of the text: pairs of byte offsets, in order.
func (t Text) Mark(style Style, ranges [][]int) Text {
	var marked Text
	offset := 0
	for _, span := range t {
		for rest := span.Text; rest != ""; {
			for len(ranges) > 0 && ranges[0][1] <= offset {
				ranges = ranges[1:]
			}
			next, length := span.Style, len(rest)
			if len(ranges) > 0 && ranges[0][0] <= offset {
				next, length = style, min(length, ranges[0][1]-offset)
			} else if len(ranges) > 0 {
				length = min(length, ranges[0][0]-offset)
			}
			marked, rest, offset = marked.Add(next, rest[:length]), rest[length:], offset+length
		}
	}
	return marked
}

// Clean is [plain.Clean] for a grid, which has no room for a tab.
func (t Text) Clean() Text {
	clean := make(Text, 0, len(t))
	for _, span := range t {
		clean = clean.Add(span.Style, strings.ReplaceAll(plain.Clean(span.Text), "\t", "    "))
	}
	return clean
}

// Fit returns the text as one clean row, cut short with an ellipsis if it must be.
func (t Text) Fit(width int) Text {
	t = t.Clean()
	for i := range t {
		t[i].Text = strings.ReplaceAll(t[i].Text, "\n", " ")
	}
	whole := t.String()
	if Width(whole) <= width {
		return t
	} else if width < 1 {
		return nil
	}
	end, _ := fitWidth(whole, width-1, anywhere)
	return t.upTo(end).Add(Faint, "…")
}

// Paint returns clean text with the sequences that style it.
func (t Text) Paint(colour bool) string {
	var painted strings.Builder
	for _, span := range t {
		codes := strings.Split(string(span.Style), ";")
		if i := slices.Index(codes, setColour); i >= 0 && !colour {
			codes = codes[:i]
		}
		if span.Style == Plain || len(codes) == 0 {
			painted.WriteString(span.Text)
		} else {
			painted.WriteString("\x1b[" + strings.Join(codes, ";") + "m" + span.Text + "\x1b[m")
		}
	}
	return painted.String()
}

// setColour is the code that the number of a colour follows.
const setColour = "38"
