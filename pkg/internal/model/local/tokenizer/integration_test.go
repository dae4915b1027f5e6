//go:build integration

package tokenizer

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/model/hub"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

func realTokenizer(t *testing.T, name string) *Tokenizer {
	dir, err := hub.Known(name).Dir()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, hub.TokenizerFile))
	if err != nil {
		t.Fatalf("%v; run cite model pull", err)
	}
	return parse(t, string(data))
}

func TestIntegrationIDsEqualTheReference(t *testing.T) {
	cases, err := os.ReadFile("testdata/reference.jsonl")
	if err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range []string{settings.DefaultEntailmentModel, settings.DefaultEmbedModel} {
		tokenizer := realTokenizer(t, name)
		for line := range strings.Lines(string(cases)) {
			var want struct {
				Text string             `json:"text"`
				IDs  map[string][]int32 `json:"ids"`
			}
			if err := json.Unmarshal([]byte(line), &want); err != nil {
				t.Fatal(err)
			}
			if got := tokenizer.Encode(want.Text); !slices.Equal(got, want.IDs[name]) {
				t.Errorf("%s gives %+q the ids %v, want %v", name, want.Text, got, want.IDs[name])
			}
		}
		for token, id := range tokenizer.special {
			if slices.Contains(tokenizer.Encode("a "+token+token+" b"), id) {
				t.Errorf("%s takes the text %s for a special token", name, token)
			}
		}
	}
}
