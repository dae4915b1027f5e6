package quote

import "testing"

func TestMarkersAreReadOrNamed(t *testing.T) {
	for _, finding := range []string{
		"[quote : a b]", "[quote：a b]", "[ Quote: a b ]", "［quote：a b］", "【quote: a b】", "[quote：a b］", "[**quote**: a b]",
		"[quote\u00a0: a b]", `\[quote: a b\]`,
	} {
		if quotes, _ := Parse("So. " + finding); len(quotes) != 1 || quotes[0].Text != "a b" || Slips(finding) != nil || Readable(finding) != "“a b”" {
			t.Errorf("%q reads as %v, with the slips %q", finding, quotes, Slips(finding))
		}
	}
	for finding, want := range map[string]int{
		"[qoute: a]": 1, "[quot: a]": 1, "[quotes: a]": 1, "[quote a]": 1, `[quote "a"]`: 1, "[quote; a]": 1, "[quote - a]": 1, "[quote]a[/quote]": 1,
		"(quote: a)": 1, "{quote: a}": 1, "So quote: a]": 1, "So. Quote: a": 1, "[quote: ]": 1, "[quote : a": 1, "[ｑｕｏｔｅ：a]": 1, "[quotation: a]": 1,
		"[note: a]": 0, "[quota: 5]": 0, "Their quote: $400": 0, "They quote a price: 4": 0, "[quote](https://a.example)": 0,
		"[quoted in full]": 0, "[quote: he said (quote: a)]": 0, "It is quite [1] so": 0,
	} {
		if got := Slips(finding); len(got) != want {
			t.Errorf("%q has the slips %q, want %d", finding, got, want)
		}
	}
}

func TestAnchors(t *testing.T) {
	for text, want := range map[string]bool{
		"the": false, "12 tonnes": false, "of the ... and": false, "1,200.50 - kg": false, "限重": false, "ますか": false,
		"is 12 tonnes": true, "limit ... 12 tonnes": true, "限重12吨": true, "桥梁限重十二吨": true, "สะพานรับน้ำหนักได้": true,
		"idle_in_transaction_session_timeout_default_value": true,
	} {
		if New(text).Anchors() != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestReverses(t *testing.T) {
	for page, want := range map[string]bool{
		"Keys are not shared.": true, "Keys are not, however, shared.": true, "Keys are, we think, never shared.": true,
		"Keys are, though not old, shared.": false, "Keys are not only kept but shared.": false, "Keys are long (not short) and shared.": false,
	} {
		if got := Prepare(page).Find(New("keys are ... shared")); !got.Found || got.Reverses != want {
			t.Errorf("%q gives %+v", page, got)
		}
	}
}
