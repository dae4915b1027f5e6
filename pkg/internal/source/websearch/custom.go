package websearch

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

	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/source/service"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// A customAPI is one row of the setting search-apis: a JSON API that the user
// describes.
type customAPI struct {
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

// WithCustom adds the rows of the setting search-apis to providers. A row with the
// name of a built-in service changes only its address.
func WithCustom(providers []source.Provider, setting string) ([]source.Provider, error) {
	if setting == "" {
		return providers, nil
	}
	for name, fields := range gjson.Parse(setting).ForEach {
		var err error
		if providers, err = addCustom(providers, name.Str, fields); err != nil {
			return nil, failure.New("bad-setting", "search-apis: row %q: %v", name.Str, err).
				WithRemedy(`mend it, after {"mine":{"url":"https://example.org/search","query_param":"q","results":"items","link":"url"}}`)
		}
	}
	return providers, nil
}

func addCustom(providers []source.Provider, name string, fields gjson.Result) ([]source.Provider, error) {
	r, err := parseCustom(fields)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(providers, func(p source.Provider) bool { return p.Name == name }); i >= 0 {
		if len(fields.Map()) > 1 || providers[i].Local {
			return nil, errors.New(`that name is taken: choose another, or give only "url" to move that service`)
		}
		providers[i].DefaultArg = r.URL
		return providers, nil
	}
	if err := cmp.Or(r.check(name), r.checkKey()); err != nil {
		return nil, err
	}
	return append(providers, source.Provider{Name: name, Open: r.api(name).open}), nil
}

// parseCustom decodes one row. Its errors quote no value, because a user may have
// put a key there.
func parseCustom(fields gjson.Result) (r customAPI, err error) {
	if !fields.IsObject() {
		return r, errors.New("it must be an object")
	}
	var known []string
	for field := range reflect.TypeFor[customAPI]().Fields() {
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

func (r customAPI) check(name string) error {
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

func (r customAPI) checkKey() error {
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

func (r customAPI) api(name string) api {
	a := api{
		name: name, custom: true, defaultURL: r.URL, rateLimit: service.RateLimit{Concurrent: 2},
		key:  keySpec{variable: r.KeyEnv, header: r.KeyHeader, prefix: r.KeyPrefix, param: r.KeyParam},
		post: r.Method == http.MethodPost, fixedParams: string(r.Params),
		queryParam: r.QueryParam, limitParam: r.LimitParam, maxLimit: cmp.Or(r.MaxLimit, math.MaxInt),
		list: r.Results, url: r.Link, title: r.Title, snippet: r.Snippet, date: r.Date, errorMessage: r.Error,
	}
	if r.KeyEnv != "" {
		a.keyErrors = standardKeyErrors()
	}
	return a
}
