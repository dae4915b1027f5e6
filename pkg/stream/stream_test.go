package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

func lineOf(t rapid.TB, text string) Line {
	line, err := NewReader(strings.NewReader(text)).Read()
	if err != nil {
		t.Fatalf("read %s: %v", text, err)
	}
	return line
}

// describe lists each line's type or text, and each error.
func describe(r *Reader) (lines []string) {
	for {
		line, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return lines
		case err != nil:
			lines = append(lines, strings.Join(strings.Fields(err.Error())[:3], " "))
		default:
			lines = append(lines, string(line.Type)+line.Plain)
		}
	}
}

func TestRead(t *testing.T) {
	for input, want := range map[string][]string{
		"\uFEFFa\r\n\n# remark\n\uFEFF b ":                  {"a", "b"},
		"\xff\xfea\x00\n\x00":                               {"a"},
		`{"m":{"type":"no"},"x":"\\", "t\u0079pe" : "hit"}`: {"hit"},
		`{"type":7}`:   {""},
		"\n{\"a\":\nb": {"line 2: broken", "b"},
		"caf\xe9\nb":   {"line 1: not", "b"},
		`{"a":[[[1]]]}` + "\n" + `{"type":"q","a":"[[[[\"["}`: {"line 1: JSON", "q"},
		strings.Repeat("x", 3*bufferSize) + "\nb":             {"line 1: over", "b"},
	} {
		r := NewReader(strings.NewReader(input))
		r.MaxDepth, r.MaxLineBytes = 3, 100
		if got := describe(r); !slices.Equal(got, want) {
			t.Errorf("%.60q gives %q, want %q", input, got, want)
		}
	}
}

func TestPassKeepsBytes(t *testing.T) {
	text := ` { "b":1.0, "a":"\u00e9<` + strings.Repeat("x", 3*bufferSize) + "\" } \n"
	var out bytes.Buffer
	w := NewWriter(&out)
	if err := errors.Join(w.Pass(lineOf(t, text)), w.Flush()); err != nil || out.String() != text {
		t.Errorf("got %.60q, %v", out.String(), err)
	}
}

func TestReplaceKeepsFields(t *testing.T) {
	values := rapid.SampledFrom([]string{`1.50`, `null`, `"a\\"`, `"\",}"`, `{"url": ["}", {}]}`, `[ ]`, `"é\ud800"`})
	keys := rapid.SampledFrom([]string{"meta", "url", "stage", "text", "original_base64", "x", `a\":`, "é", ""})
	soak.Check(t, func(t *rapid.T) {
		members := []string{`"type":"page"`}
		earlier := rapid.MapOf(keys, values).Draw(t, "fields")
		for _, key := range slices.Sorted(maps.Keys(earlier)) {
			members = append(members, `"`+key+`" : `+earlier[key])
		}
		line := lineOf(t, "{ "+strings.Join(members, " , ")+" }")
		replaced, err := line.Replace(Skip{Stage: "s", Reason: "<r>"})
		var got, want map[string]json.RawMessage
		if err := errors.Join(err, json.Unmarshal(replaced.Raw, &got), json.Unmarshal(line.Raw, &want)); err != nil {
			t.Fatal(err)
		}
		delete(want, "text")
		delete(want, "original_base64")
		want["type"], want["stage"], want["reason"] = []byte(`"skip"`), []byte(`"s"`), []byte(`"<r>"`)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s became %s", line.Raw, replaced.Raw)
		}
	})
}

func TestReplace(t *testing.T) {
	for earlier, want := range map[string]string{
		`plain "words": 1`:                   `{"type":"run"}`,
		`{}`:                                 `{"type":"run"}`,
		`{"type":"hit","path":1,"text":"t"}`: `{"type":"run","text":"t"}`,
	} {
		if got, err := lineOf(t, earlier).Replace(Run{}, "path"); err != nil || string(got.Raw) != want {
			t.Errorf("%s became %s, %v", earlier, got.Raw, err)
		}
	}
}

func TestDecodePageAgreesWithStandard(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"QUJD", "QQ==", `\/`, `\n`, `\\`, `\"`, `\b\f\r\t`, `\u00e9`, `\ud800`, "語", "}", ","})
	value := rapid.OneOf(rapid.SampledFrom([]string{"null", "7", "[1]"}),
		rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(p []string) string { return `"` + strings.Join(p, "") + `"` }))
	soak.Check(t, func(t *rapid.T) {
		line := lineOf(t, `{"text":`+value.Draw(t, "text")+`,"type":"page","url":"u","original_base64":`+value.Draw(t, "original")+"}")
		var got, want Page
		err, standardErr := line.Decode(&got), json.Unmarshal(line.Raw, &want)
		if (err == nil) != (standardErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("%s gives %+v, %v; want %+v, %v", line.Raw, got, err, want, standardErr)
		}
	})
}

func TestDecodeNamesTheField(t *testing.T) {
	err := lineOf(t, `{"type":"page","status":"ok"}`).Decode(new(Page))
	if want := `line 1: the "status" of a page cannot be a JSON string`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func BenchmarkDecodePage(b *testing.B) {
	text := strings.Repeat("A \"line\" of an ordinary page, neither long nor short.\n", 20000)
	line, err := Encode(Page{Text: text, Original: []byte(text + text)})
	b.SetBytes(int64(len(line.Raw)))
	for b.Loop() {
		if err := errors.Join(err, line.Decode(new(Page))); err != nil {
			b.Fatal(err)
		}
	}
}

// A layout has a bit for each member.
func TestRecordsHaveFewMembers(t *testing.T) {
	for record, l := range layouts() {
		for _, m := range l.members {
			if l.find([]byte(m.name)) == nil {
				t.Errorf("%s: %q cannot be found among %d members", record, m.name, len(l.members))
			}
		}
	}
}
