package viewer

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

var update = flag.Bool("update", false, "rewrite the screens in testdata")

func TestScreens(t *testing.T) {
	for _, width := range []int{30, 44, 72, 120} {
		r := fixture(t, width, 70)
		got := r.frame()
		r.keys("/grounded\n\n")
		got = regexp.MustCompile(`\n{3,}`).ReplaceAllString(got+"\n"+r.frame()+"\n", "\n\n")
		name := fmt.Sprintf("testdata/%d.screen", width)
		if *update {
			write(t, name, got, os.O_TRUNC)
		}
		if want, err := os.ReadFile(name); err != nil || got != string(want) {
			t.Errorf("not as in %s (%v):\n%s", name, err, got)
		}
	}
}

func write(t testing.TB, name, text string, mode int) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString(text)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnyKeysAtAnySize(t *testing.T) {
	random, r := soak.Rand(t), fixture(t, 80, 24)
	const keys = "jjjkkdubfgG[]nNsrh/%e\n\n\x1b\x1b"
	for range 5000 {
		if random.IntN(8) == 0 {
			r.resize(2+random.IntN(70), 1+random.IntN(30))
		}
		r.keys(string(keys[random.IntN(len(keys))]))
		if s := r.current(); s.selects && len(s.items) > 0 {
			if first, last := s.window(); s.cursor < first.item || s.cursor > last.item {
				t.Fatalf("the cursor is off the screen:\n%s", r.frame())
			}
		}
		r.frame()
	}
}

func TestFoldSparesFailuresAndMatches(t *testing.T) {
	r := fixture(t, 120, 60)
	r.shows("Fifth.", true)
	r.keys("s")
	r.shows("Fifth.", false)
	r.shows("… 2 more lines", true)
	r.shows("six", true)
	r.keys("/FIFTH\n")
	r.shows("Fifth.", true)
}

func TestFilterKeepsTheQueryAndThePlace(t *testing.T) {
	r := fixture(t, 120, 60)
	r.keys("/grounded\n\x1b%outr\n")
	r.shows("Low water", true)
	r.shows("high water", true)
	r.shows("Tide tables", false)
	r.keys("%zz\n")
	r.shows("nothing has that label", true)
	r.keys("\x1b")
	if line, _ := r.selection(); !strings.Contains(line, "grounded") {
		t.Errorf("the cursor came back to %q", line)
	}
}

func TestHighlightsNeedNoColour(t *testing.T) {
	colour := regexp.MustCompile(`\x1b\[(\d+;)*3\d`)
	for _, coloured := range []bool{true, false} {
		r := fixture(t, 72, 40)
		r.colour = coloured
		r.keys("/grounded\n")
		list := r.View().Content
		r.keys("\n")
		if colour.MatchString(list) != coloured || !strings.Contains(list, "▌ \x1b[1;7mgrounded") {
			t.Errorf("with colour %v: %q", coloured, list)
		}
		if text := r.View().Content; !strings.Contains(text, "\x1b[7mHigh water is at **noon** today.") {
			t.Errorf("with colour %v: %q", coloured, text)
		}
	}
}

func TestResizeKeepsThePlaceInAText(t *testing.T) {
	var words []string
	for i := range 2000 {
		words = append(words, fmt.Sprint("w", i))
	}
	record := `{"type":"page","url":"file:a","text":"` + strings.Join(words, " ") + `"}`
	r := newHarness(t, io.NopCloser(strings.NewReader(record)), 120, 12)
	r.awaitRecords(1)
	r.keys("\nfff")
	before := r.frame()
	top := strings.Fields(strings.Split(before, "\n")[1])[0]
	for _, width := range []int{30, 44, 72, 120} {
		r.resize(width, 12)
		if line := strings.Split(r.frame(), "\n")[1]; !strings.Contains(line, top) {
			t.Errorf("at %d columns the top is %q, without %s", width, line, top)
		}
	}
	r.shows(before, true)
}

func TestGrowingFileKeepsThePlace(t *testing.T) {
	name := filepath.Join(t.TempDir(), "run.jsonl")
	hits := func(q string) (lines string) {
		for rank := 1; rank <= 30; rank++ {
			lines += fmt.Sprintf(`{"type":"hit","q":%q,"url":"file:%s%d","rank":%d}`+"\n", q, q, rank, rank)
		}
		return lines
	}
	write(t, name, `{"type":"query","q":"a"}`+"\n"+`{"type":"query","q":"b"}`+"\n"+strings.TrimSpace(hits("b")), 0)
	r := newHarness(t, openFile(t, name), 72, 12)
	r.awaitRecords(32) // the last has no line feed yet
	r.keys("/file:b15\n")
	line, row := r.selection()

	write(t, name, "\n"+hits("a")+`{"type":"hit","url"`, os.O_APPEND)
	for !strings.Contains(r.frame(), "/63") {
		r.Update(r.current().feed.next())
	}
	if nowLine, nowRow := r.selection(); nowLine != line || nowRow != row {
		t.Fatalf("%q on row %d became %q on row %d", line, row, nowLine, nowRow)
	}
	r.keys("G")
	r.shows("the last line is not complete", true)

	write(t, name, `:"file:late"}`+"\nbroken\n", os.O_APPEND)
	r.awaitRecords(64)
	r.shows("not complete", false)
	r.shows("file:late", true)
	r.shows("line 64: not a JSON object", true)

	write(t, name, "", os.O_TRUNC)
	r.awaitRecords(65)
	r.shows("cut short", true)
}

func TestAFileIsLiveUntilItsVerdict(t *testing.T) {
	const claim = `{"type":"claim","text":"One."}` + "\n"
	name := filepath.Join(t.TempDir(), "audit.jsonl")
	write(t, name, claim, 0)
	r := newHarness(t, openFile(t, name), 72, 12)
	r.awaitRecords(1)
	r.shows("live", true)
	write(t, name, `{"type":"verdict","pass":true}`+"\n", os.O_APPEND)
	r.awaitRecords(2)
	r.shows("live", false)
	write(t, name, claim, os.O_APPEND)
	r.awaitRecords(3)
	r.shows("live", true)
}
