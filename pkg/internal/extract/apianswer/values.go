package apianswer

import (
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// A value is a response, or one event of a stream.
type value struct {
	gjson.Result
	line int
	id   string // of its request in a batch
}

var (
	opensAsJSON   = lazyregexp.New(`\A\s*(?:\[\s*)?\{\s*["'}]`)
	opensAsEvents = lazyregexp.New(`\A\s*(?:(?:event|id|retry)?:.*\n\s*)*data: ?\{`)
	eventFraming  = lazyregexp.New(`(?m)^(?:data: ?(?:\[DONE\])?|(?:event|id|retry)?:.*)`)
)

// IsJSON reports whether a file is JSON, JSONL or a stream of JSON events, even a broken one.
func IsJSON(name, text string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonl", ".ndjson":
		return true
	case ".md", ".markdown":
		if _, err := splitValues(name, text); err != nil {
			return false // Markdown may open with JSON as its front matter
		}
	}
	return opensAsJSON().MatchString(text) || opensAsEvents().MatchString(text) || json.Valid([]byte(text))
}

// splitValues returns the values that follow one another, or that are the items of a list.
func splitValues(name, text string) (values []value, err error) {
	if text = textfile.WithLF(text); opensAsEvents().MatchString(text) {
		text = eventFraming().ReplaceAllString(text, "")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	line, counted := 1, 0
	lineAt := func(offset int) int {
		line, counted = line+strings.Count(text[counted:offset], "\n"), offset
		return line
	}
	for {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			start := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\n"))
			return nil, failure.New("bad-report", "%s:%d: broken JSON: %v", name, lineAt(start), err).
				WithRemedy("pass the response as the API sent it")
		}
		start := int(decoder.InputOffset()) - len(raw)
		whole := gjson.ParseBytes(raw)
		if !whole.Get("0").IsObject() || !whole.IsArray() {
			values = append(values, unwrap(whole, lineAt(start)))
			continue
		}
		whole.ForEach(func(_, item gjson.Result) bool {
			values = append(values, unwrap(item, lineAt(start+item.Index)))
			return true
		})
	}
}

// unwrap takes a response out of the result of a batch, or of an asynchronous request.
func unwrap(v gjson.Result, line int) value {
	if !v.Get("type").Exists() {
		if inner := field(v, "response.body", "result.message", "response"); inner.IsObject() {
			return value{inner, line, field(v, "custom_id", "key").String()}
		}
	}
	return value{Result: v, line: line}
}
