package terms

import "testing"

func FuzzIn(f *testing.F) {
	f.Add("advisory Locks 15 café", "LOCKING in v15, 15: Advisory-locks")
	f.Add("Cafe 東京 keys", "au café, 東京都 \u212Aeys")
	f.Fuzz(func(t *testing.T, query, text string) {
		set := Distinctive(query)
		// A separator that is not ASCII sends a text the slow way.
		found := set.In(text + " —")
		if got := set.In(text); got != found {
			t.Errorf("found %b, and the slow way %b", got, found)
		}
		if !set.AtLeast(found.Count(), "", text) || set.AtLeast(found.Count()+1, text, text) {
			t.Errorf("AtLeast disagrees with %b", found)
		}
	})
}
