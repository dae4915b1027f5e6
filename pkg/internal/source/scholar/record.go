package scholar

import (
	"html"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/check/references"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

// The types of work, by their names in CSL.
const (
	typeArticle  = "article-journal"
	typePaper    = "paper-conference"
	typeBook     = "book"
	typePreprint = "article"
	typeWebPage  = "webpage"
)

// The versions of an open copy.
const (
	versionPublished = "published"
	versionAccepted  = "accepted"
	versionPreprint  = "preprint"
)

// record is what one index says of one work.
type record struct {
	references.Known
	Index    string
	Abstract string
	Copies   []stream.Copy
	// Notices are retractions and expressions of concern, without a URL.
	Notices []stream.Fault
}

var (
	blockTag  = lazyregexp.New(`(?is)<(?:jats:)?title>.*?</(?:jats:)?title>|</?(?:jats:)?(?:p|sec|h\d|br)\b[^<>]*>`)
	inlineTag = lazyregexp.New(`(?i)</?(?:[a-z]+:[a-z-]+|i|b|u|em|strong|sub|sup|scp|sc|tt|span|italic|bold|inline-formula|tex-math)(?:\s[^<>]*)?/?>`)
)

// withoutMarkup returns the text of a field that may hold HTML or JATS.
func withoutMarkup(field string) string {
	field = blockTag().ReplaceAllString(html.UnescapeString(field), " ")
	return plain.OneLine(plain.Clean(html.UnescapeString(inlineTag().ReplaceAllString(field, ""))))
}

func fieldTexts(list gjson.Result) (all []string) {
	for _, item := range list.Array() {
		if text := withoutMarkup(item.String()); text != "" {
			all = append(all, text)
		}
	}
	return all
}

// splitName reads "Given Family", where the family name starts at a particle such as "van", or "Family, Given".
func splitName(name string) stream.Author {
	name = withoutMarkup(name)
	if family, given, ok := strings.Cut(name, ", "); ok {
		return stream.Author{Family: family, Given: given}
	}
	parts := strings.Fields(name)
	at := 0
	for at < len(parts)-1 && (at == 0 || parts[at] != strings.ToLower(parts[at])) {
		at++
	}
	return stream.Author{Family: strings.Join(parts[at:], " "), Given: strings.Join(parts[:at], " ")}
}

// readList returns a reader of the list at path. An answer that lacks it is a fault, never an empty list.
func readList(path string, read func(gjson.Result) record) func(*web.Response) ([]record, error) {
	return func(response *web.Response) (records []record, err error) {
		list := gjson.GetBytes(response.Body, path)
		if !gjson.ValidBytes(response.Body) || !list.IsArray() {
			return nil, errBadAnswer
		}
		for _, item := range list.Array() {
			records = append(records, read(item))
		}
		return records, nil
	}
}

// readOne returns a reader of the work at path, which must have a DOI or the like in the field id.
func readOne(path, id string, read func(gjson.Result) record) func(*web.Response) ([]record, error) {
	return func(response *web.Response) ([]record, error) {
		if !response.IsSuccess() {
			return nil, errNotHere
		}
		work := gjson.GetBytes(response.Body, path)
		if !gjson.ValidBytes(response.Body) || work.Get(id).Str == "" {
			return nil, errBadAnswer
		}
		return []record{read(work)}, nil
	}
}
