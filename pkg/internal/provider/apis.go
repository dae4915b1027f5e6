package provider

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
)

// apis is the table of the services that answer in JSON.
func apis() []api {
	return []api{
		{
			name:    "searxng",
			manners: manners{atOnce: 4},
			path:    "/search", fixed: url.Values{"format": {"json"}},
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
			name: "wikipedia", address: wikipediaAddress,
			manners: manners{atOnce: 1},
			path:    wikipediaAPI, fixed: url.Values{"action": {"query"}, "list": {"search"}, "format": {"json"}},
			queryParam: "srsearch", limitParam: "srlimit", maxLimit: 500,
			list: "query.search", url: "title", link: wikipediaArticle, title: "title", snippet: "snippet", htmlSnippet: true,
			complaint: "error.info",
		},
	}
}

const wikipediaAPI = "/w/api.php"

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
