package claims

import (
	"slices"
	"testing"
)

func TestFragmentQuotes(t *testing.T) {
	for fragment, want := range map[string][]string{
		"":                                     nil,
		"#text=not%20a%20directive":            nil,
		"#:~:text=dry%20months":                {"dry months"},
		"#part:~:text=Nine%20of,in%20use":      {"Nine of … in use"},
		"#:~:text=,green%20oak":                {"green oak"},
		"#:~:text=remains-,the%20last,-to":     {"the last"},
		"#:~:text=one&other=x&text=a%2C%20b+c": {"one", "a, b+c"},
		"#:~:text=100%":                        {"100%"},
	} {
		if got := fragmentQuotes("https://example.com/" + fragment); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", fragment, got, want)
		}
	}
}
