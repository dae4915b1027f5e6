package websearch

import (
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/web"
)

// request puts a query as the service wants it: in the URL, or as a JSON body.
func (c apiClient) request(q source.Query) (request web.Request, err error) {
	at, params := c.client.Endpoint(c.api.path), c.api.params(q)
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
		request.Header.Set(key.header, key.prefix+c.client.Key)
	} else if key.param != "" {
		inURL.Set(key.param, c.client.Key)
	}
	at.RawQuery = inURL.Encode()
	request.URL = at.String()
	return request, err
}

func (a api) params(q source.Query) map[string]json.RawMessage {
	params := map[string]json.RawMessage{}
	for name, value := range gjson.Parse(a.fixedParams).Map() {
		params[name] = json.RawMessage(value.Raw)
	}
	text := withoutCommands(q.WithYear(), a.commandMarks)
	if rest, sites := source.CutSites(text); a.sitesParam != "" && len(sites) > 0 && rest != "" {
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
