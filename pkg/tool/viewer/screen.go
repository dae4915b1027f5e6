package viewer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/publish/runtree"
)

// screen is one level: the saved runs, a run, or a text.
type screen struct {
	pager
	title string
	// list returns the items that a filter keeps.
	list func(filter) []item
	// open and fields return the level below an item. They are nil where there is none.
	open, fields func(item) *screen

	// A run has a tree, which its feed fills until that is nil.
	run  *runtree.Tree
	feed *feed

	// warns says that the text opens with a problem, which must be seen before any quote.
	warns             bool
	isHelp, hasQuotes bool
	search, labels    string
}

// filter is the starts of the labels to keep. An empty one keeps all.
type filter []string

func parseFilter(typed string) filter {
	return strings.Fields(strings.ToLower(strings.ReplaceAll(typed, ",", " ")))
}

func (f filter) keeps(names func() []string) bool {
	return len(f) == 0 || slices.ContainsFunc(names(), func(name string) bool {
		return slices.ContainsFunc(f, func(start string) bool { return strings.HasPrefix(strings.ToLower(name), start) })
	})
}

func (s *screen) refresh() {
	s.rearrange(func() { s.items = s.list(parseFilter(s.labels)) })
}

func (s *screen) take(b batch) {
	s.rearrange(func() {
		for _, a := range b.lines {
			a.addTo(s.run)
		}
		s.run.SetTorn(b.torn && !b.last)
		s.items = s.list(parseFilter(s.labels))
	})
	if b.last {
		s.feed = nil
	}
}

func liveScreen(lib *store, title string, live *feed) *screen {
	return runScreen(lib, title, runtree.New(), live)
}

func runScreen(lib *store, title string, run *runtree.Tree, live *feed) *screen {
	s := &screen{title: title, run: run, feed: live}
	s.selects = true
	s.list = func(f filter) []item {
		nodes := run.Nodes(func(n *runtree.Node) bool { return f.keeps(n.Names) })
		items := make([]item, len(nodes))
		for i, node := range nodes {
			items[i] = node
		}
		return items
	}
	s.entry = func(it item) terminal.Entry {
		e := it.Entry()
		if problem := lib.captureProblem(it.(*runtree.Node)); problem != "" {
			e.Text, e.Whole = e.Text.Line(terminal.Red, "["+problem+"]"), true
		}
		return e
	}
	s.fields = func(it item) *screen {
		node := it.(*runtree.Node)
		return textScreen(cmp.Or(string(node.Line.Type), node.Label()), node.Fields())
	}
	s.open = func(it item) *screen {
		if doc := lib.documentOf(it.(*runtree.Node), run); doc != nil {
			return doc.screen()
		}
		return s.fields(it)
	}
	return s
}

// staticItem is an item that never changes.
type staticItem terminal.Entry

func (f *staticItem) Entry() terminal.Entry { return terminal.Entry(*f) }

func textScreen(title string, entries []terminal.Entry) *screen {
	items := make([]item, len(entries))
	for i := range entries {
		items[i] = (*staticItem)(&entries[i])
	}
	return &screen{title: title, pager: pager{entry: item.Entry}, list: func(filter) []item { return items }}
}

func labelled(style terminal.Style, label, text string) terminal.Entry {
	return terminal.Entry{Label: terminal.Span{Style: style, Text: label}, Text: terminal.Styled(terminal.Plain, text), Whole: true}
}

func helpScreen() *screen {
	var entries []terminal.Entry
	for _, key := range [][2]string{
		{"↑ ↓ j k", "move"},
		{"Space b", "a page down or up; also PgDn and PgUp"},
		{"d u", "half a page"},
		{"g G", "the start, or the end, which then follows a live run"},
		{"[ ]", "the previous or the next query or section"},
		{"Enter", "open a run, or a capture at its quote"},
		{"r", "every field of the record"},
		{"Esc", "clear the search or the filter, or go one level up"},
		{"/", "search, whatever the case"},
		{"n N", "the next or the previous match, or else quote"},
		{"%", "filter by label or reason, such as: failed outranked"},
		{"s", "fold or unfold bodies over five lines, but no failure"},
		{"Ctrl+L", "draw the screen again"},
		{"h ?", "these keys"},
		{"q Ctrl+C", "quit"},
	} {
		entries = append(entries, labelled(terminal.Bold, key[0], key[1]))
	}
	s := textScreen("keys", entries)
	s.isHelp = true
	return s
}
