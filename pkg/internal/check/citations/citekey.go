package citations

import (
	"cmp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

const keySyntax = `-?@(?:\{([^{}\n]+)\}|([\pL\d_](?:[:.#$%&+?~/-]?[\pL\d_])*))`

var (
	citeKey = lazyregexp.New(`(?:^|[^\pL\d_\\/])` + keySyntax)
	// Code, a bracket of keys with what shows it to be a link or a definition, or a key in a sentence.
	keyMark        = lazyregexp.New("`[^`\n]*`|" + `\[(?:[^\[\]@]*[\s;])?-?@[^\[\]]+\](?:\(|: <)?|\B` + keySyntax + `(?: \[(?:pp?|chap|sec)\. [^\[\]@\n]*\])?`)
	crossReference = lazyregexp.New(`(?i)^(?:fig|tbl|tab|sec|eq|lst|thm|lem|cor|prp|def|exm|exr)[-:]`)
	noteDefinition = lazyregexp.New(`^\[\^[^\]]+\]:`)
)

// A keyResolver rewrites Pandoc's citations as marks that each have a link definition.
type keyResolver struct {
	works map[string]bibentry.Entry
	cited []string
}

// withWorks returns the document with each citation as "[@key]", and the addresses of the
// cited works defined at its end. Every line keeps its number.
func (doc Document) withWorks(works []bibentry.Entry) Document {
	r := keyResolver{works: map[string]bibentry.Entry{}}
	for _, work := range slices.Backward(works) { // the first of a key counts, as in BibTeX
		r.works[work.Key] = work
	}
	var out, prose strings.Builder
	var code textfile.CodeBlocks
	flush := func() {
		out.WriteString(r.rewrite(prose.String(), false))
		prose.Reset()
	}
	for line := range strings.Lines(doc.Text) {
		switch {
		case code.InCode(strings.TrimSuffix(line, "\n")):
			flush()
			out.WriteString(line)
		case noteDefinition().MatchString(line):
			flush()
			out.WriteString(r.rewrite(line, true))
		default:
			if prose.WriteString(line); strings.TrimSpace(line) == "" {
				flush()
			}
		}
	}
	flush()
	for _, work := range doc.Works {
		if work.Text != "" { // a \bibitem is printed even if nothing cites it
			r.cited = append(r.cited, work.Key)
		}
	}
	doc.Works = nil
	for _, key := range distinct(r.cited) {
		work := r.works[key]
		if doc.Works = append(doc.Works, work); work.Address() != "" {
			out.WriteString("\n\n" + keyLabel(key) + ": <" + markdown.AutolinkTarget(work.Address()) + ">")
		}
	}
	doc.Text = out.String()
	return doc
}

func keyLabel(key string) string { return "[@" + markdown.EscapeInline(key) + "]" }

// rewrite gives addresses in a note, since a note's marks are not followed.
func (r *keyResolver) rewrite(text string, inNote bool) string {
	var out strings.Builder
	end := 0
	for _, at := range keyMark().FindAllStringIndex(text, -1) {
		written := text[at[0]:at[1]]
		if written[0] == '`' || strings.HasSuffix(written, "(") || strings.HasSuffix(written, "<") || strings.ContainsAny(lastByte(text[:at[0]]), `\/`) {
			continue
		}
		if marks := r.marksFor(written, inNote); marks != "" {
			if written[0] != '[' {
				marks = subjectAfter(text[:at[0]]) + marks
			}
			out.WriteString(text[end:at[0]] + marks + strings.Repeat("\n", strings.Count(written, "\n")))
			end = at[1]
		}
	}
	return out.String() + text[end:]
}

// marksFor returns what stands for a citation, or "" if it is none.
func (r *keyResolver) marksFor(written string, inNote bool) (marks string) {
	inSentence := written[0] != '['
	for _, m := range citeKey().FindAllStringSubmatch(written, -1) {
		key := cmp.Or(m[1], m[2])
		work, known := r.works[key]
		switch {
		case known:
			r.cited = append(r.cited, key)
		case m[1] != "":
		case crossReference().MatchString(key):
			if !inSentence {
				marks += "(" + markdown.CodeSpan(key) + ")"
			}
			continue
		case inSentence && !strings.ContainsAny(key, "0123456789"): // someone's handle
			continue
		}
		if inNote && work.Address() != "" {
			marks += " <" + markdown.AutolinkTarget(work.Address()) + "> "
		} else {
			marks += keyLabel(key)
		}
	}
	return marks
}

var (
	sentenceOpening = lazyregexp.New(`(?:^[\s>#|*-]*|[.!?\]]\s+|<p>|\n[-*] )$`)
	asideOpening    = lazyregexp.New(`(?:\(|\((?:see|e\.g\.|cf\.),?\s)$`)
)

// subjectAfter returns the words for a key that is part of its sentence. The authors'
// names would be judged as part of the claim, and a work's text seldom has them.
func subjectAfter(before string) string {
	switch before = before[max(0, len(before)-contextBytes):]; {
	case asideOpening().MatchString(before):
		return ""
	case sentenceOpening().MatchString(before):
		return "The source "
	}
	return "the source "
}
