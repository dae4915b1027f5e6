package scholar

import (
	"cmp"
	"encoding/xml"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/check/references"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

// titleRows is how many works a search by title gives.
const titleRows = 25

const openAlexLookupFields = "id,doi,ids,type,title,publication_year,authorships,primary_location,best_oa_location,locations,biblio,is_retracted,abstract_inverted_index"

func openAlexFilter(filter string, rows int) request {
	return request{
		path: "/works", query: url.Values{"filter": {filter}, "per_page": {strconv.Itoa(rows)}, "select": {openAlexLookupFields}},
		isList: true, read: readList("results", openAlexRecord),
	}
}

func openAlexByDOI(dois []string) request { return openAlexFilter("doi:"+strings.Join(dois, "|"), 100) }

func openAlexByPMID(pmid string) request {
	return request{path: "/works/pmid:" + pmid, read: readOne("@this", "id", openAlexRecord)}
}

func openAlexRecord(work gjson.Result) (r record) {
	r.DOI = strings.TrimPrefix(strings.ToLower(work.Get("doi").Str), "https://doi.org/")
	if pmid := work.Get("ids.pmid").Str; pmid != "" {
		r.PMID = path.Base(pmid)
	}
	r.Title, r.Year = withoutMarkup(work.Get("title").Str), int(work.Get("publication_year").Int())
	for _, a := range work.Get("authorships").Array() {
		r.Authors = append(r.Authors, splitName(cmp.Or(a.Get("raw_author_name").Str, a.Get("author.display_name").Str)))
	}
	r.MoreAuthors = len(r.Authors) >= 100 // where it cuts the list
	source := work.Get("primary_location.source")
	r.Preprint = work.Get("type").Str == "preprint" || source.Get("type").Str == "repository"
	if r.Type = typePreprint; !r.Preprint {
		r.Type = map[string]string{"journal": typeArticle, "conference": typePaper}[source.Get("type").Str]
		r.Venue = withoutMarkup(source.Get("display_name").Str)
		r.OtherVenues = fieldTexts(work.Get(`locations.#(source.type!="repository")#.source.display_name`))
	}
	r.Volume, r.Pages = withoutMarkup(work.Get("biblio.volume").Str), withoutMarkup(work.Get("biblio.first_page").Str)
	if last := withoutMarkup(work.Get("biblio.last_page").Str); last != "" && last != r.Pages {
		r.Pages += "-" + last
	}
	if id, ok := strings.CutPrefix(r.DOI, arXivPrefix); ok {
		r.ArXiv, r.Copies = id, arXivCopies(id)
	}
	for _, place := range append(work.Get("best_oa_location").Array(), work.Get("locations.#(is_oa==true)#").Array()...) {
		if link := cmp.Or(place.Get("pdf_url").Str, place.Get("landing_page_url").Str); urls.IsWeb(link) {
			versions := map[string]string{"publishedVersion": versionPublished, "acceptedVersion": versionAccepted, "submittedVersion": versionPreprint}
			r.Copies = append(r.Copies, stream.Copy{URL: link, Index: "openalex", Version: versions[place.Get("version").Str]})
		}
	}
	r.Abstract = withoutMarkup(wordsInOrder(work.Get("abstract_inverted_index")))
	if work.Get("is_retracted").Bool() {
		r.Notices = []stream.Fault{{Reason: ReasonRetracted, Message: "OpenAlex lists " + cmp.Or(r.DOI, "the work") + " as retracted"}}
	}
	return r
}

func europePMCQuery(query string) request {
	return request{
		path: "/search", query: url.Values{"query": {query}, "format": {"json"}, "resultType": {"core"}, "pageSize": {"10"}},
		isList: true, read: readList("resultList.result", europePMCRecord),
	}
}

func europePMCRecord(work gjson.Result) (r record) {
	field := func(paths ...string) string {
		return withoutMarkup(work.Get("[" + strings.Join(paths, ",") + "].0").String())
	}
	r.Type, r.Preprint = typeArticle, field("source") == "PPR"
	if r.Preprint {
		r.Type = typePreprint
	}
	r.DOI, r.PMID, r.PMCID = strings.ToLower(field("doi")), field("pmid"), field("pmcid")
	r.Title, r.Year = strings.TrimSuffix(field("title"), "."), int(work.Get("pubYear").Int())
	for name := range strings.SplitSeq(strings.TrimSuffix(field("authorString"), "."), ", ") {
		if at := strings.LastIndex(name, " "); at > 0 && name[at:] == strings.ToUpper(name[at:]) {
			r.Authors = append(r.Authors, stream.Author{Family: name[:at], Given: name[at+1:]})
		} else if name != "" {
			r.Authors = append(r.Authors, stream.Author{Family: name})
		}
	}
	r.Venue, r.OtherVenues = field("journalInfo.journal.title", "journalTitle"), fieldTexts(work.Get("journalInfo.journal.medlineAbbreviation"))
	r.Volume, r.Pages, r.Abstract = field("journalInfo.volume", "journalVolume"), field("pageInfo"), field("abstractText")
	if r.PMCID != "" && field("isOpenAccess") == "Y" {
		r.Copies = []stream.Copy{{URL: "/" + url.PathEscape(r.PMCID) + "/fullTextXML", Index: "europepmc", Version: versionPublished}}
	}
	if strings.Contains(strings.ToLower(field("pubTypeList.pubType", "pubType")), "retracted publication") {
		r.Notices = []stream.Fault{{Reason: ReasonRetracted, Message: "Europe PMC lists " + cmp.Or(r.DOI, "the work") + " as retracted"}}
	}
	return r
}

func arXivCopies(id string) []stream.Copy {
	return []stream.Copy{{URL: "https://arxiv.org/pdf/" + id, Index: "arxiv", Version: versionPreprint}}
}

func arXivByID(ids []string) request {
	query := url.Values{"id_list": {strings.Join(ids, ",")}, "max_results": {strconv.Itoa(len(ids))}}
	return request{path: "/api/query", query: query, isList: true, read: func(response *web.Response) (records []record, err error) {
		var feed arxivFeed
		if xml.Unmarshal(response.Body, &feed) != nil || feed.errorMessage() != "" {
			return nil, errBadAnswer
		}
		for _, entry := range feed.Entries {
			var r record
			_, id, _ := strings.Cut(entry.ID, "/abs/")
			r.Type, r.Preprint, r.ArXiv = typePreprint, true, bareArXiv(id)
			r.Title, r.Abstract, r.Copies = withoutMarkup(entry.Title), withoutMarkup(entry.Summary), arXivCopies(r.ArXiv)
			for _, name := range entry.Authors {
				r.Authors = append(r.Authors, splitName(name))
			}
			r.Year = firstYear(entry.Published)
			for year := r.Year; r.Year != 0 && year <= firstYear(entry.Updated); year++ {
				r.OtherYears = append(r.OtherYears, year)
			}
			records = append(records, r)
		}
		return records, nil
	}}
}

func openLibraryByISBN(isbns []string) request {
	query := url.Values{"bibkeys": {"ISBN:" + strings.Join(isbns, ",ISBN:")}, "jscmd": {"data"}}
	return request{path: "/api/books.json", query: query, isList: true, read: func(response *web.Response) (records []record, err error) {
		books := gjson.ParseBytes(response.Body)
		if !gjson.ValidBytes(response.Body) || !books.IsObject() {
			return nil, errBadAnswer
		}
		for key, book := range books.Map() {
			isbn, ok := strings.CutPrefix(key, "ISBN:")
			if !ok {
				return nil, errBadAnswer
			}
			work := stream.Work{Type: typeBook, ISBN: isbn, Title: withoutMarkup(book.Get("title").Str), Year: firstYear(book.Get("publish_date").Str)}
			if subtitle := withoutMarkup(book.Get("subtitle").Str); subtitle != "" {
				work.Title += ": " + subtitle
			}
			for _, name := range book.Get("authors.#.name").Array() {
				work.Authors = append(work.Authors, splitName(name.Str))
			}
			records = append(records, record{Known: references.Known{Work: work}})
		}
		return records, nil
	}}
}

var fourDigits = lazyregexp.New(`\d{4}`)

func firstYear(date string) int {
	year, _ := strconv.Atoi(fourDigits().FindString(date)) // 0 if there is none
	return year
}
