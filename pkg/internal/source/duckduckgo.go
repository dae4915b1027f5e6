package source

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

const duckDuckGoName = "duckduckgo"

// duckDuckGo reads the first page of DuckDuckGo's HTML results: it has no API.
type duckDuckGo struct{ *service }

func openDuckDuckGo(arg string, o Options) (searcher, error) {
	s, err := newService(duckDuckGoName, cmp.Or(arg, "https://html.duckduckgo.com"), manners{atOnce: 1, pause: time.Second}, o)
	return duckDuckGo{s}, err
}

func (d duckDuckGo) Search(ctx context.Context, q Query) ([]stream.Hit, error) {
	const longestQuery = 499
	query := q.dated()
	if utf8.RuneCountInString(query) > longestQuery {
		return nil, failure.New("query-too-long", "%s takes at most %d characters", d.name, longestQuery).WithRemedy("shorten the query")
	}
	form := url.Values{"q": {withoutCommands(query, `!\`)}, "b": {""}, "kl": {"wt-wt"}}
	return d.ask(ctx, web.Request{
		Method: http.MethodPost,
		URL:    d.endpoint("/html/").String(),
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}},
		Body:   []byte(form.Encode()),
	}, d.parse)
}

func (d duckDuckGo) parse(response *web.Response) ([]stream.Hit, error) {
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(response.Body))
	switch {
	case err != nil:
		return nil, d.misshapen("is not HTML")
	case isChallenge(response.Status, page):
		failed := failure.New(botCheck, "%s asks for proof that a person is searching", d.name)
		failed.Status = response.Status
		return nil, failed.WithRemedy("wait and run again, or use another provider, such as searxng:URL")
	case response.Status != http.StatusOK:
		return nil, d.statusFailure(response, "")
	}
	var results []result
	// The notice that nothing was found is a web-result too.
	for _, item := range page.Find("#links .web-result").Not(".result--ad, .result--no-result").EachIter() {
		link := item.Find("a.result__a").First()
		if target, isAd := unwrap(link.AttrOr("href", "")); !isAd {
			results = append(results, result{
				url:     target,
				title:   link.Text(),
				snippet: item.Find(".result__snippet").Text(),
				date:    item.Find(".result__extras__url > span").Last().Text(),
			})
		}
	}
	if len(results) == 0 && page.Find(".no-results").Length() == 0 {
		return nil, d.misshapen("has neither results nor a notice that there are none")
	}
	return d.hits(results)
}

func isChallenge(status int, page *goquery.Document) bool {
	return status == http.StatusAccepted || status == http.StatusForbidden || status == http.StatusTeapot ||
		page.Find("#challenge-form, .anomaly-modal__title").Length() > 0
}

// unwrap returns where a result's link leads, past DuckDuckGo's click counter.
func unwrap(href string) (target string, isAd bool) {
	link, err := url.Parse(href)
	if err != nil || link.Host != "" && !strings.HasSuffix("."+link.Hostname(), ".duckduckgo.com") {
		return href, false
	}
	if inner := link.Query().Get("uddg"); inner != "" {
		return unwrap(inner)
	}
	return href, link.Path == "/y.js"
}
