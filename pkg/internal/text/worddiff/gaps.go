package worddiff

import "slices"

// Gap is what each of two texts has between two words that they share. Either
// side may be empty.
type Gap[W any] struct{ A, B []W }

// Gaps matches the longest sequence of words that a and b share, and returns what
// lies before, between and after them: one gap more than there are shared words.
// Two words are the same if their keys are. Texts too long to compare give nil.
//
// Of equally long sequences it takes one that is compact in b, so that a quote's
// first "the" is not matched with one far ahead of the quoted sentence.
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
	for i, j := len(a), slices.Index(lengths[len(a)], lengths[len(a)][len(b)]); i > 0 && j > 0; {
		switch {
		case keysA[i-1] == keysB[j-1]:
			gaps = append(gaps, Gap[W]{a[i:endA], b[j:endB]})
			i, j = i-1, j-1
			endA, endB = i, j
		case lengths[i-1][j] >= lengths[i][j-1]:
			i--
		default:
			j--
		}
	}
	gaps = append(gaps, Gap[W]{a[:endA], b[:endB]})
	slices.Reverse(gaps)
	return gaps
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
