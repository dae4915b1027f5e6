package worddiff

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

func TestClaim(t *testing.T) {
	for _, c := range []struct {
		claim, passage string
		objection      Objection
		want           string
	}{
		{"It has 4,200 seats.", "Seats: 4,100, in 3 tiers.", Objection{Missing: []string{"4,200"}, Instead: []string{"4,100"}}, "It has [4,200] seats. | Seats: [4,100], in 3 tiers."},
		{"Of 118, 18 left.", "Some left.", Objection{Missing: []string{"18"}}, "Of 118, [18] left. | [Some] left."},
		{"It was built by Ann Hale in May.", "It was built by Tom Reed in May.", Objection{Missing: []string{"Ann Hale"}}, "It was built by [Ann Hale] in May. | It was built by [Tom Reed] in May."},
		{`He said "a very fine day out".`, "It was a very dull day out.", Objection{Missing: []string{"a very fine day out"}}, `He said "a very [fine] day out". | It was a very [dull] day out.`},
		{`The firm is "the backbone of the town".`, "It is now the heart of the town.", Objection{Missing: []string{"the backbone of the town"}}, `The firm is "the [backbone] of the town". | It is now the [heart] of the town.`},
		{`The firm calls it "the backbone of our town".`, "We are the heart of our town.", Objection{Missing: []string{"the backbone of our town"}}, `The firm calls it "the [backbone] of our town". | We are the [heart] of our town.`},
		{"It is open.", "It isn’t open.", Objection{Negated: true}, "It is open. | It [isn’t] open."},
		{"Somebody crossed.", "Nobody crossed.", Objection{Negated: true}, "Somebody crossed. | [Nobody] crossed."},
		{"定员为18人", "定员为12人", Objection{Missing: []string{"18"}}, "定员为[18]人 | 定员为[12]人"},
		{"In other words.", "Put differently.", Objection{}, "In other words. | Put differently."},
	} {
		claim, passage := Claim(c.claim, c.passage, c.objection)
		if got := claim.Between("[", "]") + " | " + passage.Between("[", "]"); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestEdit(t *testing.T) {
	quote, passage := Edit("carries 18 cars daily", "The ferry carries 12 small cars weekly, they say.")
	const want = "carries [18] cars [daily] | The ferry carries [12 small] cars [weekly], they say."
	if got := quote.Between("[", "]") + " | " + passage.Between("[", "]"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEditIgnoresAnEarlierUseOfTheFirstWord(t *testing.T) {
	_, passage := Edit("the limit is 18 tonnes", "The sign says the limit is 12 tonnes.")
	if got, want := passage.Between("[", "]"), "The sign says the limit is [12] tonnes."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPiecesJoin(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[ab12 .,'n東é]{0,30}`), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	soak.Check(t, func(t *rapid.T) {
		a, b := text.Draw(t, "a"), text.Draw(t, "b")
		before, after := Edit(a, b)
		claim, passage := Claim(a, b, Objection{Missing: []string{text.Draw(t, "missing")}, Instead: []string{b}, Negated: true})
		if before.String() != a || after.String() != b || claim.String() != a || passage.String() != b {
			t.Fatalf("got %v, %v, %v and %v", before, after, claim, passage)
		}
	})
}

func TestSwaps(t *testing.T) {
	for passage, want := range map[string]string{
		"The alarm is on by default.":                              "The alarm is [off] by default.",
		"The alarm (boolean): The default is on.":                  "The alarm is off by default.",
		"The horn, bell and siren of a ship all sound by default.": "The alarm is off by default.",
	} {
		if claim, _ := Swaps("The alarm is off by default.", passage); claim.Between("[", "]") != want {
			t.Errorf("%s: got %s", passage, claim.Between("[", "]"))
		}
	}
}
