package worddiff

import "slices"

// Gap is what each of two texts has between two words that they share. Either
// side may be empty.
type Gap[W any] struct{ A, B []W }

// Gaps matches the longest sequence of words that a and b share, and returns what
// lies before, between and after them: one gap more than there are shared words.
// Two words are the same if their keys are. Texts too long to compare give nil.
//
// Of equally long sequences it takes one whose words lie close together, so that
// a "the" is not matched with another one far ahead of the shared phrase.
func Gaps[W any](a, b []W, key func(W) string) []Gap[W] {
	const maxPairs = 1 << 20
	if len(a)*len(b) > maxPairs {
		return nil
	}
	keysA, keysB := keys(a, key), keys(b, key)
	lengths := commonLengths(keysA, keysB)
	var gaps []Gap[W]
	endA, endB := len(a), len(b)
	// Walk back from the earliest end in b, and take each match as late as it comes.
	for i, j := len(a), slices.Index(lengths[len(a)], lengths[len(a)][len(b)]); lengths[i][j] > 0; {
		i, j = previousMatch(keysA[:i], keysB[:j], lengths)
		gaps = append(gaps, Gap[W]{a[i+1 : endA], b[j+1 : endB]})
		endA, endB = i, j
	}
	gaps = append(gaps, Gap[W]{a[:endA], b[:endB]})
	slices.Reverse(gaps)
	return gaps
}

// previousMatch returns the place of the last word of a longest common sequence
// of a and b, which must share a word. Of several it takes the nearest to their ends.
func previousMatch(a, b []string, lengths [][]int32) (int, int) {
	for sum := len(a) + len(b) - 2; ; sum-- {
		for j := min(len(b)-1, sum); j >= 0 && sum-j < len(a); j-- {
			if i := sum - j; a[i] == b[j] && lengths[i+1][j+1] == lengths[len(a)][len(b)] {
				return i, j
			}
		}
	}
}

// TrimEnds shortens B in the first and last gaps to the length of A, if the texts
// share a word. A passage may go on at either end of a quote, which is no difference.
func TrimEnds[W any](gaps []Gap[W]) {
	if len(gaps) > 1 {
		first, last := &gaps[0], &gaps[len(gaps)-1]
		first.B = first.B[max(0, len(first.B)-len(first.A)):]
		last.B = last.B[:min(len(last.B), len(last.A))]
	}
}

func keys[W any](words []W, key func(W) string) []string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = key(w)
	}
	return all
}

// commonLengths returns, at [i][j], how many words a[:i] and b[:j] share in order.
func commonLengths(a, b []string) [][]int32 {
	lengths := make([][]int32, len(a)+1)
	lengths[0] = make([]int32, len(b)+1)
	for i := range a {
		lengths[i+1] = make([]int32, len(b)+1)
		for j := range b {
			if lengths[i+1][j+1] = max(lengths[i][j+1], lengths[i+1][j]); a[i] == b[j] {
				lengths[i+1][j+1] = lengths[i][j] + 1
			}
		}
	}
	return lengths
}
