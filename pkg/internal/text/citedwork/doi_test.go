package citedwork

import "testing"

func TestDOI(t *testing.T) {
	for link, want := range map[string]string{
		"https://press.example/doi/10.5555/A.1/full":                           "10.5555/a.1",
		"https://press.example/article?id=10.5555/a.1":                         "10.5555/a.1",
		"https://www.biorxiv.org/content/10.1101/2020.01.02.123456v2.full.pdf": "10.1101/2020.01.02.123456",
		"https://www.nature.com/articles/s41586-020-0001-1.pdf":                "10.1038/s41586-020-0001-1",
		"https://press.example/news/10.5":                                      "",
	} {
		if got := DOI(link); got != want {
			t.Errorf("DOI(%s) = %q, want %q", link, got, want)
		}
	}
}
