package source

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// apis is the table of the services that answer in JSON.
func apis() []api {
	return []api{
		{
			name:    "searxng",
			manners: manners{atOnce: 4},
			path:    "/search", fixed: `{"format":"json"}`,
			queryParam: "q", commandMarks: "!:<",
			list: "results", url: "url", title: "title", snippet: "content", date: "publishedDate",
			complaint: "error", troubles: "unresponsive_engines",
			remedies: map[int]string{
				http.StatusForbidden:       "JSON is off by default: add json to search.formats in the server's settings.yml",
				http.StatusTooManyRequests: "the server's limiter allows few JSON requests: turn it off, or add this machine to its pass list",
			},
		},
		{
			// Its timestamp is the last edit, so it gives no day of publication.
			name: wikipediaName, address: wikipediaAddress,
			manners: manners{atOnce: 1},
			path:    wikipediaAPI, fixed: `{"action":"query","list":"search","format":"json"}`,
			queryParam: "srsearch", limitParam: "srlimit", maxLimit: 500,
			list: "query.search", url: "title", link: wikipediaArticle, title: "title", snippet: "snippet", htmlSnippet: true,
			complaint: "error.info",
		},
		{
			name: "serpapi", home: "https://serpapi.com", key: keyPlace{variable: "SERPAPI_KEY", param: "api_key"},
			manners: manners{atOnce: 4},
			path:    "/search.json", fixed: `{"engine":"google"}`,
			queryParam: "q", limitParam: "num", maxLimit: 100,
			list: "organic_results", url: "link", title: "title", snippet: "snippet", date: "date",
			// An empty answer has an "error" too.
			complaint: "error", success: sign{"search_metadata.status", "Success"},
			symptoms: []symptom{{401, "", badKey}, {403, "", badKey}, {429, "run out of searches", outOfCredits}},
		},
		{
			name: "brave", home: "https://api.search.brave.com", key: keyPlace{variable: "BRAVE_API_KEY", header: "X-Subscription-Token"},
			manners: manners{atOnce: 1, pause: time.Second},
			path:    "/res/v1/web/search", fixed: `{"text_decorations":false}`,
			queryParam: "q", limitParam: "count", maxLimit: 20,
			list: "web.results", url: "url", title: "title", snippet: "description", date: "page_age",
			complaint: "error.detail", success: sign{"type", "search"},
			symptoms: []symptom{
				{401, "", badKey},
				{422, "SUBSCRIPTION_TOKEN_INVALID", badKey},
				{402, "", outOfCredits},
				{429, "QUOTA_LIMITED", outOfCredits},
			},
		},
		{
			name: "tavily", home: "https://api.tavily.com", key: bearer("TAVILY_API_KEY"),
			manners: manners{atOnce: 2},
			post:    true, path: "/search",
			queryParam: "query", limitParam: "max_results", maxLimit: 20, sitesParam: "include_domains",
			list: "results", url: "url", title: "title", snippet: "content", date: "published_date",
			complaint: "detail.error",
			symptoms:  []symptom{{401, "", badKey}, {432, "", outOfCredits}, {433, "", outOfCredits}},
		},
		{
			name: "serper", home: "https://google.serper.dev", key: keyPlace{variable: "SERPER_API_KEY", header: "X-API-KEY"},
			manners: manners{atOnce: 4},
			post:    true, path: "/search",
			queryParam: "q", limitParam: "num", maxLimit: 100,
			list: "organic", url: "link", title: "title", snippet: "snippet", date: "date",
			complaint: "message",
			symptoms:  []symptom{{401, "", badKey}, {403, "", badKey}, {400, "Not enough credits", outOfCredits}},
		},
		{
			name: "exa", home: "https://api.exa.ai", key: keyPlace{variable: "EXA_API_KEY", header: "X-Api-Key"},
			manners: manners{atOnce: 4},
			post:    true, path: "/search", fixed: `{"contents":{"highlights":true}}`,
			queryParam: "query", limitParam: "numResults", maxLimit: 100, sitesParam: "includeDomains",
			list: "results", url: "url", title: "title", snippet: "highlights.0", date: "publishedDate",
			complaint: "error",
			symptoms:  usualSymptoms(),
		},
		{
			name: "firecrawl", home: "https://api.firecrawl.dev", key: bearer("FIRECRAWL_API_KEY"),
			manners: manners{atOnce: 1},
			post:    true, path: "/v2/search", fixed: `{"highlights":false}`,
			queryParam: "query", limitParam: "limit", maxLimit: 100, sitesParam: "includeDomains",
			list: "data.web", url: "url", title: "title", snippet: "description",
			complaint: "error", success: sign{"success", "true"},
			symptoms: usualSymptoms(),
		},
	}
}

const (
	wikipediaName = "wikipedia"
	wikipediaAPI  = "/w/api.php"
)

// wikipediaAddress takes a language, such as "de" or "zh-yue", or an address.
func wikipediaAddress(arg string) string {
	language := strings.ToLower(cmp.Or(arg, "en"))
	if strings.Trim(language, "abcdefghijklmnopqrstuvwxyz-") != "" {
		return arg
	}
	return "https://" + language + ".wikipedia.org"
}

func wikipediaArticle(endpoint *url.URL, title string) string {
	path := strings.TrimSuffix(endpoint.Path, wikipediaAPI) + "/wiki/" + strings.ReplaceAll(title, " ", "_")
	article := url.URL{Scheme: endpoint.Scheme, Host: endpoint.Host, Path: path}
	// Wikipedia's own links leave these bare, and other providers repeat those.
	return strings.NewReplacer("%28", "(", "%29", ")", "%21", "!", "%2A", "*").Replace(article.String())
}
