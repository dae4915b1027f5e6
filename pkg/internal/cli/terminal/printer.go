// Package terminal prints records and messages for people, and lays labelled
// text out in columns.
//
// # Promises
//
// All that it prints has passed through [plain.Clean], so no control sequence
// from a page reaches a terminal (TestRowsAreSafe). No row of a [Layout] is wider
// than it was asked to be, unless one character is. Wrapping drops only the spaces
// at which it breaks (TestWrap).
package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// Style is the codes of a terminal's weights and colour. The colour comes last.
type Style string

// The styles. The colours are mid-tones of the 256, since many terminals' own
// sixteen are legible on only light or only dark (TestColoursAreLegible).
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "38;5;160"
	Green  Style = "38;5;28"
	Yellow Style = "38;5;130"
	Cyan   Style = "38;5;30"
)

// Span is text in one style.
type Span struct {
	Style Style
	Text  string
}

// Of returns formatted text in the style.
func (s Style) Of(format string, args ...any) Span { return Span{s, fmt.Sprintf(format, args...)} }

// Printer writes lines. After a failed write it does nothing, and Err says why.
type Printer struct {
	// noticed says that WordsNotice has been printed.
	noticed bool

	out    io.Writer
	colour bool
	width  int // 0 off a terminal, where nothing is wrapped
	err    error
}

// IsTerminal reports whether f is a terminal.
func IsTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// NewPrinter returns a Printer on out, which ends up in device. It colours and
// wraps only if device is a terminal.
func NewPrinter(out io.Writer, device *os.File) *Printer {
	p := &Printer{out: out}
	if device != nil && IsTerminal(device) && os.Getenv("TERM") != "dumb" {
		p.colour = os.Getenv("NO_COLOR") == ""
		p.width, _, _ = term.GetSize(int(device.Fd()))
	}
	return p
}

// Err returns the first error of any write.
func (p *Printer) Err() error { return p.err }

// Line writes the spans as one line.
func (p *Printer) Line(spans ...Span) {
	var line strings.Builder
	if p.width > 0 {
		line.WriteString(eraseLine) // another stage may have its progress bar here
	}
	for _, span := range spans {
		text := strings.ReplaceAll(plain.Clean(span.Text), "\n", " ")
		if p.colour && span.Style != Plain && text != "" {
			text = "\x1b[" + string(span.Style) + "m" + text + "\x1b[0m"
		}
		line.WriteString(text)
	}
	if p.err == nil {
		_, p.err = io.WriteString(p.out, line.String()+"\n")
	}
}

// minWrapWidth is the least width that text is wrapped to.
const minWrapWidth = 20

// Block writes text of any number of lines, indented and wrapped.
func (p *Printer) Block(indent int, span Span) {
	margin := Span{Text: strings.Repeat(" ", indent)}
	for line := range strings.Lines(plain.Clean(span.Text)) {
		pieces := []string{strings.TrimSuffix(line, "\n")}
		if p.width > 0 {
			pieces = Wrap(pieces[0], max(p.width-indent, minWrapWidth))
		}
		for _, piece := range pieces {
			p.Line(margin, Span{span.Style, piece})
		}
	}
}

// Labelled writes spans beside a [Label], wrapped so that they stay in their column.
func (p *Printer) Labelled(label Span, spans ...Span) {
	if p.width == 0 {
		p.Line(append([]Span{label}, spans...)...)
		return
	}
	text := Text(spans)
	for _, row := range split(text, wrapLine(text.String(), max(p.width-Indent, minWrapWidth), atSpaces)) {
		p.Line(append([]Span{label}, row.Text...)...)
		label = Label(Plain, "")
	}
}
