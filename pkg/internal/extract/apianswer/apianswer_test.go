package apianswer

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

// Each maker's way to cite the same run of sentences gives the same marks.
func TestSpansMarkTheirSentences(t *testing.T) {
	sentence := rapid.SampledFrom([]string{
		"The ferry is small. ", "Die Fähre fährt über den Fluß. ", "渡轮载十二辆车。", "Crews 🚢🚢 like it! ",
		"**It is free.** ", "Паром идёт час.\n\n", "Run `a. B` first. ",
	})
	soak.Check(t, func(t *rapid.T) {
		sentences := rapid.SliceOfN(sentence, 1, 6).Draw(t, "sentences")
		from := rapid.IntRange(0, len(sentences)-1).Draw(t, "from")
		to := rapid.IntRange(from+1, len(sentences)).Draw(t, "to")
		before, cited, after := strings.Join(sentences[:from], ""), strings.Join(sentences[from:to], ""), strings.Join(sentences[to:], "")
		want := before
		for _, s := range sentences[from:to] {
			words := strings.TrimSpace(s)
			want += words + "[^source-1]" + s[len(words):]
		}
		want = strings.TrimSpace(want+after) + "\n\n[^source-1]: <https://example.com/a>"
		quoted := func(s string) []byte {
			data, err := json.Marshal(s)
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		text := quoted(before + cited + after)
		for _, response := range []string{
			fmt.Sprintf(`{"choices":[{"message":{"content":%s,"annotations":[{"url_citation":{"url":"https://example.com/a","start_index":%d,"end_index":%d}}]}}]}`,
				text, utf8.RuneCountInString(before), utf8.RuneCountInString(before+cited)),
			fmt.Sprintf(`{"candidates":[{"content":{"parts":[{"text":%s}]},"groundingMetadata":{"groundingChunks":[{"web":{"uri":"https://example.com/a"}}],`+
				`"groundingSupports":[{"segment":{"startIndex":%d,"endIndex":%d},"groundingChunkIndices":[0]}]}}]}`, text, len(before), len(before+cited)),
			fmt.Sprintf(`{"content":[{"type":"text","text":%s},{"type":"text","text":%s,"citations":[{"url":"https://example.com/a"}]},{"type":"text","text":%s}]}`,
				quoted(before), quoted(cited), quoted(after)),
		} {
			if got, err := ToMarkdown("a.json", response); err != nil || strings.TrimSpace(got) != want {
				t.Fatalf("%s\ngave %q, %v\nwant %q", response, got, err, want)
			}
		}
	})
}
