package suggest

import (
	"strings"
	"testing"
)

func TestHint(t *testing.T) {
	few, many := []string{"jobs", "ab"}, strings.Fields("a b c d e f g h i j k l timeout")
	for _, c := range []struct {
		typed string
		names []string
		want  string
	}{
		{"JBOS", few, "did you mean jobs?"},
		{"x", few, "use one of: jobs, ab"},
		{"", few, "use one of: jobs, ab"},
		{"timeout-seconds", many, "the nearest valid one is timeout"},
	} {
		if got := Hint(c.typed, c.names); got != c.want {
			t.Errorf("%q gives %q, want %q", c.typed, got, c.want)
		}
	}
}
