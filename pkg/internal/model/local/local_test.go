package local

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/testscripts/tinymodel"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// isolated gives the test an empty cache, and returns a folder for a model.
func isolated(t *testing.T) string {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return t.TempDir()
}

func closedHub() *settings.Values {
	s := settings.Defaults()
	s.ModelHub = "http://127.0.0.1:1"
	return s
}

func classify(t *testing.T, dir string, pairs ...Pair) (*Classifier, []Entailment) {
	t.Helper()
	c, err := OpenClassifier(t.Context(), dir, closedHub())
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	judged, err := c.Classify(t.Context(), pairs)
	must(t, err)
	return c, judged
}

func TestOnlyThePremiseIsCut(t *testing.T) {
	long := strings.Repeat("tide ", 600)
	for _, description := range []string{`{}`, `{"template": "{premise} Is it so? {hypothesis} Answer:"}`} {
		dir := isolated(t)
		must(t, tinymodel.Classifier(dir, "entailment", map[string]string{"never": "contradiction"}))
		must(t, os.WriteFile(filepath.Join(dir, descriptionFile), []byte(description), 0o644))
		_, got := classify(t, dir, Pair{"never " + long, "so"}, Pair{long + "never", "so"}, Pair{long, "never"}, Pair{"so", long})
		if min(got[0].Contradicts, got[1].Entails, got[2].Contradicts, got[3].Neutral) < 0.99 {
			t.Errorf("%s gives %+v", description, got)
		}
	}
}

func TestOnlyTheTemplateHoldsSpecialTokens(t *testing.T) {
	dir := isolated(t)
	must(t, tinymodel.Classifier(dir, "neutral", nil))
	c, _ := classify(t, dir, Pair{})
	c.Template = "{premise}[SEP]{hypothesis}"
	in, _ := c.input(c.tokenizer, Pair{"[SEP]", "x"})
	if want := []int32{2, 1, 1, 1, 3, 1, 3}; !slices.Equal(in.IDs, want) {
		t.Errorf("got %v, want %v", in.IDs, want)
	}
}

func TestLabels(t *testing.T) {
	for labels, want := range map[string][]meaning{
		"CONTRADICTION,NEUTRAL,ENTAILMENT": {contradicts, neutral, entails},
		"entailment,not_entailment":        {entails, neutral},
		"contradiction,entailment":         {neutral, entails},
		"LABEL_0,LABEL_1":                  {neutral, entails},
		"LABEL_0,LABEL_1,LABEL_2":          nil,
		"NEGATIVE,POSITIVE":                nil,
		"entailment":                       nil,
	} {
		got, err := (&description{Labels: strings.Split(labels, ",")}).meanings()
		if !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%s gives %v, %v", labels, got, err)
		}
	}
}

func TestResultsAreCachedByContentAndInput(t *testing.T) {
	dir, pair := isolated(t), Pair{"secret harbour", "b"}
	must(t, tinymodel.Classifier(dir, "entailment", nil))
	_, first := classify(t, dir, pair)
	if c, again := classify(t, dir, pair); c.network != nil || again[0] != first[0] {
		t.Errorf("a second run loads the weights, or gives %v for %v", again, first)
	}
	c, _ := classify(t, dir, Pair{"secret", " harbourb"})
	if c.network == nil {
		t.Error("another pair is answered from the cache")
	}
	stored, err := os.ReadFile(c.results.path(keyOf(pair.Premise, pair.Hypothesis)))
	if must(t, err); strings.Contains(string(stored), "secret") {
		t.Error("the cache holds text")
	}
	must(t, tinymodel.Classifier(dir, "contradiction", nil))
	if _, changed := classify(t, dir, pair); changed[0].Contradicts < 0.99 {
		t.Errorf("a changed model gives %v", changed)
	}
	must(t, RemoveResults(dir))
	if c, _ := classify(t, dir, pair); c.network == nil {
		t.Error("removed results are still there")
	}
}

func TestResultsOutlastRacesAndTornWrites(t *testing.T) {
	const writers, each = 4, 100
	dir := t.TempDir()
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			cache := &resultCache{dir: dir, width: 1}
			for n := w * each; n < (w+1)*each; n++ {
				cache.put(keyOf(strconv.Itoa(n)), []float32{float32(n)})
			}
		})
	}
	group.Wait()
	cache, torn := &resultCache{dir: dir, width: 1}, keyOf("0")
	data, err := os.ReadFile(cache.path(torn))
	must(t, err)
	must(t, os.WriteFile(cache.path(torn), slices.Concat(torn[:], []byte{1}, data, torn[:], make([]byte, 8)), 0o600))
	for n := range writers * each {
		if got := cache.get(keyOf(strconv.Itoa(n))); !slices.Equal(got, []float32{float32(n)}) {
			t.Fatalf("result %d is %v", n, got)
		}
	}
}

func TestEmbed(t *testing.T) {
	dir := isolated(t)
	must(t, tinymodel.Encoder(dir, [][]string{{"car", "automobile"}, {"ferry"}}))
	e, err := OpenEmbedder(t.Context(), dir, closedHub())
	must(t, err)
	v, err := e.Embed(t.Context(), []string{"car", "automobile", strings.Repeat("ferry ", 600), "car"})
	must(t, errors.Join(err, e.Close()))
	dot := func(a, b []float32) (sum float64) {
		for i := range a {
			sum += float64(a[i] * b[i])
		}
		return sum
	}
	if math.Abs(dot(v[3], v[1])-1) > 1e-5 || dot(v[0], v[2]) > 0.1 {
		t.Errorf("a car is %f of an automobile, and %f of a ferry", dot(v[3], v[1]), dot(v[0], v[2]))
	}
}

func TestOnlyAModelOutOfReachIsUnavailable(t *testing.T) {
	t.Chdir(isolated(t))
	// A project's folder cannot stand in for a known model.
	must(t, tinymodel.Classifier(settings.DefaultEntailmentModel, "entailment", nil))
	for name, want := range map[string]bool{settings.DefaultEntailmentModel: true, "acme/judge": true, "./absent": false, "slip": false} {
		if _, err := OpenClassifier(t.Context(), name, closedHub()); err == nil || IsUnavailable(err) != want {
			t.Errorf("%s gives %v", name, err)
		}
	}
	for name, want := range map[string]bool{settings.DefaultEmbedModel: true, "./mine": true, "all-minilm": false, "acme/served": false, "": false} {
		if IsLocal(name) != want {
			t.Errorf("IsLocal(%q) is not %v", name, want)
		}
	}
}
