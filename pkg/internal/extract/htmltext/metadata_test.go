package htmltext

import "testing"

func TestTitle(t *testing.T) {
	for source, want := range map[string]string{
		"<title> Bridge\n limits </title>":                                           "Bridge limits",
		`<title>Bridge limits | Town</title><h1>Town</h1><h1>Bridge limits</h1>`:     "Bridge limits",
		`<title>Bridge limits - Town</title><meta name=og:site_name content="Town">`: "Bridge limits",
		`<title>Bridge limits in 2020</title><h1>Bridge limits</h1>`:                 "Bridge limits in 2020",
		`<meta property=og:title content="Limits">`:                                  "Limits",
		`<svg><title>Icon</title></svg><h1>Limits<a href=#l>¶</a></h1>`:              "Limits",
	} {
		if got := mustExtract(t, source, Options{}).Title; got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestTitleLosesTheHostsName(t *testing.T) {
	page := mustExtract(t, `<title>Bridge limits | Tanner Town</title>`, Options{URL: mustURL(t, "https://www.tanner-town.example/")})
	if page.Title != "Bridge limits" {
		t.Errorf("got %q", page.Title)
	}
}

func TestPublished(t *testing.T) {
	tests := []struct{ url, html, want string }{
		{"", `<meta property="article:published_time" content="2020-03-04T23:30:00-08:00">`, "2020-03-04"},
		{"", `<script type="application/ld+json">{"dateModified":"2022-01-01","datePublished": "2020-03-04"}</script>`, "2020-03-04"},
		{"", `<meta name=citation_date content="2020/3/4">`, "2020-03-04"},
		{"", `<meta name=date content="Wed, 04 Mar 2020 10:00:00 GMT">`, "2020-03-04"},
		{"", `<span itemprop=datePublished>March 4, 2020</span>`, "2020-03-04"},
		{"", `<h1>T</h1><div><time datetime="2020-03-04">Wednesday</time></div>` + prose("x", 2), "2020-03-04"},
		{"", `<h1>T</h1><p>By Ann on <time datetime="2020-03-04">Wednesday</time></p>` + prose("x", 2), "2020-03-04"},
		{"", `<h1>T</h1><div><span><a href=/t><time class="published updated" datetime="2020-03-04">Wed</time></a></span></div>` + prose("x", 2), "2020-03-04"},
		{"", `<h1>T</h1><p class=post-date>March 4, 2020</p>` + prose("x", 2), "2020-03-04"},
		{"", `<h1>T</h1><p class=post-date>Updated: March 4, 2020</p>` + prose("x", 2), ""},
		{"", `<h1>T</h1><p>Joined <span class=date>March 4, 2020</span></p>` + prose("x", 2), ""},
		{"https://example.com/2020/03/04/title", "text", "2020-03-04"},
		{"", `<meta name=date content="03/04/2020">`, ""},
		{"", `<meta name=date content="0001-01-01T00:00:00Z">`, ""},
		{"", `<meta name=date content="2020-02-30">`, ""},
		{"", `<h1>T</h1><p>Updated <time datetime="2020-03-04">today</time></p>`, ""},
		{"", `<h1>T</h1>` + prose("x", 2) + `<div><time datetime="2020-03-04">a comment</time></div>`, ""},
	}
	for _, tt := range tests {
		if got := mustExtract(t, tt.html, Options{URL: mustURL(t, tt.url)}).Published; got != tt.want {
			t.Errorf("%s%s: got %q, want %q", tt.url, tt.html, got, tt.want)
		}
	}
}

func TestRefresh(t *testing.T) {
	refresh := func(content string) string { return `<meta http-equiv=Refresh content="` + content + `">` }
	for source, want := range map[string]string{
		refresh("0; URL='/new'"):                       "https://example.com/new",
		refresh("3,next?a=b"):                          "https://example.com/a/next?a=b",
		refresh("0;url=new") + `<base href="/b/">`:     "https://example.com/b/new",
		refresh("0; url=/a%2Fb_(é)"):                   "https://example.com/a%2Fb_(%C3%A9)",
		refresh(" 0;url=100%") + `<base href="/(é)/">`: "https://example.com/(%C3%A9)/100%25",
		refresh("5"):                                   "",
		refresh("0; url=/a/page#top"):                  "",
		refresh("900; url=/logout"):                    "",
		refresh("0; url=javascript:f()"):               "",
		refresh("0; url=file:///notes"):                "",
		"<noscript>" + refresh("0; url=/no-js"):        "",
		"<noscript>" + refresh("0; url=//example.org"): "https://example.org",
	} {
		if got := mustExtract(t, source, Options{URL: mustURL(t, "https://example.com/a/page")}).Refresh; got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
