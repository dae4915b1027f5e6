package source

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/http/httpguts"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// A row is a user's own entry in the table of [apis].
type row struct {
	URL        string          `json:"url"`
	Method     string          `json:"method"`
	Params     json.RawMessage `json:"params"`
	QueryParam string          `json:"query_param"`
	LimitParam string          `json:"limit_param"`
	MaxLimit   int             `json:"max_limit"`

	KeyEnv    string `json:"key_env"`
	KeyHeader string `json:"key_header"`
	KeyPrefix string `json:"key_prefix"`
	KeyParam  string `json:"key_param"`

	Results string `json:"results"`
	Link    string `json:"link"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
	Date    string `json:"date"`
	Error   string `json:"error"`
}

// withRows adds the rows of the setting search-apis to kinds.
func withRows(kinds []kind, setting string) ([]kind, error) {
	if setting == "" {
		return kinds, nil
	}
	for name, fields := range gjson.Parse(setting).ForEach {
		var err error
		if kinds, err = withRow(kinds, name.Str, fields); err != nil {
			return nil, failure.New("bad-setting", "search-apis: row %q: %v", name.Str, err).
				WithRemedy(`mend it, after {"mine":{"url":"https://example.org/search","query_param":"q","results":"items","link":"url"}}`)
		}
	}
	return kinds, nil
}

func withRow(kinds []kind, name string, fields gjson.Result) ([]kind, error) {
	r, err := parseRow(fields)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.name == name }); i >= 0 {
		if len(fields.Map()) > 1 || name == folderName || name == capturesName {
			return nil, errors.New(`that name is taken: choose another, or give only "url" to move that service`)
		}
		kinds[i].usualArg = r.URL
		return kinds, nil
	}
	if err := cmp.Or(r.check(name), r.checkKey()); err != nil {
		return nil, err
	}
	return append(kinds, kind{name: name, open: r.api(name).open}), nil
}

// parseRow names no value in its errors: a user may have put a key there.
func parseRow(fields gjson.Result) (r row, err error) {
	if !fields.IsObject() {
		return r, errors.New("it must be an object")
	}
	var known []string
	for field := range reflect.TypeFor[row]().Fields() {
		known = append(known, field.Tag.Get("json"))
	}
	for name := range fields.ForEach {
		if !slices.Contains(known, name.Str) {
			return r, fmt.Errorf("there is no field %q; %s", name.Str, suggest.Hint(name.Str, known))
		}
	}
	err = json.Unmarshal([]byte(fields.Raw), &r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return r, fmt.Errorf("%q must be of type %s", wrong.Field, wrong.Type)
	} else if err == nil && !urls.IsWeb(r.URL) {
		return r, errors.New(`"url" must be an http or https address`)
	}
	return r, err
}

func (r row) check(name string) error {
	switch {
	case name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "":
		return errors.New("a name takes only lower-case letters, digits, - and _")
	case r.Method != "" && r.Method != http.MethodGet && r.Method != http.MethodPost:
		return errors.New(`"method" must be GET or POST`)
	case r.Params != nil && !gjson.ParseBytes(r.Params).IsObject():
		return errors.New(`"params" must be an object`)
	case r.MaxLimit < 0:
		return errors.New(`"max_limit" cannot be negative`)
	case r.QueryParam == "":
		return errors.New(`it needs "query_param", the parameter that takes the query`)
	case r.Results == "":
		return errors.New(`it needs "results", the path of the list in the answer`)
	case r.Link == "":
		return errors.New(`it needs "link", the path of the URL in a result`)
	}
	return nil
}

func (r row) checkKey() error {
	if r.KeyEnv+r.KeyHeader+r.KeyParam+r.KeyPrefix == "" {
		return nil
	}
	at, err := url.Parse(r.URL)
	switch {
	case !regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`).MatchString(r.KeyEnv):
		return errors.New(`"key_env" must name, in capitals, the environment variable that holds the key`)
	case (r.KeyHeader == "") == (r.KeyParam == ""):
		return errors.New(`a key needs either "key_header" or "key_param"`)
	case r.KeyHeader != "" && !httpguts.ValidHeaderFieldName(r.KeyHeader):
		return errors.New(`"key_header" must be the name of a header`)
	case r.KeyHeader == "" && r.KeyPrefix != "":
		return errors.New(`"key_prefix" goes only with "key_header"`)
	case err != nil || at.Scheme != "https" && !isLoopback(at):
		return errors.New(`with a key, "url" must be https or loopback`)
	}
	return nil
}

func (r row) api(name string) api {
	a := api{
		name: name, custom: true, home: r.URL, manners: manners{atOnce: 2},
		key:  keyPlace{variable: r.KeyEnv, header: r.KeyHeader, prefix: r.KeyPrefix, param: r.KeyParam},
		post: r.Method == http.MethodPost, fixed: string(r.Params),
		queryParam: r.QueryParam, limitParam: r.LimitParam, maxLimit: cmp.Or(r.MaxLimit, math.MaxInt),
		list: r.Results, url: r.Link, title: r.Title, snippet: r.Snippet, date: r.Date, complaint: r.Error,
	}
	if r.KeyEnv != "" {
		a.symptoms = usualSymptoms()
	}
	return a
}
