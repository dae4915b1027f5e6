package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"
)

func addLines(f *testing.F) {
	for _, line := range []string{
		`{"type":"hit","url":"https://example.com/é","title":"A \"b\"\n\u00e9\ud800","rank":3,"providers":["a","b\\"],"meta":{"a":[1,"}"]}}`,
		`{ "type" : "page", "text" : "\/\b\u2028", "original_base64":"QU\/D", "status":2e2, "fetched_at":"2020-01-02T03:04:05Z" }`,
		`{"type":"page","original_base64":"QUJD","witness":{"witnessed":true},"URL":"u","ſtatus":1,"t\u0065xt":null}`,
		`{"type":"support","urls":[],"score":0.5,"fails":true,"faults":[{"reason":"<"}],"missing":["a" ,null],"line":-0}`,
		`{"type":"run","budget":0,"at":"0001-01-01T00:00:00Z","cells":{},"urls":["a",1],"rank":99999999999999999999}`,
		`{"type":"x","a":"\x"}`, `{"a":"\u12g4"}`, `{"a":1,}`, `{"a":}`, `{"a":"b"}}`, `{"a":[[[1]]]}`, "{\"a\":\"12345678\t\"}",
		"\uFEFFa\r\n\n# b\n{\"a\":\n\xff", "\xff\xfea\x00\n\x00",
	} {
		f.Add(line)
	}
}

// FuzzRead holds the reader to the standard library's idea of JSON, and to one
// result however its input is cut up.
func FuzzRead(f *testing.F) {
	addLines(f)
	f.Fuzz(func(t *testing.T, input string) {
		whole := describe(NewReader(strings.NewReader(input)))
		if dripped := describe(NewReader(iotest.OneByteReader(strings.NewReader(input)))); !reflect.DeepEqual(whole, dripped) {
			t.Errorf("read whole it is %q, and byte by byte %q", whole, dripped)
		}
		if !strings.HasPrefix(input, "{") || strings.Contains(input, "\n") || strings.Count(input, "[")+strings.Count(input, "{") > DefaultMaxDepth {
			return
		}
		line, err := NewReader(strings.NewReader(input)).Read()
		if valid := json.Valid([]byte(input)) && utf8.ValidString(input); valid != (err == nil) {
			t.Fatalf("valid is %v, but the error is %v", valid, err)
		}
		if err == nil && string(line.Raw) != strings.TrimSuffix(input, "\r") {
			t.Errorf("the line became %q", line.Raw)
		}
	})
}

// FuzzDecode takes a line as each type of record, and writes that in its place.
func FuzzDecode(f *testing.F) {
	addLines(f)
	f.Fuzz(func(t *testing.T, input string) {
		line, err := NewReader(strings.NewReader(input)).Read()
		if err != nil || line.Plain != "" {
			return
		}
		for _, zero := range Records() {
			got, want := reflect.New(reflect.TypeOf(zero)).Interface().(Record), reflect.New(reflect.TypeOf(zero)).Interface()
			err, standardErr := line.Decode(got), json.Unmarshal(line.Raw, want)
			if (err == nil) != (standardErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, %v; want %+v, %v", got, err, want, standardErr)
			}
			wantStandardEncoding(t, got)
			wantFieldsKept(t, line, got)
		}
	})
}

func FuzzEncode(f *testing.F) {
	f.Add("plain words, \"quoted\" \\ / <é>\u2028\u2029\uFFFD\xff\x00\x1f\x7f\b\f\n\r\t😀", -1)
	f.Add("", 0)
	f.Fuzz(func(t *testing.T, text string, n int) {
		at := time.Time{}.Add(time.Duration(n)).In(time.FixedZone("", 3600))
		wantStandardEncoding(t, Page{Response: Response{URL: text, Status: n, FetchedAt: at}, Text: text, Original: []byte(text)})
		wantStandardEncoding(t, Claim{Text: text, URLs: strings.Fields(text)})
	})
}

func wantStandardEncoding(t *testing.T, record Record) {
	t.Helper()
	got, err := Encode(record)
	want, standardErr := appendJSON(nil, record)
	if (err == nil) != (standardErr == nil) {
		t.Fatalf("the error is %v, want %v", err, standardErr)
	}
	members := bytes.TrimPrefix(got.Raw, []byte(`{"type":"`+record.RecordType()+`"`))
	if err == nil && !bytes.Equal(bytes.TrimPrefix(members, []byte(",")), want[1:]) {
		t.Fatalf("got %s, want %s", got.Raw, want)
	}
}

func wantFieldsKept(t *testing.T, line Line, result Record) {
	t.Helper()
	alone, err := Encode(result)
	if err != nil {
		return
	}
	var out bytes.Buffer
	var got, want map[string]json.RawMessage
	w := NewWriter(&out)
	if err := errors.Join(w.Replace(line, result), w.Flush(), json.Unmarshal(out.Bytes(), &got), json.Unmarshal(line.Raw, &want)); err != nil {
		t.Fatal(err)
	}
	if line.Type == TypePage && result.RecordType() != TypePage {
		delete(want, "text")
		delete(want, "original_base64")
	}
	if err := json.Unmarshal(alone.Raw, &want); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%s in place of the line is %s, %v", alone.Raw, &out, err)
	}
}

type foreignRecord struct {
	URL string `json:"url"`
}

func (foreignRecord) RecordType() Type { return "mine" }

func TestRecordOfAnotherPackage(t *testing.T) {
	line, record := lineOf(t, `{"type":"hit","url":"a","rank":1}`), foreignRecord{}
	err := line.Decode(&record)
	record.URL += "<"
	if got, replaceErr := line.Replace(record); string(got.Raw) != `{"type":"mine","url":"a<","rank":1}` {
		t.Errorf("got %s, %v, %v", got.Raw, err, replaceErr)
	}
}

func BenchmarkReadPages(b *testing.B) {
	text := strings.Repeat("A \"line\" of an ordinary page, neither long nor short.\n", 1000)
	line, _ := Encode(Page{Text: text, Original: []byte(text + text)})
	input := strings.Repeat(string(line.Raw)+"\n", 20)
	b.SetBytes(int64(len(input)))
	for b.Loop() {
		for r, err := NewReader(strings.NewReader(input)), error(nil); !errors.Is(err, io.EOF); {
			_, err = r.Read()
		}
	}
}
