package scholar

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/source/service"
	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

// paperSearch describes an index that searches papers and answers in JSON.
type paperSearch struct {
	name, address, path string
	// list is the gjson path of the results, and contact the parameter that takes an e-mail address.
	list, contact string
	params        func(subject string, limit int) url.Values
	result        func(gjson.Result) service.Result
}

// OpenAlex returns the provider openalex.
func OpenAlex() source.Provider {
	return paperSearch{
		name: "openalex", address: "https://api.openalex.org", path: "/works", list: "results", contact: "mailto",
		params: func(subject string, limit int) url.Values {
			return url.Values{"search": {subject}, "per_page": {strconv.Itoa(min(limit, 100))}}
		},
		result: func(work gjson.Result) service.Result {
			open := work.Get("best_oa_location")
			return service.Result{
				URL:   cmp.Or(open.Get("pdf_url").Str, open.Get("landing_page_url").Str, work.Get("doi").Str, work.Get("primary_location.landing_page_url").Str, work.Get("id").Str),
				Title: withoutMarkup(cmp.Or(work.Get("title").Str, work.Get("display_name").Str)), Snippet: wordsInOrder(work.Get("abstract_inverted_index")), Date: work.Get("publication_date").Str,
			}
		},
	}.provider()
}

// EuropePMC returns the provider europepmc.
func EuropePMC() source.Provider {
	return paperSearch{
		name: "europepmc", address: "https://www.ebi.ac.uk/europepmc/webservices/rest", path: "/search", list: "resultList.result", contact: "email",
		params: func(subject string, limit int) url.Values {
			return url.Values{"query": {subject}, "format": {"json"}, "resultType": {"core"}, "pageSize": {strconv.Itoa(min(limit, 1000))}}
		},
		result: func(work gjson.Result) service.Result {
			address := bibentry.Entry{DOI: work.Get("doi").Str, PMID: work.Get("pmid").Str}.Address()
			if pmcid := work.Get("pmcid").Str; pmcid != "" {
				address = bibentry.Entry{PMCID: pmcid}.Address()
			} else if id := work.Get("id").Str; address == "" && id != "" {
				address = "https://europepmc.org/article/" + url.PathEscape(work.Get("source").Str) + "/" + url.PathEscape(id)
			}
			return service.Result{URL: address, Title: withoutMarkup(work.Get("title").Str), Snippet: withoutMarkup(work.Get("abstractText").Str), Date: work.Get("firstPublicationDate").Str}
		},
	}.provider()
}

func (p paperSearch) provider() source.Provider {
	return source.Provider{Name: p.name, Open: func(arg string, o source.Options) (source.Searcher, error) {
		if base := o.Settings.ScholarURL; base != "" {
			arg = cmp.Or(arg, standInAddress(base, p.name))
		}
		client, err := service.New(p.name, cmp.Or(arg, p.address), service.RateLimit{Concurrent: 1, Pause: time.Second / 10}, o)
		return paperSearcher{p, client, o.Settings.Contact}, err
	}}
}

type paperSearcher struct {
	index  paperSearch
	client *service.Client
	email  string
}

func (s paperSearcher) Search(ctx context.Context, q source.Query) ([]stream.Hit, error) {
	at := s.client.Endpoint(s.index.path)
	params := at.Query()
	// Both indexes read these characters as operators.
	subject := strings.FieldsFunc(strings.Join(subjectWords(q.Text), " "), func(r rune) bool { return strings.ContainsRune(` :,|"()[]{}*?!~^\`, r) })
	maps.Copy(params, s.index.params(strings.Join(subject, " "), q.Limit))
	if s.email != "" {
		params.Set(s.index.contact, s.email)
	}
	at.RawQuery = params.Encode()
	return s.client.Do(ctx, web.Request{URL: at.String()}, s.parse)
}

func (s paperSearcher) parse(response *web.Response) ([]stream.Hit, error) {
	answer := gjson.ParseBytes(response.Body)
	detail, list := cmp.Or(answer.Get("errMsg").Str, answer.Get("message").Str), answer.Get(s.index.list)
	switch {
	case response.Status != http.StatusOK || answer.Get("errMsg").Exists():
		return nil, s.client.StatusFailure(response, detail)
	case !gjson.ValidBytes(response.Body) || !list.IsArray() && answer.Get("hitCount").Raw != "0":
		return nil, s.client.BadAnswer("has no list of works")
	}
	var results []service.Result
	for _, work := range list.Array() {
		results = append(results, s.index.result(work))
	}
	return s.client.Hits(results)
}

// wordsInOrder rebuilds a text from OpenAlex's map of each word to its positions.
func wordsInOrder(inverted gjson.Result) string {
	at := map[int64]string{}
	for word, positions := range inverted.Map() {
		for _, position := range positions.Array() {
			at[position.Int()] = word
		}
	}
	var words []string
	for _, position := range slices.Sorted(maps.Keys(at)) {
		words = append(words, at[position])
	}
	return strings.Join(words, " ")
}
