package viewer

import (
	"cmp"
	"math"
	"slices"
)

// seek goes to the next or the previous match or quote, round the ends, and
// reports whether there is one. In a list it stops once at each item.
func (p *pager) seek(direction int, fromHere bool) bool {
	from := p.seekFrom(direction, fromHere)
	for n := range len(p.items) + 1 {
		i := (from.item + n*direction + len(p.items)) % len(p.items)
		stops := p.layout.Stops(p.items[i].Entry())
		if direction < 0 {
			slices.Reverse(stops)
		}
		for _, offset := range stops {
			if n > 0 || cmp.Compare(offset, from.offset) == direction {
				p.show(place{i, offset})
				return true
			}
		}
	}
	return false
}

func (p *pager) seekFrom(direction int, fromHere bool) place {
	first, last := p.window()
	switch {
	case fromHere && p.selects:
		return place{p.cursor, -1}
	case p.selects:
		return place{p.cursor, direction * math.MaxInt}
	case !fromHere && p.found.item >= first.item && p.found.item <= last.item:
		return p.found
	}
	return place{p.top.item, max(p.top.offset, 0) - 1}
}

// show brings a place into the upper part of the window, unless it is there.
func (p *pager) show(at place) {
	p.found, p.moved, p.hidden = at, true, nil
	s := p.spotOf(at)
	if first, last := p.window(); s.before(first) || !p.step(s, p.height/4).before(last) {
		p.setTop(p.step(s, -p.height/4))
	}
	if p.selects {
		p.cursor = at.item
	}
}

// leap puts the next or the previous item that stands apart at the top.
func (p *pager) leap(direction int) {
	i := p.cursor + direction
	for i > 0 && i < len(p.items)-1 && !p.items[i].Entry().Apart {
		i += direction
	}
	p.cursor = min(max(i, 0), len(p.items)-1)
	p.setTop(spot{p.cursor, 0})
}
