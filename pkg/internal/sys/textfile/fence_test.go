package textfile

import (
	"strings"
	"testing"
)

func TestCodeBlocks(t *testing.T) {
	// Each pattern has "c" for a line of code, and "-" for any other.
	for document, want := range map[string]string{
		"a\n```go\nb\n```\nc":         "-ccc-",
		"  ~~~\r\n```\r\n ~~~~ \r\na": "ccc-",
		"````\n```\na\n````\nb":       "cccc-",
		"```\n```go\na\n```\nb":       "cccc-",
		"```inline``` a\nb\n``\nc":    "----",
		"```\nnever closed":           "cc",
	} {
		var blocks CodeBlocks
		var kinds strings.Builder
		for line := range strings.Lines(document) {
			if blocks.InCode(line) {
				kinds.WriteByte('c')
			} else {
				kinds.WriteByte('-')
			}
		}
		if got := kinds.String(); got != want {
			t.Errorf("%q gives %s, want %s", document, got, want)
		}
	}
}

func TestConflictLineSkipsOnlyCode(t *testing.T) {
	for document, want := range map[string]int{
		"```x``` is code\n<<<<<<< ours\n":      2,
		"````\n```\n<<<<<<< ours\n```\n````\n": 0,
	} {
		if got := ConflictLine(strings.Lines(document)); got != want {
			t.Errorf("%q gives line %d, want %d", document, got, want)
		}
	}
}
