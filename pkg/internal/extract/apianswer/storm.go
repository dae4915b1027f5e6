package apianswer

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// StormSources is the file in which STORM lists the sources of the article beside it.
const StormSources = "url_to_info.json"

// MayBeStormArticle reports whether a text has STORM's name for an article, or
// has numbered marks and no sources of its own.
func MayBeStormArticle(name, text string) bool {
	return strings.HasPrefix(filepath.Base(name), "storm_gen_article") || numberMark().MatchString(text) && !strings.Contains(text, "://")
}

// WithStormSources returns an article followed by the sources in the named [StormSources] file.
func WithStormSources(article, name string, data []byte) (string, error) {
	content, problem := textfile.Decode(data)
	index := gjson.Get(content, "url_to_unified_index")
	if problem != nil || !gjson.Valid(content) || !index.IsObject() {
		return "", failure.New("bad-report", `%s is not JSON with a "url_to_unified_index"`, name).
			WithRemedy("put the file that STORM wrote beside the article")
	}
	sources := map[int]string{}
	for url, value := range index.Map() {
		number := wholeNumber(value)
		if _, taken := sources[number]; taken || number < 1 {
			return "", failure.New("bad-report", "%s: each source needs a number of its own, and %.20s is not one", name, value.Raw).
				WithRemedy("put the file that STORM wrote beside the article")
		}
		sources[number] = url
	}
	return strings.TrimRight(article, "\r\n") + "\n\n" + numberedSources(article, sources), nil
}
