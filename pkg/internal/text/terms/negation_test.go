package terms

import "testing"

func TestIsNegation(t *testing.T) {
	for word, want := range map[string]bool{"not": true, "isn't": true, "nobody": true, "nicht": true, "note": false, "t": false, "": false} {
		if got := IsNegation(word); got != want {
			t.Errorf("%q: got %v, want %v", word, got, want)
		}
	}
}

func TestUnspacedNegation(t *testing.T) {
	for text, want := range map[string]string{"渡轮不开": "不", "无法通行": "无", "通れません": "ません", "渡轮开": "", "not": ""} {
		if got := UnspacedNegation(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
