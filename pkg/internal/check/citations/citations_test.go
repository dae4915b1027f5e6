package citations

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

func read(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func pagesOf(urls []string) (pages []string) {
	for _, u := range urls {
		u, _, _ = strings.Cut(strings.Replace(u, "site.example", "SITE", 1), "#")
		u, _, _ = strings.Cut(u, "?utm_")
		u, _, _ = strings.Cut(u, "&utm_")
		u, _ = url.PathUnescape(u)
		pages = append(pages, u)
	}
	return slices.Compact(slices.Sorted(slices.Values(pages)))
}

// TestCases reads each report, and each export of it, against one model-labelled expectation.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("../../../../testdata/reports/*")
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return filepath.Ext(p) == ".json" }) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var want []struct {
				Contains string `json:"claim_contains"`
				URLs     []string
			}
			if err := json.Unmarshal(read(t, strings.TrimSuffix(path, filepath.Ext(path))+".expected.json"), &want); err != nil {
				t.Fatal(err)
			}
			doc, err := Load(t.Context(), path, read(t, path))
			got := Read(doc, Options{}).Claims
			if err != nil || len(got) != len(want) {
				t.Fatalf("got %v, %v; want %v", got, err, want)
			}
			for i, w := range want {
				if !strings.Contains(got[i].Text, w.Contains) || !slices.Equal(pagesOf(got[i].URLs), pagesOf(w.URLs)) {
					t.Errorf("got %v, want %v", got[i], w)
				}
			}
		})
	}
}

func TestGeneratedReports(t *testing.T) {
	random := soak.Rand(t)
	shapes := []string{"[%d].", ".[%d]", " \\[%d\\].", "[^%d].", ".<sup>%d</sup>"}
	for range 200 {
		var body strings.Builder
		var cited []int
		for i := range 1 + random.IntN(8) {
			cited = append(cited, 1+random.IntN(3))
			fmt.Fprintf(&body, "Gate %d is shut"+shapes[random.IntN(len(shapes))]+"%s", i, cited[i], []string{" ", "\n", "\n\n"}[random.IntN(3)])
		}
		source := body.String() + "\n\nSources:\n[1] https://a.example/1\n[2] https://a.example/2\n"
		claims := Read(Document{Text: source}, Options{}).Claims
		if len(claims) != len(cited) {
			t.Fatalf("%q gives %v", source, claims)
		}
		for i, c := range claims {
			resolved := slices.Equal(c.URLs, []string{fmt.Sprint("https://a.example/", cited[i])})
			if c.Text != fmt.Sprintf("Gate %d is shut.", i) || resolved != (cited[i] < 3) || resolved != (c.Markers == nil) {
				t.Fatalf("%q gives %v", source, c)
			}
		}
	}
}
