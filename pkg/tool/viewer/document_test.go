package viewer

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

func TestOpeningACapture(t *testing.T) {
	const file = "research/raw/tides.md"
	text := "---\ntitle: Tides\n---\n" + strings.Repeat("Filler \x1b]0;x\a.\n\n", 40) + "High water is at noon.\n"
	outside := filepath.Join(t.TempDir(), "private.md")
	write(t, outside, text, 0)
	for name, c := range map[string]struct {
		file, stored, want string
		readable           bool
	}{
		"intact":  {file, text, "▌ High water is at noon.", true},
		"altered": {file, text + "More.\n", "capture altered", true},
		"missing": {"research/raw/other.md", text, "capture missing", false},
		"outside": {outside, text, "capture not read", false},
	} {
		t.Run(name, func(t *testing.T) {
			record := fmt.Sprintf(`{"type":"capture","id":"E-01","url":"file:t","file":%q,"sha256":%q}`, c.file, digest.Of(text))
			r := newHarness(t, io.NopCloser(strings.NewReader(record)), 120, 20)
			if err := os.MkdirAll(filepath.Join(r.project, project.Raw), 0o777); err != nil {
				t.Fatal(err)
			}
			write(t, filepath.Join(r.project, file), c.stored, 0)
			write(t, filepath.Join(r.project, project.Evidence),
				table.Evidence.Header()+"| E-01 | 2026-01-02 | P | file:t | [quote: water is at noon] | "+file+" |\n", 0)
			r.awaitRecords(1)
			r.keys("\n")
			r.shows(c.want, true)
			r.shows("Filler �]0;x�.", c.readable)
			r.keys("\x1b")
			r.shows("captured", true)
			r.shows("[capture", name != "intact")
		})
	}
}

func TestNearestPassageOpensTheSection(t *testing.T) {
	doc := document{query: "spring tides", heading: "Coast > Tides", body: strings.Join([]string{
		"# Coast", "Spring tides come later.", "## Tides", "Tides turn twice a day.",
		"Spring tides follow the new moon and the full moon by two days.", "See spring tides in the index.",
	}, "\n\n")}
	paragraphs, _, _ := doc.highlight()
	for _, p := range paragraphs {
		if want := strings.Contains(p.text, "moon"); len(p.quoted) > 0 != want {
			t.Errorf("%q is highlighted: want %v", p.text, want)
		}
	}
}
