package bibentry

import (
	"fmt"
	"strings"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

func summary(e Entry) string {
	var families []string
	for _, name := range e.Authors {
		families = append(families, name.Family)
	}
	return fmt.Sprintf("%s|%s|%s|%d|%s|%s|%s|%s", e.Type, strings.Join(families, ","), e.Title, e.Year, e.Venue, e.Volume, e.Pages, e.DOI+e.ArXiv+e.PMID+e.PMCID+e.ISBN+e.URL)
}

var printedArticles = []string{
	"Berg, A. B., & van Lind, K. (2020). Ferry capacity. *Sea Lanes*, *4*(2), 10–20.",
	"Berg AB, van Lind K. Ferry capacity. Sea Lanes. 2020 Mar 3;4(2):10-20.",
	"A. B. Berg and K. van Lind, “Ferry capacity,” Sea Lanes, vol. 4, no. 2, pp. 10–20, Mar. 2020.",
	"Berg, Ann B., and Kim van Lind. 2020. “Ferry capacity.” Sea Lanes 4 (2): 10–20.",
	`Ann Berg and Kim van Lind, "Ferry capacity," Sea Lanes 4, no. 2 (2020): 10-20.`,
	"Berg, Ann, and Kim van Lind. “Ferry capacity.” _Sea Lanes_, vol. 4, no. 2, 2020, pp. 10-20.",
	"Berg, A.B. and van Lind, K. (2020) ‘Ferry capacity’, Sea Lanes, 4(2), pp. 10–20.",
	"Berg, A. B. & van Lind, K. Ferry capacity. Sea Lanes **4**, 10–20 (2020).",
	"Ann B. Berg and Kim van Lind. Ferry capacity. Sea Lanes, 4(2):10–20, 2020.",
}

func TestStylesAgree(t *testing.T) {
	for _, text := range printedArticles {
		if got := summary(ParseText(text)); got != "article-journal|Berg,van Lind|Ferry capacity|2020|Sea Lanes|4|10-20|" {
			t.Errorf("%s\ngives %s", text, got)
		}
	}
}

func TestParseText(t *testing.T) {
	for text, want := range map[string]string{
		"Berg A. Do ferries pay? J Cross. 2020;4:10-20. PMID: 123.":                 "article-journal|Berg|Do ferries pay?|2020|J Cross|4|10-20|123",
		"Berg A, et al. Ferries vs. bridges. In: ICML. 2020. doi:10.5555/a(1)b.":    "paper-conference|Berg|Ferries vs. bridges|2020|ICML|||10.5555/a(1)b",
		"Berg, A. (2020). Ferries. arXiv preprint arXiv:2001.00001.":                "document|Berg|Ferries|2020||||2001.00001",
		"Berg, A. (2020). Ferries (2nd ed.). Quay Press. ISBN 978-0-306-40615-7":    "book|Berg|Ferries|2020|Quay Press|||978-0-306-40615-7",
		"Berg, A. (2020). Ferries. Graywolf.":                                       "document|Berg|Ferries|2020|Graywolf|||",
		"Berg, A. (2020, May 4). Ferry sinks. Norland Review.":                      "document|Berg|Ferry sinks|2020|Norland Review|||",
		"Berg, A. (2020). Ferries. In K. Lind (Ed.), Boats (pp. 1-9). Quay Press.":  "chapter|Berg|Ferries|2020|||1-9|",
		"World Health Organization. (2020). Ferry safety. https://a.example/x":      "webpage|World Health Organization|Ferry safety|2020||||https://a.example/x",
		"https://a.example/x - Ferry timetable":                                     "webpage||Ferry timetable|0||||https://a.example/x",
		"[Ferry timetable](https://a.example/x_(y))":                                "webpage||Ferry timetable|0||||https://a.example/x_(y)",
		"Ferry timetable, accessed May 4, 2025, https://a.example/x":                "webpage||Ferry timetable|0||||https://a.example/x",
		"My own estimate, from [the timetable](https://a.example/x).":               "webpage|||0||||https://a.example/x",
		"E. Wren, Cottage Roofs. Alder Press, 1952.":                                "book|Wren|Cottage Roofs|1952|Alder Press|||",
		"Coastal Museum. (n.d.). Salt marsh. https://a.example/x":                   "webpage|Coastal Museum|Salt marsh|0||||https://a.example/x",
		"Berg A. Ferries. arXiv preprint arXiv:200100001. 2020;":                    "document|Berg|Ferries|2020||||2001.00001",
		"https://a.example/x - Red Ferries: Quay Press, 2020":                       "webpage||Red Ferries: Quay Press, 2020|0||||https://a.example/x",
		"https://a.example/x - 渡轮时刻表":                                               "webpage||渡轮时刻表|0||||https://a.example/x",
		"Berg, A. (Ed.). (2001). Ferries. Quay Press.":                              "book|Berg|Ferries|2001|Quay Press|||",
		"Berg, A. (Director). (2023). Ferries [Film]. Norland.":                     "document|Berg|Ferries|2023|Norland|||",
		"Berg (2020) found otherwise. We disagree.":                                 "document|||0||||",
		"In Norland, Ann Berg told us in 2020 that it was secret. She has retired.": "document|||0||||",
	} {
		if got := summary(ParseText(text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

// TestSplicedText checks that a damaged entry never gives a year that it does not have.
func TestSplicedText(t *testing.T) {
	random := soak.Rand(t)
	for range 2000 {
		a, b := printedArticles[random.IntN(len(printedArticles))], printedArticles[random.IntN(len(printedArticles))]
		text := a[:random.IntN(len(a))] + b[random.IntN(len(b)):]
		if e := ParseText(text); e.Year != 0 && !strings.Contains(text, fmt.Sprint(e.Year)) {
			t.Fatalf("%q gives %s", text, summary(e))
		}
	}
}
