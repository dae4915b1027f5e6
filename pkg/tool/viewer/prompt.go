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

func (m *model) openPrompt(sign string, text *string) {
	m.prompt = &prompt{sign, text, *text}
	m.setPromptText("")
}

func (m *model) setPromptText(text string) {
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
			return m.findNext(1, true)
		}
	case "esc":
		m.setPromptText(m.prompt.before)
		m.prompt = nil
	case "backspace":
		_, size := utf8.DecodeLastRuneInString(text)
		m.setPromptText(text[:len(text)-size])
	case "ctrl+u":
		m.setPromptText("")
	default:
		m.setPromptText(text + key.Text)
	}
	return nil
}
