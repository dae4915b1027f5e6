package pandoc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

var (
	namedRef     = lazyregexp.New(`(?is)<ref\s[^<>]*?name\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/>]+))[^<>]*?(?:/\s*>|>(.*?)</ref>)`)
	wikiNote     = lazyregexp.New(`(?is)<ref\b[^<>]*/>|<ref\b.*?</ref>|<!--.*?-->`)
	refList      = lazyregexp.New(`(?is)<references\s*>.*?</references>`)
	citeTemplate = lazyregexp.New(`(?i)\{\{\s*cit(?:e |ation\s*\|)(?:[^{}]|\{\{[^{}]*\}\})*\}\}`)
	nested       = lazyregexp.New(`\{\{[^{}]*\}\}|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|<!--.*?-->`)
)

// withNamedRefs writes out each <ref name="x"/>, which pandoc reads as an empty note.
func withNamedRefs(source string) string {
	const mostAdded = 16 << 20
	bodies, added := map[string]string{}, 0
	for _, m := range namedRef().FindAllStringSubmatch(source, -1) {
		if m[4] != "" {
			bodies[m[1]+m[2]+m[3]] = m[4]
		}
	}
	return namedRef().ReplaceAllStringFunc(refList().ReplaceAllString(source, ""), func(ref string) string {
		m := namedRef().FindStringSubmatch(ref)
		body := bodies[m[1]+m[2]+m[3]]
		if added += len(body); added > mostAdded {
			return ref
		}
		return "<ref>" + body + "</ref>"
	})
}

// parseTemplate reads a template, which pandoc leaves as it was written.
func parseTemplate(text string) (name string, values []string, fields map[string]string) {
	text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "{{"), "}}")
	parts := strings.Split(nested().ReplaceAllString(text, "$1"), "|")
	fields = map[string]string{}
	for _, part := range parts[1:] {
		if field, value, named := strings.Cut(part, "="); named {
			fields[strings.ToLower(strings.TrimSpace(field))] = strings.TrimSpace(value)
		} else {
			values = append(values, strings.TrimSpace(part))
		}
	}
	return strings.ToLower(strings.TrimSpace(parts[0])), values, fields
}

// wikiWorks returns the works that {{sfn}} can name, by first author and year.
func wikiWorks(source string) (works []bibentry.Entry) {
	line, counted := 1, 0
	for _, at := range citeTemplate().FindAllStringIndex(source, -1) {
		line, counted = line+strings.Count(source[counted:at[0]], "\n"), at[0]
		name, _, fields := parseTemplate(source[at[0]:at[1]])
		if work := bibentry.FromWiki(name, fields); len(work.Authors) > 0 {
			work.Key, work.Line = work.Authors[0].Family+strconv.Itoa(work.Year), line
			works = append(works, work)
		}
	}
	return works
}

func (w *writer) template(text string) {
	switch name, values, fields := parseTemplate(text); {
	case strings.HasPrefix(name, "cite "), name == "citation":
		work := bibentry.FromWiki(name, fields)
		if w.inNote {
			for _, author := range work.Authors {
				w.words(author.Family + ", ")
			}
			w.words(work.Title + ". " + work.Venue)
		}
		if address := work.Address(); address != "" {
			w.markup(" <" + markdown.AutolinkTarget(address) + ">")
		}
	case len(values) == 0:
	case strings.HasPrefix(name, "sfn"), strings.HasPrefix(name, "harv"):
		w.cite(values[0]+values[len(values)-1], false)
	case name == "convert", name == "cvt":
		shown := 2
		if len(values) > 3 && slices.Contains([]string{"-", "–", "to", "and", "by", "x"}, values[1]) {
			shown = 4
		}
		w.words(strings.Join(values[:min(shown, len(values))], " "))
	case name == "nowrap", name == "lang", name == "val", name == "small":
		w.words(values[len(values)-1])
	}
}
