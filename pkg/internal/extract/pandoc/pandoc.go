// Package pandoc has the user's pandoc read a report, and writes it as Markdown in
// which each sentence is on the line that it has in the report.
//
// A citation key is written [@{key}], or @{key} where it is words of the sentence.
// Pandoc runs with --sandbox, so a report cannot make it read another file.
package pandoc

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/extract/fileformat"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

const timeout = time.Minute

// Pandoc's exit codes.
const (
	unknownOption = 6
	unknownReader = 21
)

// Document is what was found in a report.
type Document struct {
	Text           string
	Bibliographies []string         // the files that it names
	Works          []bibentry.Entry // those that it describes itself
	Includes       []string         // files that are part of it, and were not read
}

var (
	texComment      = lazyregexp.New(`(?m)(^|[^\\])%.*`)
	texList         = lazyregexp.New(`(?s)\\begin\{thebibliography\}.*?\\end\{thebibliography\}`)
	texBibliography = lazyregexp.New(`\\(?:bibliography|addbibresource)\s*(?:\[[^\]]*\])?\{([^{}]+)\}`)
	orgBibliography = lazyregexp.New(`(?im)^(?:#\+bibliography: *"?([^"\n]+)|\.\. bibliography:: +(\S+))`)
	include         = lazyregexp.New(`(?im)\\(?:input|include|subfile)\{([^{}]+)\}|^(?:\.\. include:: +|#\+include: +"?|include::)([^\s"\[]+)`)
	sphinxCite      = lazyregexp.New(":(?:foot)?cite:(\\w+):`")
)

// Read converts a report. What is wrong with it, or with pandoc, is a [*failure.Error].
func Read(ctx context.Context, name string, format fileformat.Format, data []byte) (doc Document, err error) {
	w, source := &writer{}, string(data)
	if format.Reader == "odt" {
		source = ""
	} else if format.Reader != "rtf" {
		text, problem := textfile.Decode(data)
		if problem != nil {
			return doc, failure.New("bad-report", "%s", problem.In(name)).WithRemedy("save it as UTF-8")
		}
		source = textfile.WithLF(text)
		data = []byte(doc.prepare(format.Reader, source))
	}
	tree, err := run(ctx, name, format, data)
	if err != nil {
		return doc, err
	}
	if abstract := tree.Get("meta.abstract"); abstract.Get("t").Str == "MetaBlocks" {
		w.blocks(abstract.Get("c"), "")
	}
	w.blocks(tree.Get("blocks"), "")
	doc.Text = layOut(w.pieces, runningText(format.Reader, source)) + w.notes.String()
	return doc, nil
}

// runningText blanks what may repeat the words of a sentence, and so be taken for its place.
func runningText(reader, source string) string {
	switch reader {
	case "latex":
		return texComment().ReplaceAllString(source, "$1")
	case "mediawiki":
		return wikiNote().ReplaceAllStringFunc(source, onlyLineBreaks)
	case "ipynb+citations":
		return strings.ReplaceAll(source, `\n`, " ")
	}
	return source
}

func onlyLineBreaks(text string) string { return " " + strings.Repeat("\n", strings.Count(text, "\n")) }

// prepare takes from the source what pandoc would drop, and returns what pandoc is to read.
func (doc *Document) prepare(reader, source string) string {
	live := source
	switch reader {
	case "mediawiki":
		doc.Works = wikiWorks(source)
		return withNamedRefs(source)
	case "latex":
		live = runningText(reader, source)
		doc.Works = bibentry.Bibitems(live)
		for _, m := range texBibliography().FindAllStringSubmatch(live, -1) {
			for file := range strings.SplitSeq(m[1], ",") {
				doc.Bibliographies = append(doc.Bibliographies, strings.TrimSuffix(strings.TrimSpace(file), ".bib")+".bib")
			}
		}
		source = texList().ReplaceAllStringFunc(source, onlyLineBreaks)
	case "asciidoc": // pandoc misses a footnote that ends in a link with an escaped bracket
		source = strings.ReplaceAll(source, `\]]`, "]]")
	case "rst":
		source = sphinxCite().ReplaceAllString(source, ":cite-$1:`")
	}
	for _, m := range orgBibliography().FindAllStringSubmatch(live, -1) {
		doc.Bibliographies = append(doc.Bibliographies, strings.TrimSpace(m[1]+m[2]))
	}
	for _, m := range include().FindAllStringSubmatch(live, -1) {
		doc.Includes = append(doc.Includes, m[1]+m[2])
	}
	return include().ReplaceAllStringFunc(source, func(command string) string { // the sandbox makes some of these errors
		if command[0] == '.' {
			return ".. "
		}
		return ""
	})
}

func run(ctx context.Context, name string, format fileformat.Format, data []byte) (gjson.Result, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(limited, "pandoc", "+RTS", "-M2g", "-RTS", "--sandbox", "--quiet", "--from", format.Reader, "--to", "json")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), &complaint
	out, err := cmd.Output()
	switch code := cmd.ProcessState.ExitCode(); {
	case err == nil:
		return gjson.ParseBytes(out), nil
	case ctx.Err() != nil:
		err = ctx.Err()
	case limited.Err() != nil:
		err = failure.New("document-too-complex", "%s: pandoc did not finish within %v", name, timeout).WithRemedy("split it")
	case errors.Is(err, exec.ErrNotFound):
		err = failure.New("pandoc-needed", "%s is %s, which needs pandoc", name, format.Name).
			WithRemedy("install pandoc (https://pandoc.org/installing.html), or export the report as Markdown")
	case code == unknownOption, code == unknownReader:
		err = failure.New("pandoc-needed", "%s is %s, which this version of pandoc cannot read", name, format.Name).
			WithRemedy("install the latest pandoc (https://pandoc.org/installing.html), or export the report as HTML")
	default:
		err = failure.New("bad-report", "%s: pandoc could not read it as %s (%v): %s", name, format.Name, err, plain.OneLine(complaint.String())).
			WithRemedy("correct it, or export the report as Markdown")
	}
	return gjson.Result{}, err
}
