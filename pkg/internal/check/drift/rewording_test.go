package drift

import "testing"

func TestDescribeRewording(t *testing.T) {
	for _, c := range []struct{ quote, passage, want string }{
		{"the limit is 18 tonnes", "On Tanner Bridge the limit is 12 tonnes, as before.", "18 became 12"},
		{"18 tonnes is the limit", "The sign says 12 tonnes is the limit.", "18 became 12"},
		{"The limit in tonnes is 18", "The limit in tonnes is 12 from May.", "18 became 12"},
		{"buses may use the bridge", "Buses may not use the bridge.", `"not" was added`},
		{"buses may not use the bridge", "Buses may use the bridge.", `"not" was removed`},
		{"it opens at six in the morning", "It opens at half past five in the evening.", `"six" became "half past five"; morning became evening`},
		{"the limit is 18 tonnes", "Parking in the square is free.", ""},
		{"the limit", "", ""},
	} {
		if got, alike := describeRewording(c.quote, c.passage); got != c.want || alike != (c.want != "") {
			t.Errorf("%q in %q: got %q, %v; want %q", c.quote, c.passage, got, alike, c.want)
		}
	}
}
