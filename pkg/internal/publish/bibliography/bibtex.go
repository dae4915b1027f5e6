package bibliography

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/stream"
)

// BibTeX returns the bibliography for BibTeX and biblatex, in UTF-8, after the
// verdict's objections as comments.
func BibTeX(r *status.Research, works Works) []byte {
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
	for _, it := range itemsOf(r, works) {
		it.writeBibTeX(&out)
	}
	return out.Bytes()
}

// ReferencesBibTeX returns a reference list with its corrections, under its own keys.
func ReferencesBibTeX(references []stream.Reference) []byte {
	var out bytes.Buffer
	for _, e := range entriesOf(references) {
		kind, all := e.bibtex()
		openEntry(&out, kind, e.key, all)
		out.WriteString("}\n")
	}
	return bytes.TrimPrefix(out.Bytes(), []byte("\n"))
}

// bibtex returns the entry's type and fields, with those that were not checked.
func (e entry) bibtex() (kind string, all fields) {
	kind, all = bibtexWork(e.Work)
	if e.isIn(stream.FormatBibTeX) {
		citedKind, cited := bibtexWork(e.cited)
		if kind == citedKind {
			kind = bibtexKey(e.original.Type)
		}
		corrected := all
		if all = patched(e.original.Fields, cited, corrected); all.get("crossref") != "" { // its parent may not be in the list
			all.fill("booktitle", corrected.get("booktitle"))
			all.fill("year", corrected.get("year"))
		}
	} else {
		editors, details := bibentry.Details(e.original)
		all.fill("editor", braced(bibtexNames(stream.Work{Authors: editors})))
		for _, d := range details {
			all.fill(d.BibTeX, braced(escapeTeX(cleanLine(d.Text))))
		}
	}
	switch own, note := all.get("note"), escapeTeX(e.note); {
	case strings.Contains(own, note):
	case own == "":
		all.set("note", braced(note))
	case strings.HasSuffix(own, "}"):
		all.set("note", strings.TrimSuffix(own, "}")+" "+note+"}")
	default:
		all.set("note", own+" # { "+note+"}")
	}
	return kind, all
}

func (it *item) writeBibTeX(out *bytes.Buffer) {
	if it.work != nil {
		kind, all := bibtexWork(*it.work)
		openEntry(out, kind, it.key, all)
	} else {
		fmt.Fprintf(out, "\n@misc{%s,\n", it.key)
		writeField(out, "title", bibtexTitle(it.title()))
		writeField(out, "howpublished", escapeTeX(hostOf(it.URL)))
		if day, ok := dayOf(it.Published); ok {
			writeField(out, "year", strconv.Itoa(day.Year()))
			writeField(out, "date", day.Format(time.DateOnly))
		}
		writeField(out, "url", urlEscapes().Replace(it.webURL()))
	}
	if day, ok := dayOf(it.Retrieved); ok {
		writeField(out, "urldate", day.Format(time.DateOnly))
	}
	writeField(out, "annote", escapeTeX(it.provenance()))
	out.WriteString("}\n")
}

// openEntry leaves the entry open for more fields.
func openEntry(out *bytes.Buffer, kind, key string, all fields) {
	fmt.Fprintf(out, "\n@%s{%s,\n", kind, bibtexKey(key))
	for _, f := range all {
		fmt.Fprintf(out, "  %s = %s,\n", f.Name, f.Value)
	}
}

func braced(value string) string {
	if value == "" {
		return ""
	}
	return "{" + value + "}"
}

func bibtexWork(w stream.Work) (kind string, all fields) {
	kind, venue := bibtexType(w.Type)
	tex := func(name, value string) { all.set(name, braced(value)) }
	text := func(name, value string) { tex(name, escapeTeX(cleanLine(value))) }
	verbatim := func(name, value string) { tex(name, urlEscapes().Replace(cleanLine(value))) }
	tex("author", bibtexNames(w))
	tex("title", bibtexTitle(cleanLine(w.Title)))
	text(venue, w.Venue)
	if w.Year != 0 {
		text("year", strconv.Itoa(w.Year))
	}
	text("volume", w.Volume)
	tex("pages", strings.ReplaceAll(escapeTeX(cleanLine(strings.ReplaceAll(w.Pages, "--", "-"))), "-", "--"))
	verbatim("doi", w.DOI)
	if verbatim("eprint", w.ArXiv); w.ArXiv != "" {
		text("archiveprefix", "arXiv")
	}
	text("pmid", w.PMID)
	text("pmcid", w.PMCID)
	text("isbn", w.ISBN)
	verbatim("url", w.URL)
	return kind, all
}

func writeField(out *bytes.Buffer, name, value string) {
	if value != "" {
		fmt.Fprintf(out, "  %s = {%s},\n", name, value)
	}
}

// bibtexType returns the entry type for a CSL type, and the field that takes its venue.
func bibtexType(csl string) (kind, venue string) {
	switch bibentry.Type(csl) {
	case bibentry.JournalArticle:
		return "article", "journal"
	case bibentry.ConferencePaper:
		return "inproceedings", "booktitle"
	case bibentry.Chapter:
		return "incollection", "booktitle"
	case bibentry.Book:
		return "book", "publisher"
	case bibentry.Thesis:
		return "phdthesis", "school"
	case bibentry.Report:
		return "techreport", "institution"
	default:
		return "misc", "howpublished"
	}
}

// bibtexTitle puts a title in braces, which keep its case.
func bibtexTitle(title string) string {
	if title == "" {
		return ""
	}
	return "{" + escapeTeX(title) + "}"
}

// bibtexKey replaces what would end a key, or the entry.
func bibtexKey(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || strings.ContainsRune(`,{}\%#"@=~^$`, r) {
			return '-'
		}
		return r
	}, key)
}

// bibtexNames joins authors. Braces keep an organisation, or a part with "and" or a comma, whole.
func bibtexNames(w stream.Work) string {
	part := func(text string) string {
		text = escapeTeX(cleanLine(text))
		if strings.Contains(text, ",") || slices.Contains(strings.Fields(strings.ToLower(text)), "and") {
			return "{" + text + "}"
		}
		return text
	}
	var names []string
	for _, a := range w.Authors {
		if a.Given == "" {
			names = append(names, "{"+escapeTeX(cleanLine(a.Family))+"}")
		} else {
			names = append(names, part(a.Family)+", "+part(a.Given))
		}
	}
	if w.MoreAuthors && len(names) > 0 {
		names = append(names, "others")
	}
	return strings.Join(names, " and ")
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
