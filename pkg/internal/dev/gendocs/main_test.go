package main

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/citekit/citekit/pkg/stream"
)

func TestDocsAreCurrent(t *testing.T) {
	files, err := generate("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		have, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if string(have) != want {
			t.Errorf("run make docs:\n%s", diff.Diff(name, have, "generated", []byte(want)))
		}
	}
}

func TestSchemaJudgesLines(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(stream.Schema), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for line, valid := range map[string]bool{
		`{"type":"hit","url":"https://example.com","rank":1,"mine":true}`:                      true,
		`{"type":"page","url":"file:a.md","text":"a","original_base64":"YQ==","meta":{"a":1}}`: true,
		`{"type":"invented-later"}`:                             true,
		`{"type":"hit","url":"https://example.com","rank":"1"}`: false,
		`{"type":"target"}`:                                     false,
		`{"url":"https://example.com"}`:                         false,
	} {
		var value any
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(value); (err == nil) != valid {
			t.Errorf("%s: got %v, want valid = %v", line, err, valid)
		}
	}
}
