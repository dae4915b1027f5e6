package draft

import "testing"

func TestANegatedSentenceIsNoRepeat(t *testing.T) {
	const rest = " ferry crosses the northern strait between the harbour and the island during winter storms."
	plain := excerpt{sentences: []string{"The" + rest}}
	for opening, want := range map[string]bool{
		"A": true, "No": false, "Neither": false, "Nowhere a": false, "Keine": false, "It isn't so that a": false,
	} {
		other := excerpt{sentences: []string{opening + rest}}
		if other.repeats(plain) != want || plain.repeats(other) != want {
			t.Errorf("opening with %q: want repeats to be %v, both ways", opening, want)
		}
	}
}
