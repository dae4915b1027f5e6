package bibliography

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/citekit/citekit/pkg/internal/check/status"
)

// BibTeX returns the bibliography for BibTeX and biblatex, in UTF-8, after the
// verdict's objections as comments.
func BibTeX(r *status.Research) []byte {
	var out bytes.Buffer
	if r.Verdict.Pass {
		out.WriteString("% The checks of this research pass.\n")
	} else {
		out.WriteString("% " + checksFail + "\n")
	}
	for _, d := range r.Objections() {
		// BibTeX itself has no comments: any @ would start an entry.
		out.WriteString("% " + strings.ReplaceAll(describeDiagnostic(d), "@", "(at)") + "\n")
	}
	for _, it := range itemsOf(r) {
		it.writeBibTeX(&out)
	}
	return out.Bytes()
}

func (it *item) writeBibTeX(out *bytes.Buffer) {
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(out, "  %s = {%s},\n", name, value)
		}
	}
	fmt.Fprintf(out, "\n@misc{%s,\n", it.key)
	field("title", "{"+escapeTeX(it.title())+"}") // the braces keep its case
	field("howpublished", escapeTeX(hostOf(it.URL)))
	if day, ok := dayOf(it.Published); ok {
		field("year", strconv.Itoa(day.Year()))
		field("date", day.Format(time.DateOnly))
	}
	field("url", urlEscapes().Replace(it.webURL()))
	if day, ok := dayOf(it.Retrieved); ok {
		field("urldate", day.Format(time.DateOnly))
	}
	field("annote", escapeTeX(it.provenance()))
	out.WriteString("}\n")
}

// escapeTeX returns text so that TeX prints just that. The last step parts the
// ligatures, twice since matches do not overlap.
func escapeTeX(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(texEscapes().Replace(text), "--", "-{}-"), "--", "-{}-")
}

var (
	// BibTeX counts even escaped braces, so each comes with an unseen partner. The
	// bar and the backtick are spelt so that pandoc, too, keeps them.
	texEscapes = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(
			`\`, `\textbackslash{}`, `{`, `\{\vphantom{\}}`, `}`, `\vphantom{\{}\}`,
			`$`, `\$`, `&`, `\&`, `%`, `\%`, `#`, `\#`, `_`, `\_`,
			`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, "`", "\\`{}",
			`<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\texttt{|}`,
		)
	})
	// A URL is read verbatim, up to its closing brace.
	urlEscapes = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(`{`, "%7B", `}`, "%7D", `\`, "%5C", `^`, "%5E")
	})
)
