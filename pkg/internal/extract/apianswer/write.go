package apianswer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// cut stands for a byte that will be left out, so that offsets hold until then.
const cut = "\x00"

var (
	reasoning   = lazyregexp.New(`(?s)\A\s*<think>.*?(?:</think>|\z)`)
	placeholder = lazyregexp.New(`\A\s*(?:【[^【】]*】|\x{e200}[^\x{e201}]*\x{e201}|\[\d+\])\s*\z`)
	numberMark  = lazyregexp.New(`\[(?:web:)?\d[\d,; –-]*\]`)
	digits      = lazyregexp.New(`\d+`)
	fileName    = lazyregexp.New(`\A[^/\\:\n]+\.(?i:pdf|txt|md|html?|docx|csv|json)\z`)
)

// A writer gathers the Markdown of the answers. Its footnotes are numbered across them all.
type writer struct {
	strings.Builder
	footnotes int
}

func write(answers []answer) string {
	var w writer
	several := len(answers) > 1
	for i, a := range answers {
		if several {
			fmt.Fprintf(&w.Builder, "# Answer %d", i+1)
			if id := plain.OneLine(a.id); id != "" {
				w.WriteString(": " + markdown.CodeSpan(id))
			}
			w.WriteString("\n\n")
		}
		text, footnotes := w.withMarks(a)
		if several && len(a.citations) == 0 && !numberMark().MatchString(text) && !strings.Contains(text, "://") {
			fmt.Fprintf(&w.Builder, "Answer %d cites no source.[^no-citations]\n\n", i+1) // or the others would make it pass
		}
		w.WriteString(withFenceClosed(text) + "\n\n" + footnotes + numberedSources(text, a.numbered) + "\n")
	}
	return w.String()
}

// withMarks returns an answer's text with its marks, and the footnotes that they lead to.
func (w *writer) withMarks(a answer) (marked, footnotes string) {
	text := withoutAsides(a)
	prose := proseOf(text)
	sentences := sentencesOf(text, prose)
	var notes, out strings.Builder
	markOf, marksAt := map[string]string{}, map[int][]string{}
	for _, c := range a.citations {
		if isLinkTo(text[c.start:c.end], c.source) {
			continue
		}
		if markOf[c.source] == "" {
			markOf[c.source] = w.addFootnote(&notes, c.source)
		}
		for _, s := range citedBy(c.span, sentences, prose) {
			if !slices.Contains(marksAt[s.end], markOf[c.source]) {
				marksAt[s.end] = append(marksAt[s.end], markOf[c.source])
			}
		}
	}
	written := 0
	for _, at := range slices.Sorted(maps.Keys(marksAt)) {
		// The spaces keep a mark out of a URL before it, and from making a link of a bracket after it.
		out.WriteString(text[written:at])
		if before := text[written:at]; strings.Contains(before[strings.LastIndexAny(before, " \n")+1:], "://") {
			out.WriteByte(' ')
		}
		if out.WriteString(strings.Join(marksAt[at], "")); strings.HasPrefix(text[at:], "(") {
			out.WriteByte(' ')
		}
		written = at
	}
	out.WriteString(text[written:])
	return strings.TrimSpace(strings.ReplaceAll(out.String(), cut, "")), notes.String()
}

// withoutAsides cuts the model's reasoning, and the placeholders that citations stand in for.
func withoutAsides(a answer) string {
	text := []byte(a.text)
	copy(text, strings.Repeat(cut, len(reasoning().Find(text))))
	for _, c := range a.citations {
		if written := a.text[c.start:c.end]; placeholder().MatchString(written) {
			mark := strings.TrimSpace(written)
			copy(text[c.start+strings.Index(written, mark):], strings.Repeat(cut, len(mark)))
		}
	}
	return string(text)
}

// isLinkTo reports whether the cited text is only a link to its source, as OpenAI's web search writes it.
func isLinkTo(text, url string) bool {
	label, rest, found := strings.Cut(strings.TrimLeft(text, " ("), "]("+url+")")
	return found && strings.HasPrefix(label, "[") && !hasWords(rest)
}

// addFootnote returns the mark for a source. One with no address gets a mark that names it, and leads nowhere.
func (w *writer) addFootnote(notes *strings.Builder, source string) string {
	link := linkTo(source)
	if link == "" {
		words := strings.FieldsFunc(source, func(r rune) bool { return !isLetterOrDigit(r) })
		return fmt.Sprintf("[^document-%.45s]", cmp.Or(strings.Join(words, "-"), "unnamed"))
	}
	w.footnotes++
	mark := fmt.Sprintf("[^source-%d]", w.footnotes)
	notes.WriteString(mark + ": " + link + "\n")
	return mark
}

// linkTo returns a link to a web page or to a file beside the answer, or "".
func linkTo(source string) string {
	switch source = strings.TrimSpace(source); {
	case urls.IsWeb(source):
		return "<" + markdown.AutolinkTarget(source) + ">"
	case fileName().MatchString(source):
		return "[file](./" + markdown.Destination(strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F").Replace(source)) + ")"
	}
	return ""
}

// numberedSources defines the numbers that a text cites. A number with no source
// gets an empty entry, or it would be looked up in the list of the next answer.
func numberedSources(text string, sources map[int]string) string {
	links := map[int]string{}
	marks := numberMark().FindAllString(text, -1)
	for _, written := range digits().FindAllString(strings.Join(marks, ""), -1) {
		if number, err := strconv.Atoi(written); err == nil {
			links[number] = ""
		}
	}
	for number, source := range sources {
		links[number] = linkTo(source)
	}
	var list strings.Builder
	for _, number := range slices.Sorted(maps.Keys(links)) {
		list.WriteString(strings.TrimSpace(fmt.Sprintf("[%d]: %s", number, links[number])) + "\n")
		if mark := fmt.Sprintf("[web:%d]", number); slices.Contains(marks, mark) {
			list.WriteString(strings.TrimSpace(mark+": "+links[number]) + "\n")
		}
	}
	return list.String()
}

// withFenceClosed ends a block of code that was cut short, and would take in all that follows.
func withFenceClosed(text string) string {
	var open textfile.Fence
	for line := range strings.SplitSeq(text, "\n") {
		if open == "" {
			open = textfile.OpeningFence(line)
		} else if open.IsClosedBy(line) {
			open = ""
		}
	}
	return strings.TrimSpace(text + "\n" + string(open))
}
