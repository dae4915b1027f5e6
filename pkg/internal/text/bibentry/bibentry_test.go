package bibentry

import (
	"reflect"
	"testing"
)

func TestFormatsAgree(t *testing.T) {
	want := Entry{
		Key: "k", Line: 2, Type: JournalArticle, Title: "Ferries & Straße", Authors: []Name{{"van Bérg", "Anaïs"}, {"Port and Quay", ""}},
		Year: 2020, Venue: "Sea Letters", Volume: "3", Pages: "1-9", DOI: "10.5555/a_b", ArXiv: "2401.99999", URL: "https://arxiv.org/abs/2401.99999",
	}
	for _, file := range []string{
		`@string{sea = "Sea"} @comment{@misc{no,}}
@Article(k, title = {{Ferries} \& Stra{\ss}e}, author = "Ana{\"\i}s van B\'{e}rg and {Port and Quay}", % a remark
 date = {2020-03}, journaltitle = sea # { Letters}, volume = 3, pages = {1--9}, doi = {https://doi.org/10.5555/a\_b},
 howpublished = {\url{https://arxiv.org/abs/2401.99999}},)`,
		"\r\nTY  - JOUR\r\nID  - k\r\nTI  - Ferries &\r\n Straße\r\nAU  - van Bérg, Anaïs\r\nAU  - Port and Quay\r\nPY  - 2020///\r\nJO  - Sea Letters\r\n" +
			"VL  - 3\r\nSP  - 1\r\nEP  - 9\r\nDO  - 10.5555/a_b\r\nUR  - https://arxiv.org/abs/2401.99999\r\nER  - \r\n",
		`[
{"id":"k","type":"article-journal","title":"<i>Ferries</i> & Straße","author":[{"family":"Bérg","non-dropping-particle":"van","given":"Anaïs"},{"literal":"Port and Quay"}],
"issued":{"date-parts":[[2020,3]]},"container-title":"Sea Letters","volume":3,"page":"1–9","DOI":"10.5555/a_b","URL":"https://arxiv.org/abs/2401.99999"}]`,
	} {
		got, problem := Parse([]byte(file))
		for i := range got {
			got[i].Original = nil
		}
		if problem != nil || !reflect.DeepEqual(got, []Entry{want}) {
			t.Errorf("%s\ngot %+v, %v", file, got, problem)
		}
		for end := range file { // no cut may panic, or give a second entry
			if got, _ := Parse([]byte(file[:end])); len(got) > 1 {
				t.Errorf("%s\ngot %+v", file[:end], got)
			}
		}
	}
}

func TestAndOthers(t *testing.T) {
	got, _ := Parse([]byte(`@misc{k, author = {King, Jr, M. L. and others}}`))
	if len(got) != 1 || !got[0].MoreAuthors || !reflect.DeepEqual(got[0].Authors, []Name{{"King", "M. L."}}) {
		t.Errorf("got %+v", got)
	}
}

func TestDamagedFiles(t *testing.T) {
	for _, file := range []string{"@misc{a,}\n@misc{b, title={x}\n@misc{c,}", "\nTY  - JOUR\nTI  - x\n", "[\n3]"} {
		if got, problem := Parse([]byte(file)); problem == nil || problem.Line != 2 {
			t.Errorf("%q: got %+v, %v", file, got, problem)
		}
	}
}
