package scholar

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	mossWork = `{"DOI":"10.5555/moss","type":"journal-article","title":["<i>Moss</i> cools roofs"],"container-title":["Journal of Urban Botany"],
		"author":[{"family":"Müller","given":"Ada"},{"family":"Okoye","given":"Ben"}],"issued":{"date-parts":[[2020]]},
		"updated-by":[{"type":"correction"},{"type":"expression_of_concern","DOI":"10.5555/worry"}]}`
	mossInOpenAlex = `{"doi":"https://doi.org/10.5555/moss","ids":{"pmid":"https://pubmed.ncbi.nlm.nih.gov/7"},
		"best_oa_location":{"pdf_url":"https://repo.example/moss.pdf","version":"acceptedVersion"},"abstract_inverted_index":{"cools.":[1],"It":[0]}}`
	mossInEuropePMC = `{"pmid":"7","pmcid":"PMC8","doi":"10.5555/moss","isOpenAccess":"Y","title":"Moss cools roofs.","authorString":"Müller A, Okoye B.",
		"pubYear":"2020","journalInfo":{"journal":{"title":"Journal of urban botany"}}}`
	fernFeed = `<feed><entry><id>http://arxiv.org/abs/2101.00001v2</id><title>Ferns in shade</title><published>2021-01-01</published>
		<author><name>Cy van Dam</name></author></entry></feed>`
)

// standIn knows a paper, a preprint and a book. While fault is set, it answers in place of the services under faultPath.
type standIn struct {
	url string

	mu        sync.Mutex
	asked     []string
	fault     http.HandlerFunc
	faultPath string
}

func newStandIn(t *testing.T) *standIn {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s := &standIn{}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asked = append(s.asked, r.URL.String())
	if s.fault != nil && strings.HasPrefix(r.URL.Path, s.faultPath) {
		s.fault(w, r)
		return
	}
	when := func(asked, work string) string {
		return map[bool]string{true: work}[strings.Contains(r.URL.RawQuery, asked)]
	}
	body, ok := map[string]string{
		"/crossref/works/10.5555/moss":       `{"message":` + mossWork + `}`,
		"/crossref/works":                    `{"message":{"items":[` + mossWork + `]}}`,
		"/doi/api/handles/10.5555/moss":      `{"responseCode":1}`,
		"/doi/api/handles/10.5555/else":      `{"responseCode":1}`,
		"/openalex/works":                    `{"results":[` + when("%2Fmoss", mossInOpenAlex) + `]}`,
		"/europepmc/webservices/rest/search": `{"resultList":{"result":[` + when("ID%3A7+", mossInEuropePMC) + `]}}`,
		"/arxiv/api/query":                   fernFeed,
		"/openlibrary/api/books.json":        `{"ISBN:9780306406157":{"title":"Lichens","authors":[{"name":"Di Roe"}],"publish_date":"May 1999"}}`,
	}[r.URL.Path]
	if !ok {
		w.WriteHeader(http.StatusNotFound)
		body = `{"responseCode":100}`
	}
	_, _ = fmt.Fprint(w, body)
}

// lookUp is one run, without the pace.
func (s *standIn) lookUp(t *testing.T, change func(*settings.Values), refs ...stream.Reference) []stream.Reference {
	t.Helper()
	values := settings.Defaults()
	values.ScholarURL, values.Retries, s.asked = s.url, 0, nil
	if change != nil {
		change(values)
	}
	x, err := NewIndexes(values)
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range []*index{x.doi, x.crossref, x.dataCite, x.openAlex, x.europePMC, x.arXiv, x.openLibrary} {
		i.pace.SetLimit(rate.Inf)
		i.listPace.SetLimit(rate.Inf)
	}
	return x.LookUp(t.Context(), refs, nil)
}

// cases gives references whose key is their outcome and reason.
func cases() []stream.Reference {
	moss := func(want string, change func(*stream.Work)) stream.Reference {
		w := stream.Work{Type: typeArticle, Title: "Moss Cools Roofs", Authors: []stream.Author{{Family: "Mueller", Given: "A."}}, MoreAuthors: true, Year: 2021, Venue: "J. Urban Bot."}
		change(&w)
		return stream.Reference{Key: want, Cited: w}
	}
	return []stream.Reference{
		moss("verified ", func(*stream.Work) {}),
		moss("verified ", func(w *stream.Work) { w.DOI = "10.5555/MOSS" }),
		moss("verified ", func(w *stream.Work) { w.PMID = "7" }),
		moss("verified ", func(w *stream.Work) { w.URL = "https://press.example/doi/10.5555/moss/figures" }),
		moss("mismatch wrong-year", func(w *stream.Work) { w.Year = 2015 }),
		moss("mismatch wrong-title", func(w *stream.Work) { w.DOI, w.Title = "10.5555/moss", "Ivy warms walls" }),
		moss("mismatch wrong-title", func(w *stream.Work) { w.DOI, w.ArXiv = "10.5555/moss", "2101.00001" }),
		moss("not-found no-such-identifier", func(w *stream.Work) { w.DOI = "10.5555/none" }),
		moss("not-found no-such-work", func(w *stream.Work) { w.Title = "Ivy warms walls" }),
		moss("unverifiable not-covered", func(w *stream.Work) { w.Title, w.Type = "Ivy warms walls", "thesis" }),
		moss("unverifiable not-covered", func(w *stream.Work) { w.Title, w.DOI = "Ivy warms walls", "10.5555/else" }),
		moss("mismatch wrong-year", func(w *stream.Work) { w.Type, w.Year = "document", 2015 }),
		moss("unverifiable not-covered", func(w *stream.Work) { w.Type, w.Year = "thesis", 2015 }),
		{Key: "verified ", Cited: stream.Work{ArXiv: "2101.00001v1", Title: "Ferns in Shade", Venue: "ICML", Year: 2023}},
		{Key: "not-found no-such-identifier", Cited: stream.Work{ArXiv: "2101.99999"}},
		{Key: "not-found no-such-identifier", Cited: stream.Work{PMID: "99"}},
		{Key: "verified ", Cited: stream.Work{Type: typeBook, ISBN: "978-0-306-40615-7", Title: "Lichens", Year: 2010}},
		{Key: "unverifiable not-covered", Cited: stream.Work{Type: typeBook, ISBN: "0-19-852663-6"}},
		{Key: "not-found no-such-identifier", Cited: stream.Work{Type: typeBook, ISBN: "0-19-852663-5"}},
		{Key: "verified ", Text: "MÜLLER/OKOYE: Moss cools roofs; JUB 2020b"},
		{Key: "unverifiable not-covered", Text: "MÜLLER/OKOYE: Ivy warms walls; JUB 2020"},
	}
}

func checkOutcomes(t *testing.T, refs []stream.Reference) {
	t.Helper()
	for n, r := range refs {
		if got := string(r.Outcome) + " " + r.Reason; got != r.Key {
			t.Errorf("case %d is %q, want %q: %s", n, got, r.Key, r.Message)
		}
	}
}

func TestOutcomes(t *testing.T) {
	s := newStandIn(t)
	refs := s.lookUp(t, func(v *settings.Values) { v.Contact = "me@example.org" }, cases()...)
	checkOutcomes(t, refs)
	got := fmt.Sprint(refs[0].Abstract, refs[0].Copies, refs[0].Faults[0].Reason, refs[4].Differences, refs[7].Differences)
	want := "It cools.[{" + s.url + "/europepmc/webservices/rest/PMC8/fullTextXML europepmc published} {https://repo.example/moss.pdf openalex accepted}]" +
		"expression-of-concern[{year 2015 2020}] [{doi 10.5555/none 10.5555/moss}]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if log := strings.Join(s.asked, "\n"); strings.Count(log, "/arxiv/") != 1 || !strings.Contains(log, "moss?mailto=me%40example.org") {
		t.Errorf("want one request to arXiv, and the contact given to Crossref:\n%s", log)
	}
	// Only a bare 404 is asked about again, and the first three cases meet none.
	if checkOutcomes(t, s.lookUp(t, nil, cases()[:3]...)); s.asked != nil {
		t.Errorf("a second run asked for %q", s.asked)
	}
}

func TestIndexesDown(t *testing.T) {
	answer := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = fmt.Fprint(w, body)
		}
	}
	for name, fault := range map[string]http.HandlerFunc{
		"down":         answer(http.StatusInternalServerError, ""),
		"rate limit":   answer(http.StatusTooManyRequests, "Rate exceeded."),
		"bot check":    answer(http.StatusOK, "<html><title>Just a moment</title><script>a = {results: []}</script></html>"),
		"error as 200": answer(http.StatusOK, `{"version":"6.9"}`),
		"empty":        answer(http.StatusOK, ""),
		"all missing":  answer(http.StatusNotFound, "Not found"),
		"hung up":      func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t)
			s.fault = fault
			for n, r := range s.lookUp(t, nil, cases()...) {
				if r.Outcome != stream.ReferenceUnverifiable {
					t.Errorf("case %d is %s: %s", n, r.Outcome, r.Message)
				}
			}
			if count := strings.Count(strings.Join(s.asked, " "), "/crossref/"); count > maxFaults && name != "all missing" {
				t.Errorf("Crossref was asked %d times", count)
			}
			s.fault = nil
			checkOutcomes(t, s.lookUp(t, nil, cases()...)) // no fault was cached
		})
	}
	for _, path := range []string{"/crossref", "/openalex", "/europepmc"} {
		s := newStandIn(t)
		s.fault, s.faultPath = answer(http.StatusTooManyRequests, ""), path
		if r := s.lookUp(t, nil, cases()[8])[0]; r.Reason != ReasonIndexDown {
			t.Errorf("without %s, an unknown paper is %s", path, r.Outcome)
		}
	}
}

func TestWhatIsSent(t *testing.T) {
	s := newStandIn(t)
	s.lookUp(t, func(v *settings.Values) { v.NoLookup = true }, cases()...)
	unwanted := s.asked
	s.lookUp(t, func(v *settings.Values) { v.Offline = true }, cases()...)
	unwanted = append(unwanted, s.asked...)
	s.lookUp(t, nil,
		stream.Reference{Cited: stream.Work{Type: "document", Title: "Our roofs", URL: "https://blog.example/roofs"}},
		stream.Reference{Text: "Roof notes, 2020, https://blog.example/roofs"},
		stream.Reference{Cited: stream.Work{URL: "http://localhost/PMC8", PMCID: "PMC8"}},
		stream.Reference{Text: "We leave the merger for later."},
		stream.Reference{Cited: stream.Work{URL: "http://localhost/10.5555/moss"}},
		stream.Reference{Cited: stream.Work{URL: "https://me:pass@press.example/10.5555/moss"}},
	)
	if unwanted = append(unwanted, s.asked...); unwanted != nil {
		t.Errorf("sent %q", unwanted)
	}
	paper := cases()[8]
	paper.Cited.URL = "https://me:pass@press.example/ivy"
	s.lookUp(t, nil, paper)
	if log := strings.Join(s.asked, " "); !strings.Contains(log, "Ivy+warms") || strings.Contains(log, "press.example") {
		t.Errorf("want the title and not the URL: %s", log)
	}
}

func TestAnnouncedLimits(t *testing.T) {
	i := &index{pace: rate.NewLimiter(5, 1)}
	i.obey(http.Header{"X-Rate-Limit-Limit": {"6"}, "X-Rate-Limit-Interval": {"2s"}, "X-Concurrency-Limit": {"2"}, "X-Ratelimit-Remaining-Usd": {"0.1"}}, i.pace)
	if i.pause(time.Second); i.pace.Limit() != 3 || i.atOnce != 2 || i.down != nil || i.pausedUntil.IsZero() {
		t.Errorf("pace %v, %d at once, down: %v", i.pace.Limit(), i.atOnce, i.down)
	}
	if i.obey(http.Header{"X-Ratelimit-Remaining-Usd": {"0"}}, i.pace); i.down == nil {
		t.Error("a spent allowance did not stop the index")
	}
}
