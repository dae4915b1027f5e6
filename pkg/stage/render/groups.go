package render

import "slices"

// groups counts items by name, in order of first sight, and keeps the first few.
type groups[T any] []*group[T]

type group[T any] struct {
	name  string
	count int
	items []T
}

func (gs groups[T]) index(name string) int {
	return slices.IndexFunc(gs, func(g *group[T]) bool { return g.name == name })
}

func (gs groups[T]) has(name string) bool { return gs.index(name) >= 0 }

// add returns how many items have had this name.
func (gs *groups[T]) add(name string, item T, keep int) int {
	if !gs.has(name) {
		*gs = append(*gs, &group[T]{name: name})
	}
	g := (*gs)[gs.index(name)]
	if g.count++; len(g.items) < keep {
		g.items = append(g.items, item)
	}
	return g.count
}

func (gs groups[T]) total() int {
	total := 0
	for _, g := range gs {
		total += g.count
	}
	return total
}
