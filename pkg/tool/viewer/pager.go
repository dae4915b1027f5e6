package viewer

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
)

// item is something that a pager shows. It must be comparable, and stay the same
// value for as long as it is the same thing.
type item interface{ Entry() terminal.Entry }

// textPos is a position in an item's text, which no wrapping changes.
type textPos struct{ item, offset int }

// rowPos is a row of an item, as it is wrapped now.
type rowPos struct{ item, row int }

func (s rowPos) before(t rowPos) bool { return cmp.Or(s.item-t.item, s.row-t.row) < 0 }

// pager is a window on items. It lays out only those that it shows or steps over.
type pager struct {
	items  []item
	entry  func(item) terminal.Entry
	layout terminal.Layout
	height int
	// selects says that there is a cursor. Without one, cursor is the top item.
	selects bool

	top    textPos
	cursor int
	// moved says that the user has chosen a place, and pinned that it is the end.
	moved, pinned bool
	// hidden is the item that had the cursor until a filter took it away.
	hidden item
	// found is where the last search stopped.
	found textPos

	rowCache map[int][]terminal.Row
}

func (p *pager) rows(i int) []terminal.Row {
	const mostKept = 1000
	if p.rowCache[i] == nil {
		if p.rowCache == nil || len(p.rowCache) > mostKept {
			p.rowCache = map[int][]terminal.Row{}
		}
		e := p.entry(p.items[i])
		e.Apart = e.Apart && i > 0
		p.rowCache[i] = p.layout.Rows(e)
	}
	return p.rowCache[i]
}

func (p *pager) rowOf(at textPos) rowPos {
	rows := p.rows(at.item)
	return rowPos{at.item, max(sort.Search(len(rows), func(i int) bool { return rows[i].Offset > at.offset })-1, 0)}
}

func (p *pager) lastRow(i int) rowPos { return rowPos{i, len(p.rows(i)) - 1} }

// step returns the spot n rows further, or the first or the last.
func (p *pager) step(s rowPos, n int) rowPos {
	for s.row += n; s.row < 0 && s.item > 0; {
		s.item--
		s.row += len(p.rows(s.item))
	}
	for s.item < len(p.items)-1 && s.row >= len(p.rows(s.item)) {
		s = rowPos{s.item + 1, s.row - len(p.rows(s.item))}
	}
	return rowPos{s.item, min(max(s.row, 0), len(p.rows(s.item))-1)}
}

// window returns the first and the last row that are shown.
func (p *pager) window() (first, last rowPos) {
	first = p.rowOf(p.top)
	return first, p.step(first, p.height-1)
}

// setTop scrolls, but not past the end.
func (p *pager) setTop(s rowPos) {
	s = p.step(p.step(s, p.height-1), 1-p.height)
	if p.top = (textPos{s.item, math.MinInt}); s.row > 0 {
		p.top.offset = p.rows(s.item)[s.row].Offset
	}
	if !p.selects {
		p.cursor = s.item
	}
}

// reveal scrolls as little as it takes to show the cursor's item, or its start.
func (p *pager) reveal() {
	first, last := p.window()
	start := rowPos{p.cursor, 0}
	if end := p.lastRow(p.cursor); last.before(end) {
		first = p.step(end, 1-p.height)
	}
	if start.before(first) {
		first = start
	}
	p.setTop(first)
}

// move goes to the next or the previous item, after all of this one has been seen.
func (p *pager) move(direction int) {
	first, last := p.window()
	unseen := direction > 0 && last.before(p.lastRow(p.cursor)) || direction < 0 && (rowPos{p.cursor, 0}).before(first)
	if unseen || !p.selects {
		p.setTop(p.step(first, direction))
	} else if next := p.cursor + direction; next >= 0 && next < len(p.items) {
		p.cursor = next
		p.reveal()
	}
}

// scroll moves the window, and the cursor with it.
func (p *pager) scroll(rows int) {
	first, _ := p.window()
	p.cursor = p.step(rowPos{p.cursor, 0}, rows).item
	p.setTop(p.step(first, rows))
	first, last := p.window()
	p.cursor = min(max(p.cursor, first.item), last.item)
}

func (p *pager) toStart() { p.cursor, p.top = 0, textPos{0, math.MinInt} }

func (p *pager) toEnd() {
	p.cursor = len(p.items) - 1
	p.setTop(p.lastRow(p.cursor))
}

// rearrange changes the items, the layout or the height. The cursor stays on its
// item, and that on its row of the screen.
func (p *pager) rearrange(change func()) {
	var held item
	above, top := 0, p.top
	if len(p.items) > 0 {
		held = p.items[p.cursor]
		for s := p.rowOf(top); s.item < p.cursor; s = (rowPos{s.item + 1, 0}) {
			above += len(p.rows(s.item)) - s.row
		}
	}
	change()
	p.rowCache = nil
	at := slices.Index(p.items, held)
	if p.hidden == nil && at < 0 && p.moved {
		p.hidden = held
	} else if back := slices.Index(p.items, p.hidden); back >= 0 {
		at, p.hidden, above = back, nil, max(p.height/4, 1)
	}
	switch {
	case len(p.items) > 0 && p.pinned:
		p.toEnd()
	case at < 0 || !p.moved:
		p.toStart()
	case above == 0:
		p.cursor, p.top = at, textPos{at, top.offset}
	default:
		p.cursor = at
		p.setTop(p.step(rowPos{at, 0}, -above))
		p.reveal()
	}
}
