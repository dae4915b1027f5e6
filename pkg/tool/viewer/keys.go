package viewer

import tea "charm.land/bubbletea/v2"

func (m *model) press(key string) tea.Cmd {
	s := m.current()
	switch key {
	case "q":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case "ctrl+l":
		return tea.ClearScreen
	case "h", "?":
		if !s.isHelp {
			return m.push(helpScreen())
		}
		m.pop()
	case "esc":
		m.escape()
	case "left", "backspace":
		m.pop()
	case "/":
		m.openPrompt("/", &s.search)
	case "%":
		if s.selects {
			m.openPrompt("%", &s.labels)
		}
	case "s":
		m.fold = !m.fold
		m.arrange()
	default:
		if len(s.items) > 0 {
			return m.navigate(key)
		}
	}
	return nil
}

func (m *model) escape() {
	switch s := m.current(); {
	case s.search != "":
		s.search = ""
		m.arrange()
	case s.labels != "":
		s.labels = ""
		s.refresh()
	default:
		m.pop()
	}
}

func (m *model) navigate(key string) tea.Cmd {
	s := m.current()
	s.moved, s.hidden = true, nil
	switch key {
	case "enter", "right":
		return m.openItem(s.open)
	case "r":
		return m.openItem(s.fields)
	case "down", "j":
		s.move(1)
	case "up", "k":
		s.move(-1)
	case "pgdown", "space", "f", "ctrl+f":
		s.scroll(s.height)
	case "pgup", "b", "ctrl+b":
		s.scroll(-s.height)
	case "d", "ctrl+d":
		s.scroll((s.height + 1) / 2)
	case "u", "ctrl+u":
		s.scroll(-(s.height + 1) / 2)
	case "home", "g":
		s.toStart()
	case "end", "G":
		s.toEnd()
	case "]":
		s.jumpSection(1)
	case "[":
		s.jumpSection(-1)
	case "n":
		return m.findNext(1, false)
	case "N":
		return m.findNext(-1, false)
	default:
		return nil
	}
	s.pinned = s.feed != nil && (key == "end" || key == "G")
	return nil
}

func (m *model) openItem(open func(item) *screen) tea.Cmd {
	if open == nil {
		return nil
	}
	s := m.current()
	s.pinned = false
	return m.push(open(s.items[s.cursor]))
}
