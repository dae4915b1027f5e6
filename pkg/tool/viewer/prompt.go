package viewer

import (
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
)

// prompt is a search or a filter that is being typed. It takes effect with each key.
type prompt struct {
	sign   string
	text   *string
	before string
}

func (m *model) ask(sign string, text *string) {
	m.prompt = &prompt{sign, text, *text}
	m.retype("")
}

func (m *model) retype(text string) {
	if *m.prompt.text = text; m.prompt.sign == "%" {
		m.current().refresh()
	} else {
		m.arrange()
	}
}

func (m *model) edit(key tea.KeyPressMsg) tea.Cmd {
	switch text := *m.prompt.text; key.String() {
	case "enter":
		searches := m.prompt.sign == "/" && text != ""
		if m.prompt = nil; searches {
			return m.seek(1, true)
		}
	case "esc":
		m.retype(m.prompt.before)
		m.prompt = nil
	case "backspace":
		_, size := utf8.DecodeLastRuneInString(text)
		m.retype(text[:len(text)-size])
	case "ctrl+u":
		m.retype("")
	default:
		m.retype(text + key.Text)
	}
	return nil
}
