package viewer

import (
	tea "charm.land/bubbletea/v2"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
)

// model is a stack of screens, of which the last is shown.
type model struct {
	screens       []*screen
	width, height int
	colour, fold  bool

	prompt *prompt
	scan   *searchScan // the search that is under way, until the next key
	// notice stands in the footer until the next key.
	notice      string
	interrupted bool
}

func newModel(first *screen, colour bool) *model {
	m := &model{colour: colour, width: 80, height: 24}
	m.push(first)
	return m
}

func (m *model) current() *screen { return m.screens[len(m.screens)-1] }

// Init starts to follow the first screen's stream.
func (m *model) Init() tea.Cmd { return m.current().await() }

func (s *screen) await() tea.Cmd {
	if s.feed == nil {
		return nil
	}
	return s.feed.next
}

// Update takes a key, a new size or a batch of records.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = max(msg.Width, 1), max(msg.Height, 1)
		m.arrange()
	case batch:
		return m, m.take(msg)
	case *searchScan:
		if msg == m.scan {
			return m, m.continueScan()
		}
	case tea.PasteMsg:
		if m.prompt != nil {
			m.setPromptText(*m.prompt.text + msg.Content)
		}
	case tea.KeyPressMsg:
		m.notice, m.scan = "", nil
		if msg.String() == "ctrl+c" {
			m.interrupted = true
			return m, tea.Quit
		} else if m.prompt == nil {
			return m, m.press(msg.String())
		}
		return m, m.edit(msg)
	}
	return m, nil
}

func (m *model) take(b batch) tea.Cmd {
	for _, s := range m.screens {
		if s.feed == b.from {
			if s.take(b); b.last {
				return tea.ClearScreen // the stages may have written warnings over it
			}
			return s.await()
		}
	}
	return nil
}

// arrange fits the current screen to the terminal, the folding and its search.
func (m *model) arrange() {
	s := m.current()
	s.rearrange(func() {
		s.height = m.bodyHeight()
		s.layout = terminal.Layout{Width: m.width - m.gutterWidth(), Fold: m.fold && s.selects, Search: s.search}
	})
}

func (m *model) push(s *screen) tea.Cmd {
	if s == nil {
		return nil
	}
	m.screens = append(m.screens, s)
	m.arrange()
	if s.refresh(); s.hasQuotes && !s.warns {
		s.advance(s.newScan(1, true), len(s.items))
	}
	return s.await()
}

func (m *model) pop() {
	if len(m.screens) == 1 {
		m.notice = "this is the top level; q quits"
		return
	}
	if live := m.current().feed; live != nil {
		live.stop()
	}
	m.screens = m.screens[:len(m.screens)-1]
	m.arrange()
	m.current().refresh()
}
