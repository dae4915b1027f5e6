package extract

import (
	"strings"
	"testing"
)

func TestJATS(t *testing.T) {
	const article = `<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "JATS.dtd">
<article><front><article-meta><article-id>777</article-id><title-group><article-title>Tides of <italic>Europa</italic></article-title></title-group>
<contrib><name><surname>Lind</surname><given-names>Kari</given-names></name></contrib><abstract><p>We model tides.</p></abstract></article-meta></front>
<body><sec><title>Results</title><p>Ice rose 30&nbsp;m<sup><xref ref-type="bibr">88</xref></sup> when p &lt; 1.</p>
<table-wrap><table><tr><th>Moon</th><th>Rise</th></tr><tr><td>Io</td><td>100</td></tr></table></table-wrap></sec></body>
<back><ref-list><ref><article-title>Another work</article-title></ref></ref-list></back></article>`
	read := func(text string) Document {
		doc, err := Read(t.Context(), []byte(text), Options{ContentType: "application/xml"})
		if err != nil {
			t.Fatal(err)
		}
		return doc
	}
	doc := read(article)
	if doc.Title != "Tides of Europa" || doc.Omitted != "" {
		t.Errorf("title %q, omitted %q", doc.Title, doc.Omitted)
	}
	for text, want := range map[string]bool{"Lind Kari": true, "We model tides.": true, "## Results": true, "m when p": true, "| Io | 100 |": true, "777": false, "88": false, "Another": false} {
		if strings.Contains(doc.Text, text) != want {
			t.Errorf("has %q is not %v:\n%s", text, want, doc.Text)
		}
	}
	front, _, _ := strings.Cut(article, "<body>")
	if read(front).Omitted == "" || read(front+"</article>").Omitted == "" {
		t.Error("an article that is cut off, or has no body, passes for whole")
	}
	if other := "<feed><front>a</front></feed>"; read(other).Text != other {
		t.Error("other XML is not verbatim")
	}
}
