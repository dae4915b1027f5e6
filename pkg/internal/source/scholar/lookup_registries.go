package scholar

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

// handleRequest asks doi.org whether a DOI exists. If so, the answer is one record that has only the DOI.
func handleRequest(doi string) request {
	return request{path: "/api/handles/" + doi, query: url.Values{"type": {"URL"}}, read: func(response *web.Response) ([]record, error) {
		const found, unknown, noURL = 1, 100, 200
		switch gjson.GetBytes(response.Body, "responseCode").Int() {
		case found, noURL:
			var r record
			r.DOI = doi
			return []record{r}, nil
		case unknown:
			return nil, nil
		}
		return nil, errBadAnswer
	}}
}

func crossrefRequest(doi string) request {
	return request{path: "/works/" + doi, read: readOne("message", "DOI", crossrefRecord)}
}

func crossrefSearch(reference string) request {
	const fields = "DOI,type,title,subtitle,original-title,author,issued,published-print,published-online," +
		"container-title,short-container-title,event,volume,page,abstract,updated-by"
	return request{
		path: "/works", query: url.Values{"query.bibliographic": {reference}, "rows": {"5"}, "select": {fields}},
		isList: true, read: readList("message.items", crossrefRecord),
	}
}

func crossrefRecord(work gjson.Result) (r record) {
	kind := work.Get("type").Str
	r.Type = map[string]string{
		"journal-article": typeArticle, "proceedings-article": typePaper, "posted-content": typePreprint, "book-chapter": "chapter",
		"book": typeBook, "monograph": typeBook, "edited-book": typeBook, "dissertation": "thesis", "report": "report", "dataset": "dataset",
	}[kind]
	r.Preprint = r.Type == typePreprint || r.Type == "report"
	r.DOI = strings.ToLower(work.Get("DOI").Str)
	r.Title = withoutMarkup(work.Get("title.0").Str)
	if subtitle := withoutMarkup(work.Get("subtitle.0").Str); subtitle != "" && !strings.Contains(r.Title, subtitle) {
		r.Title += ": " + subtitle
	}
	r.OtherTitles = slices.Concat(fieldTexts(work.Get("title.1")), fieldTexts(work.Get("original-title")))
	for _, a := range work.Get("author").Array() {
		r.Authors = append(r.Authors, stream.Author{Family: withoutMarkup(cmp.Or(a.Get("family").Str, a.Get("name").Str)), Given: withoutMarkup(a.Get("given").Str)})
	}
	r.Year = int(work.Get("issued.date-parts.0.0").Int())
	for _, date := range []string{"published-print", "published-online"} {
		if year := work.Get(date + ".date-parts.0.0").Int(); year != 0 {
			r.OtherYears = append(r.OtherYears, int(year))
		}
	}
	// A series comes before the volume that is part of it.
	if containers := fieldTexts(work.Get("container-title")); len(containers) > 0 {
		r.Venue = containers[len(containers)-1]
		r.OtherVenues = slices.Concat(containers, fieldTexts(work.Get("short-container-title")), fieldTexts(work.Get("event.name")), fieldTexts(work.Get("event.acronym")))
	}
	r.Volume, r.Pages = withoutMarkup(work.Get("volume").Str), withoutMarkup(work.Get("page").Str)
	r.Abstract = withoutMarkup(work.Get("abstract").Str)
	for _, update := range work.Get("updated-by").Array() {
		day, _, _ := strings.Cut(update.Get("updated.date-time").Str, "T")
		when := withoutMarkup(fmt.Sprintf("on %s; the notice is %s", cmp.Or(day, "an unknown day"), update.Get("DOI").Str))
		switch update.Get("type").Str {
		case "retraction", "withdrawal", "removal":
			r.Notices = append(r.Notices, stream.Fault{Reason: ReasonRetracted, Message: r.DOI + " was retracted " + when})
		case "partial_retraction":
			r.Notices = append(r.Notices, stream.Fault{Reason: ReasonConcern, Message: r.DOI + " was retracted in part " + when})
		case "expression_of_concern":
			r.Notices = append(r.Notices, stream.Fault{Reason: ReasonConcern, Message: r.DOI + " got an expression of concern " + when})
		}
	}
	return r
}

func dataCiteRequest(doi string) request {
	return request{path: "/dois/" + doi, read: readOne("data.attributes", "doi", dataCiteRecord)}
}

func dataCiteRecord(work gjson.Result) (r record) {
	r.DOI = strings.ToLower(work.Get("doi").Str)
	r.Title, r.OtherTitles = withoutMarkup(work.Get("titles.0.title").Str), fieldTexts(work.Get("titles.#.title"))
	for _, a := range work.Get("creators").Array() {
		author := stream.Author{Family: withoutMarkup(a.Get("familyName").Str), Given: withoutMarkup(a.Get("givenName").Str)}
		if author.Family == "" {
			author = splitName(a.Get("name").Str)
		}
		r.Authors = append(r.Authors, author)
	}
	r.Year = int(work.Get("publicationYear").Int())
	kind := work.Get("types.resourceTypeGeneral").Str
	r.Type = map[string]string{"Preprint": typePreprint, "Dataset": "dataset", "Software": "software"}[kind]
	r.Abstract = withoutMarkup(work.Get(`descriptions.#(descriptionType=="Abstract").description`).Str)
	if id, ok := strings.CutPrefix(r.DOI, arXivPrefix); ok {
		r.ArXiv, r.Copies = id, arXivCopies(id)
	}
	r.Preprint = r.Type == typePreprint || r.ArXiv != ""
	return r
}
