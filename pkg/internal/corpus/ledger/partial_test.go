package ledger

import "testing"

func TestIsMerelyShort(t *testing.T) {
	const notice = `"omitted":"only 6 characters of text were found, under the 1500 of a full page`
	for fields, want := range map[string]bool{
		notice + `"`: true,
		notice + `; the body ends before it is complete"`: false,
		notice + `","merelyShort":false`:                  false,
		`"omitted":"in other words","merelyShort":true`:   true,
		`"op":"scrape"`: false,
	} {
		if got := parseEntry("{"+fields+"}", 1).IsMerelyShort(); got != want {
			t.Errorf("{%s}: got %v", fields, got)
		}
	}
}
