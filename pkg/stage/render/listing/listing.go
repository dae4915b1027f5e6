// Package listing prints the first few items of each kind, and counts the rest.
// Both halves of cite-render shorten their lists with it.
package listing

import (
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/stream"
)

// Groups counts items by name, in order of first sight, and keeps the first few.
type Groups[T any] []*Group[T]

// A Group is the items that share a name. Items holds the first few of Count.
type Group[T any] struct {
	Name  string
	Count int
	Items []T
}

func (gs Groups[T]) index(name string) int {
	return slices.IndexFunc(gs, func(g *Group[T]) bool { return g.Name == name })
}

// Has reports whether any item has had this name.
func (gs Groups[T]) Has(name string) bool { return gs.index(name) >= 0 }

// Add counts an item, keeps it if it is among the first keep of its name, and
// returns how many items have had that name.
func (gs *Groups[T]) Add(name string, item T, keep int) int {
	if !gs.Has(name) {
		*gs = append(*gs, &Group[T]{Name: name})
	}
	g := (*gs)[gs.index(name)]
	if g.Count++; len(g.Items) < keep {
		g.Items = append(g.Items, item)
	}
	return g.Count
}

// Total returns how many items were added.
func (gs Groups[T]) Total() int {
	total := 0
	for _, g := range gs {
		total += g.Count
	}
	return total
}

// How many items of one kind are listed without --all.
const (
	Many = 20
	Few  = 3
)

// A Printer prints groups.
type Printer struct {
	Out *terminal.Printer
	All bool // whether --all was given
}

// Limit returns how many items of one kind to list: usual, or under --all every one.
func (p Printer) Limit(usual int) int {
	if p.All {
		return math.MaxInt
	}
	return usual
}

// More says how many items of a kind were not listed, if any.
func (p Printer) More(unlisted int, kind string) {
	if unlisted > 0 {
		p.Out.Block(terminal.Indent, terminal.Faint.Of("and %d more (%s); --all lists them", unlisted, kind))
	}
}

// Failures prints groups of failures.
func (p Printer) Failures(groups Groups[stream.Failure]) {
	printGroups(p, groups, func(f *stream.Failure) *string { return &f.Remedy }, p.Out.Failure)
}

// Diagnostics prints groups of diagnostics.
func (p Printer) Diagnostics(groups Groups[stream.Diagnostic]) {
	printGroups(p, groups, func(d *stream.Diagnostic) *string { return &d.Remedy }, p.Out.Diagnostic)
}

// printGroups shows each kept item, with a remedy once for each run of items that share it.
func printGroups[T any](p Printer, groups Groups[T], remedy func(*T) *string, show func(T)) {
	for _, g := range groups {
		for i, item := range g.Items {
			if i+1 < len(g.Items) && *remedy(&g.Items[i+1]) == *remedy(&item) {
				*remedy(&item) = ""
			}
			show(item)
		}
		p.More(g.Count-len(g.Items), g.Name)
	}
}
