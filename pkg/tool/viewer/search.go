package viewer

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"
)

// scanStep is how many items are searched between two keys.
const scanStep = 2000

// searchScan is a search for the next or the previous match or quote, round the ends.
// In a list it stops once at each item.
type searchScan struct {
	items            []item // as they were at its start, since a live run moves them
	from             textPos
	direction, tried int
}

func (w *searchScan) next() tea.Msg { return w }

func (m *model) findNext(direction int, fromHere bool) tea.Cmd {
	switch s := m.current(); {
	case s.search == "" && !s.hasQuotes:
		m.notice = "/ starts a search"
	case len(s.items) == 0:
		m.notice = "not found: " + s.search
	default:
		m.scan = s.newScan(direction, fromHere)
		return m.continueScan()
	}
	return nil
}

// continueScan takes a step, and asks for the next as a message so that keys can come between.
func (m *model) continueScan() tea.Cmd {
	s, w := m.current(), m.scan
	switch {
	case s.advance(w, scanStep):
		m.notice, m.scan, s.pinned = "", nil, false
	case w.tried > len(w.items):
		m.notice, m.scan = "not found: "+s.search, nil
	default:
		m.notice = fmt.Sprintf("searching: %d%%; any key stops", w.tried*100/len(w.items))
		return w.next
	}
	return nil
}

func (p *pager) newScan(direction int, fromHere bool) *searchScan {
	return &searchScan{items: p.items, from: p.searchStart(direction, fromHere), direction: direction}
}

// advance tries some more items, and reports whether it went to one.
func (p *pager) advance(w *searchScan, most int) bool {
	for end := min(w.tried+most, len(w.items)+1); w.tried < end; w.tried++ {
		it := w.items[(w.from.item+w.tried*w.direction+len(w.items))%len(w.items)]
		stops := p.layout.Stops(it.Entry())
		if w.direction < 0 {
			slices.Reverse(stops)
		}
		for _, offset := range stops {
			if w.tried == 0 && cmp.Compare(offset, w.from.offset) != w.direction {
				continue
			}
			if i := slices.Index(p.items, it); i >= 0 {
				p.show(textPos{i, offset})
				return true
			}
		}
	}
	return false
}

func (p *pager) searchStart(direction int, fromHere bool) textPos {
	first, last := p.window()
	switch {
	case fromHere && p.selects:
		return textPos{p.cursor, -1}
	case p.selects:
		return textPos{p.cursor, direction * math.MaxInt}
	case !fromHere && p.found.item >= first.item && p.found.item <= last.item:
		return p.found
	}
	return textPos{p.top.item, max(p.top.offset, 0) - 1}
}

// show brings a place into the upper part of the window, unless it is there.
func (p *pager) show(at textPos) {
	p.found, p.moved, p.hidden = at, true, nil
	s := p.rowOf(at)
	if first, last := p.window(); s.before(first) || !p.step(s, p.height/4).before(last) {
		p.setTop(p.step(s, -p.height/4))
	}
	if p.selects {
		p.cursor = at.item
	}
}

// jumpSection puts the next or the previous item that stands apart at the top.
func (p *pager) jumpSection(direction int) {
	i := p.cursor + direction
	for i > 0 && i < len(p.items)-1 && !p.items[i].Entry().Apart {
		i += direction
	}
	p.cursor = min(max(i, 0), len(p.items)-1)
	p.setTop(rowPos{p.cursor, 0})
}
