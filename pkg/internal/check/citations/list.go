package citations

import "slices"

// A numberedList is a run of entries with rising numbers.
type numberedList struct {
	entries   []*entry
	numbers   map[string]bool
	bracketed bool // its numbers are written as marks are: "[1]"
	further   bool // its title says that it is further reading
	linked    bool // some entry has a URL
}

// numberedLists groups the entries that have a number.
func numberedLists(entries []*entry) (lists []*numberedList) {
	var list *numberedList
	for _, e := range entries {
		at := slices.IndexFunc(e.labels, onlyNumbers().MatchString)
		if at < 0 {
			continue
		}
		if list == nil || list.numbers[e.labels[at]] || list.further != e.further {
			list = &numberedList{numbers: map[string]bool{}, bracketed: leadingLabel().Match(e.bytes), further: e.further}
			lists = append(lists, list)
		}
		list.entries, list.numbers[e.labels[at]] = append(list.entries, e), true
		list.linked = list.linked || e.urls != nil
	}
	return lists
}

// dropRivalNumbers takes the numbers from each list that the marks do not mean, so that
// it cannot capture those of the real one. Its entries are still found by author.
func dropRivalNumbers(entries []*entry) {
	const reach = 4 // in lists; it keeps the time linear
	lists := numberedLists(entries)
	for i, list := range lists {
		for j := max(i-reach, 0); j < min(i+reach+1, len(lists)); j++ {
			if other := lists[j]; list.sharesNumberWith(other) && (list.further && !other.further || j > i && list.yieldsTo(other)) {
				for _, e := range list.entries {
					e.labels = slices.DeleteFunc(e.labels, onlyNumbers().MatchString)
				}
				break
			}
		}
	}
}

func (l *numberedList) sharesNumberWith(other *numberedList) bool {
	for number := range l.numbers {
		if other.numbers[number] {
			return true
		}
	}
	return false
}

// yieldsTo reports whether a later list is the real one. Where marks stand between the
// two they may be the answers of a conversation, each with its own list, so more is asked.
func (l *numberedList) yieldsTo(later *numberedList) bool {
	if later.further || !later.linked || l.bracketed && !later.bracketed {
		return false
	}
	byForm, byLinks := later.bracketed && !l.bracketed, !l.linked
	if later.entries[0].markedAbove > l.entries[len(l.entries)-1].markedAbove {
		return byForm && (byLinks || l.entries[0].markedAbove == 0)
	}
	return byForm || byLinks
}
