//go:build integration && unix

package reference

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

var sentences = []string{
	"The ferry sails at noon.",
	"No ferry sails before dusk.",
	"Zoë’s café in São Paulo closed.",
	"Zoe\u0308's cafe\u0301 is open.",
	"Die Straße heißt ÅNGSTRÖM.",
	"İzmir, Łódź và Đà Nẵng",
	"渡轮中午开船。",
	"フェリーは正午に出ます。",
	"ﾌｪﾘｰ　ＡＢＣ１２３",
	"배는 정오에 떠난다.",
	"Паром уходит в полдень.",
	"ΟΔΟΣ مرحبا नमस्ते",
	"if (n >= 0x1F) {\n\treturn;\n}",
	"SET wal_level = 'replica';",
	"rm -f ./*.o && make -j2",
	"5 µg is 4·7% of 3.1×10⁴",
	"ﬁve ½-price ™ items… ①",
	"  Tide\u00a0\u200btables \r\n differ ",
	"It sank 👩‍🚀🇳🇴 “twice” — no?",
	"See https://example.org/a?b=1",
}

func TestIntegrationAgreesWithTransformers(t *testing.T) {
	var pairs [][2]string
	for i, premise := range sentences {
		for step := range 15 {
			pairs = append(pairs, [2]string{premise, sentences[(i+step)%len(sentences)]})
		}
	}
	// A long pair reaches the buckets that far distances share.
	long := [2]string{strings.Join(sentences, " ") + strings.Repeat(" The tide turns at six.", 25), sentences[1]}
	for _, name := range []string{settings.DefaultEntailmentModel, settings.DefaultEmbedModel} {
		t.Run(name, func(t *testing.T) {
			dir, err := Download(t.Context(), name)
			if err != nil {
				t.Fatal(err)
			}
			request := Request{Dir: dir, Pairs: append(slices.Clip(pairs), long), Threads: runtime.GOMAXPROCS(0), Batch: 30}
			theirs, err := PyTorch(t.Context(), request)
			if err != nil {
				t.Fatal(err)
			}
			ours, err := Citekit(t.Context(), request)
			if err != nil {
				t.Fatal(err)
			}
			largest, err := Compare(request, ours, theirs)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("the largest difference in %d pairs is %.2g", len(request.Pairs), largest)

			ours.Outputs[0][0] += 2 * Tolerance
			if _, err := Compare(request, ours, theirs); err == nil {
				t.Error("a wrong output was not noticed")
			}
		})
	}
}
