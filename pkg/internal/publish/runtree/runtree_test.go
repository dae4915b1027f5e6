package runtree

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestOrderOfArrival(t *testing.T) {
	records := []string{
		`{"type":"query","q":"tides"}`,
		`{"type":"search","provider":"local","q":"tides","hits":3}`,
		`{"type":"hit","q":"tides","url":"file:a","rank":1,"title":"Tables"}`,
		`{"type":"target","q":"tides","url":"file:a"}`,
		`{"type":"capture","q":"tides","url":"file:a","id":"E-01","outcome":"new"}`,
		`{"type":"skip","q":"tides","url":"file:b","rank":2,"reason":"outranked"}`,
		`{"type":"failure","q":"tides","url":"file:c","rank":3,"reason":"dead"}`,
		`{"type":"claim","file":"r.md","line":1,"text":"One."}`,
		`{"type":"support","file":"r.md","line":1,"text":"One.","outcome":"grounded"}`,
		`{"type":"claim","file":"r.md","line":2,"text":"Two."}`,
		`{"type":"diagnostic","check":"c","rule":"r","severity":"warn"}`,
		`{"type":"end","exit":0}`,
	}
	want := []string{"query", "searched", "captured", "skipped", "failed", "grounded", "claim", "warn", "done"}
	soak.Check(t, func(t *rapid.T) {
		o := New()
		reader := stream.NewReader(strings.NewReader(strings.Join(rapid.Permutation(records).Draw(t, "records"), "\n")))
		var nodes []*Node
		for line, err := reader.Read(); err == nil; line, err = reader.Read() {
			o.Add(line)
			nodes = o.Nodes(func(*Node) bool { return true })
		}
		var got []string
		for _, node := range nodes {
			got = append(got, node.Label())
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if text := nodes[2].Entry().Text.String(); !strings.HasPrefix(text, "#1 E-01 Tables") {
			t.Fatalf("the capture lost its hit: %q", text)
		}
	})
}
