package minhash

import "slices"

// Distinct returns the position of the first sketch of each document. A copy of
// a copy is the same document.
func Distinct(sketches []*Sketch) []int {
	var firsts []int
	candidates := candidatesAmong(sketches)
	placed, comparedWith := make([]bool, len(sketches)), slices.Repeat([]int{-1}, len(sketches))
	for first := range sketches {
		if placed[first] {
			continue
		}
		firsts, placed[first] = append(firsts, first), true
		for copies := []int{first}; len(copies) > 0; copies = copies[1:] {
			for _, group := range candidates[copies[0]] {
				*group = slices.DeleteFunc(*group, func(other int) bool {
					if !placed[other] && comparedWith[other] != copies[0] && sketches[copies[0]].Matches(sketches[other]) {
						copies, placed[other] = append(copies, other), true
					}
					comparedWith[other] = copies[0]
					return placed[other]
				})
			}
		}
	}
	return firsts
}

// candidatesAmong gives each sketch some groups that hold all its matches, so
// that thousands need not be compared pair by pair.
func candidatesAmong(sketches []*Sketch) [][]*[]int {
	const few = 200
	candidates := make([][]*[]int, len(sketches))
	if len(sketches) <= few {
		all := make([]int, len(sketches))
		for i := range all {
			all[i], candidates[i] = i, []*[]int{&all}
		}
		return candidates
	}
	for k := range slots {
		for _, group := range groupsAt(sketches, k) {
			for _, i := range group {
				candidates[i] = append(candidates[i], &group)
			}
		}
	}
	// A match is in slotsInCommon groups, so it is still in one without the largest.
	for i, groups := range candidates {
		slices.SortFunc(groups, func(a, b *[]int) int { return len(*a) - len(*b) })
		candidates[i] = groups[:max(0, len(groups)-(slotsInCommon-1))]
	}
	return candidates
}

// groupsAt returns the sets of two or more sketches that agree in a slot.
func groupsAt(sketches []*Sketch, slot int) (groups [][]int) {
	keys := make([]uint64, 0, len(sketches))
	for i, sketch := range sketches {
		if sketch != nil {
			keys = append(keys, uint64(sketch.slots[slot])<<32|uint64(i))
		}
	}
	slices.Sort(keys)
	for start, end := 0, 1; start < len(keys); start, end = end, end+1 {
		for end < len(keys) && keys[end]>>32 == keys[start]>>32 {
			end++
		}
		if end-start > 1 {
			group := make([]int, end-start)
			for i, key := range keys[start:end] {
				group[i] = int(uint32(key))
			}
			groups = append(groups, group)
		}
	}
	return groups
}
