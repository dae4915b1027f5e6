package source

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/web"
)

// request puts a query as the service wants it: in the URL, or as a JSON body.
func (c apiClient) request(q Query) (request web.Request, err error) {
	at, params := c.service.endpoint(c.api.path), c.api.params(q)
	inURL := at.Query()
	request.Header = http.Header{"Accept": {"application/json"}}
	if c.api.post {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/json")
		request.Body, err = json.Marshal(params)
	} else {
		for name, value := range params {
			inURL.Set(name, gjson.ParseBytes(value).String())
		}
	}
	if key := c.api.key; key.header != "" {
		request.Header.Set(key.header, key.prefix+c.service.key)
	} else if key.param != "" {
		inURL.Set(key.param, c.service.key)
	}
	at.RawQuery = inURL.Encode()
	request.URL = at.String()
	return request, err
}

func (a api) params(q Query) map[string]json.RawMessage {
	params := map[string]json.RawMessage{}
	for name, value := range gjson.Parse(a.fixed).Map() {
		params[name] = json.RawMessage(value.Raw)
	}
	text := withoutCommands(q.dated(), a.commandMarks)
	if rest, sites := cutSites(text); a.sitesParam != "" && len(sites) > 0 && rest != "" {
		text, params[a.sitesParam] = rest, asJSON(sites)
	}
	params[a.queryParam] = asJSON(text)
	if a.limitParam != "" {
		params[a.limitParam] = json.RawMessage(strconv.Itoa(min(q.Limit, a.maxLimit)))
	}
	return params
}

func asJSON[T string | []string](value T) json.RawMessage {
	encoded, _ := json.Marshal(value) // text cannot fail
	return encoded
}

// cutSites takes the hosts of "site:" words out of a query.
func cutSites(query string) (rest string, hosts []string) {
	var words []string
	for word := range strings.FieldsSeq(query) {
		if site, ok := strings.CutPrefix(word, "site:"); ok && site != "" {
			host, _, _ := strings.Cut(site, "/")
			hosts = append(hosts, host)
		} else {
			words = append(words, word)
		}
	}
	return strings.Join(words, " "), hosts
}
