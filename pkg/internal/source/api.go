package source

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

// An api describes a service that answers in JSON.
type api struct {
	name   string
	custom bool // whether a user wrote it
	// home is its address when the provider has no argument.
	home string
	key  keyPlace
	// address turns the provider's argument into a URL. Nil means that it is one.
	address func(arg string) string
	manners manners

	path       string
	post       bool   // whether the parameters go in a JSON body
	fixed      string // a JSON object of the parameters of every request
	queryParam string
	limitParam string // empty when the service takes no count
	maxLimit   int
	sitesParam string // for a service that does not know "site:" in a query
	// commandMarks start the words that the service would take as commands.
	commandMarks string

	// These are gjson paths: list in the answer, the others in one of its items.
	list, url, title, snippet, date string
	htmlSnippet                     bool
	// link makes a URL of what the path url holds. Nil means that it is one.
	link func(endpoint *url.URL, value string) string

	// complaint is the path of an error message, which may come with status 200.
	complaint string
	// success marks an answer that is empty, not broken, when it has no list.
	success sign
	// troubles is the path of a list that, when there are no results, says
	// that the service could not look.
	troubles string
	// remedies says what to do about a status that has a meaning of its own.
	remedies map[int]string
	symptoms []symptom
}

// A sign is a value at a path of an answer.
type sign struct{ path, value string }

func (s sign) isIn(answer gjson.Result) bool {
	return s.path != "" && answer.Get(s.path).String() == s.value
}

// apiClient is a provider that an [api] describes.
type apiClient struct {
	api     api
	service *service
}

func (a api) open(arg string, o Options) (searcher, error) {
	if a.address != nil {
		arg = a.address(arg)
	}
	s, err := newService(a.name, cmp.Or(arg, a.home), a.manners, o)
	if err != nil {
		return nil, err
	}
	s.key, err = a.keyFor(s.base, o)
	return apiClient{a, s}, err
}

func (c apiClient) Search(ctx context.Context, q Query) ([]stream.Hit, error) {
	request, err := c.request(q)
	if err != nil {
		return nil, err
	}
	return c.service.ask(ctx, request, c.parse)
}

func (c apiClient) parse(response *web.Response) ([]stream.Hit, error) {
	items, err := c.items(response)
	if err != nil {
		return nil, err
	}
	var results []result
	for _, item := range items {
		results = append(results, c.result(item))
	}
	return c.service.hits(results)
}

// items returns the answer's list, which is empty only if nothing was found.
func (c apiClient) items(response *web.Response) ([]gjson.Result, error) {
	answer := gjson.ParseBytes(response.Body)
	complaint, list := c.service.scrub(answer.Get(c.api.complaint).Str), answer.Get(c.api.list)
	switch {
	case response.Status != http.StatusOK:
		failed := c.service.statusFailure(response, complaint)
		if remedy, known := c.api.remedies[response.Status]; known {
			failed.Remedy = remedy
		}
		c.api.diagnose(response, failed)
		return nil, failed
	case !gjson.ValidBytes(response.Body):
		return nil, c.service.misshapen("is not JSON")
	case !list.Exists() && c.api.success.isIn(answer):
		return nil, nil
	case complaint != "":
		return nil, failure.New(refused, "%s answered: %.300s", c.api.name, complaint).WithRemedy("check the query, or try again later")
	case !list.IsArray():
		return nil, c.service.misshapen("has no list " + strconv.Quote(c.api.list))
	}
	items := list.Array()
	if troubles := answer.Get(c.api.troubles).Array(); len(items) == 0 && len(troubles) > 0 {
		return nil, failure.New(outage, "%s found nothing, and could not ask %.300s", c.api.name, describe(troubles)).
			WithRemedy("try again later, or use another provider")
	}
	return items, nil
}

// describe joins troubles, each a text or a list of texts.
func describe(troubles []gjson.Result) string {
	var described []string
	for _, trouble := range troubles {
		var parts []string
		for _, part := range trouble.Array() {
			parts = append(parts, part.String())
		}
		described = append(described, strings.Join(parts, ": "))
	}
	return strings.Join(described, ", ")
}

func (c apiClient) result(item gjson.Result) result {
	r := result{
		url:     item.Get(c.api.url).Str,
		title:   item.Get(c.api.title).Str,
		snippet: item.Get(c.api.snippet).Str,
		date:    item.Get(c.api.date).Str,
	}
	if c.api.htmlSnippet {
		r.snippet = textOfHTML(r.snippet)
	}
	if c.api.link != nil && r.url != "" {
		r.url = c.api.link(c.service.endpoint(c.api.path), r.url)
	}
	return r
}
