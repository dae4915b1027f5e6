package terms

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

func TestWords(t *testing.T) {
	got := slices.Collect(Words("Rate-limit: 10次/速率限制, café\xff"))
	if want := []string{"Rate", "limit", "10", "次", "速率", "率限", "限制", "café"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDistinctive(t *testing.T) {
	set := Distinctive("the Limits \u0301 limited site:a.example -spam Cafés 𝐀𝐏𝐈")
	if want := []string{"limit", "cafe", "api"}; !slices.Equal(set.Stems, want) {
		t.Fatalf("got %q, want %q", set.Stems, want)
	}
	if found := set.In("an API, limiting"); found != 0b101 {
		t.Errorf("found %b, want 101", found)
	}
}

func TestShortcutNeverHidesAStem(t *testing.T) {
	words := rapid.OneOf(
		rapid.StringMatching(`[a-zA-Z0-9é]{0,6}(y|ies|ying|ational|bility|bilities|izer|ousness|fully|enci|eed|ing|s)`),
		rapid.SampledFrom([]string{"dying", "skies", "ﬁle", "İstanbul", "速率"}))
	soak.Check(t, func(t *rapid.T) {
		for _, word := range rapid.SliceOfN(words, 20, 20).Draw(t, "words") {
			if !mayStemTo(word, Stem(word)) {
				t.Fatalf("%q is ruled out for its own stem %q", word, Stem(word))
			}
		}
	})
}
