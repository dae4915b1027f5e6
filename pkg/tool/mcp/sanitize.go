package mcp

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
)

// The strings of a result that a page or a provider may have written.
type (
	// untrusted is marked as untrusted, and cut if it is long.
	untrusted string
	// untrustedPage is marked, and has been cut to size already.
	untrustedPage string
	// link is a URL. It stays unmarked so that it can be passed back, and is one word.
	link string
)

const longestExcerpt = 1200 // bytes; a passage has at most 820

// A sanitizer makes text safe to show to a model: it drops invisible characters,
// masks secrets, and marks fetched text as untrusted.
type sanitizer struct {
	secrets []string
	// tag is new for each call, so that no page can know how to close it.
	tag string
}

func newSanitizer(s *settings.Values) sanitizer {
	secrets := s.Secrets()
	for _, api := range gjson.Parse(s.SearchAPIs).Map() {
		secrets = append(secrets, strings.TrimSpace(os.Getenv(api.Get("key_env").Str)))
	}
	return sanitizer{secrets, "untrusted-" + strings.ToLower(rand.Text()[:6])}
}

var (
	lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	// markerStart is how a page would begin a marker of its own.
	markerStart = regexp.MustCompile(`(?i)<(\s*/?\s*untrusted)`)
	wholeMarker = regexp.MustCompile(`</?untrusted-[a-z2-7]{6}>`)
)

// clean drops what is invisible first, since that could hide a key or a marker.
// A false marker gets a backslash, which the matching of quotes ignores.
func (s sanitizer) clean(text string) string {
	text = web.Scrub(lineBreaks.Replace(quote.Visible(text)), s.secrets)
	return markerStart.ReplaceAllString(text, `<\$1`)
}

func (s sanitizer) mark(clean string) string {
	if clean == "" {
		return ""
	}
	return "<" + s.tag + ">" + clean + "</" + s.tag + ">"
}

func (s sanitizer) excerpt(text string) string { return s.mark(clipped(s.clean(text))) }

func clipped(text string) string {
	if len(text) <= longestExcerpt {
		return text
	}
	return text[:breakBefore(text, longestExcerpt)] + "…"
}

func (s sanitizer) link(url string) string {
	return clipped(strings.Join(strings.FieldsFunc(s.clean(urls.Redact(url)), unicode.IsSpace), "%20"))
}

// withoutMarkers returns what a model copied, less any marker that it copied too.
func withoutMarkers(text string) string { return wholeMarker.ReplaceAllString(text, "") }

// sanitized returns a copy of a result in which every string has been treated as
// its type asks. Walking the value means that no new field can be forgotten.
func sanitized[T any](s sanitizer, result T) (shown T, err error) {
	data, err := json.Marshal(result)
	if err == nil {
		err = json.Unmarshal(data, &shown)
	}
	s.walk(reflect.ValueOf(&shown).Elem())
	return shown, err
}

func (s sanitizer) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			s.walk(field)
		}
	case reflect.Slice:
		for i := range v.Len() {
			s.walk(v.Index(i))
		}
	case reflect.String:
		v.SetString(s.sanitizeString(v))
	default:
	}
}

func (s sanitizer) sanitizeString(v reflect.Value) string {
	switch text := v.String(); v.Interface().(type) {
	case untrusted:
		return s.excerpt(text)
	case untrustedPage:
		return s.mark(s.clean(text))
	case link:
		return s.link(text)
	default:
		return clipped(s.clean(text))
	}
}
