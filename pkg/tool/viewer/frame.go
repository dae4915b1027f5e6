package viewer

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
)

// hasBars reports whether there is room for a header and a footer.
func (m *model) hasBars() bool { return m.height >= 3 }

func (m *model) bodyHeight() int {
	if m.hasBars() {
		return m.height - 2
	}
	return m.height
}

// gutterWidth is the room for the mark of the selection or of a quote.
func (m *model) gutterWidth() int {
	const gutter, narrowest = 2, 8
	if m.width < narrowest {
		return 0
	}
	return gutter
}

// View draws the current screen.
func (m *model) View() tea.View {
	rows := m.body()
	if m.hasBars() {
		rows = slices.Concat([]terminal.Text{m.header()}, rows, []terminal.Text{m.footer()})
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = row.Paint(m.colour)
	}
	v := tea.NewView(strings.Join(lines, "\n"))
	v.AltScreen = true
	return v
}

func (m *model) body() []terminal.Text {
	s := m.current()
	rows := make([]terminal.Text, s.height)
	if len(s.items) == 0 {
		rows[0] = terminal.Styled(terminal.Faint, "  nothing has that label").Fit(m.width)
		return rows
	}
	at, last := s.window()
	for i := range rows {
		rows[i] = m.decorate(s.rows(at.item)[at.row], s.selects && at.item == s.cursor)
		if at == last {
			break
		}
		at = s.step(at, 1)
	}
	return rows
}

// decorate marks the selection and quotes by shape too, so that they need no colour.
func (m *model) decorate(row terminal.Row, selected bool) terminal.Text {
	if row.Offset == terminal.GapOffset {
		return nil
	}
	margin, gutter := slices.Clone(row.Margin), "  "
	if selected || slices.ContainsFunc(row.Text, func(span terminal.Span) bool { return span.Style == terminal.Quoted }) {
		gutter = "▌ "
	}
	if selected && strings.TrimSpace(margin.String()) != "" {
		margin[0].Style = terminal.Selected
	}
	if m.gutterWidth() == 0 {
		gutter = ""
	}
	return slices.Concat(terminal.Styled(terminal.Plain, gutter), margin, row.Text)
}

func (m *model) header() terminal.Text {
	s := m.current()
	var state []string
	if s.feed != nil && !s.run.Ended() {
		state = append(state, "live")
	}
	if s.selects {
		state = append(state, fmt.Sprintf("%d/%d", min(s.cursor+1, len(s.items)), len(s.items)))
	} else {
		_, last := s.window()
		state = append(state, fmt.Sprintf("%d%%", (last.item+1)*100/len(s.items)))
	}
	right := terminal.Styled(terminal.Plain, " "+strings.Join(state, " · ")+" ").Fit(m.width)
	room := m.width - terminal.Width(right.String())
	left := terminal.Styled(terminal.Plain, " "+s.title).Fit(room).String()
	return terminal.Styled(terminal.Selected, left+strings.Repeat(" ", max(room-terminal.Width(left), 0))+right.String())
}

func (m *model) footer() terminal.Text {
	s := m.current()
	if m.prompt != nil {
		typed := []rune(*m.prompt.text)
		for typed = typed[max(len(typed)-m.width, 0):]; len(typed) > 0 && terminal.Width(string(typed)) > m.width-2; {
			typed = typed[1:]
		}
		return terminal.Styled(terminal.Bold, m.prompt.sign).Add(terminal.Plain, string(typed)).Add(terminal.Selected, " ").Fit(m.width)
	}
	if m.notice != "" {
		return terminal.Styled(terminal.Bold, " "+m.notice).Fit(m.width)
	}
	var text terminal.Text
	if s.labels != "" {
		text = text.Add(terminal.Bold, " %"+s.labels+" ")
	}
	if s.search != "" {
		text = text.Add(terminal.Bold, " /"+s.search+" ")
	}
	for _, hint := range m.hints() {
		key, effect, _ := strings.Cut(hint, " ")
		if terminal.Width(text.String()+" "+hint) <= m.width {
			text = text.Add(terminal.Plain, " "+key).Add(terminal.Faint, " "+effect+" ")
		}
	}
	if len(text) > 0 {
		text[len(text)-1].Text = strings.TrimRight(text[len(text)-1].Text, " ")
	}
	return text.Fit(m.width)
}

// hints returns the keys that are of use here, the most needed first.
func (m *model) hints() []string {
	s := m.current()
	hints := []string{"h keys", "q quit"}
	if s.open != nil {
		hints = append(hints, "Enter open")
	}
	if s.search != "" || s.labels != "" {
		hints = append(hints, "Esc clear")
	} else if len(m.screens) > 1 {
		hints = append(hints, "Esc back")
	}
	if s.search != "" || s.hasQuotes {
		hints = append(hints, "n next")
	}
	hints = append(hints, "/ search")
	if s.selects && m.fold {
		hints = append(hints, "% filter", "s unfold")
	} else if s.selects {
		hints = append(hints, "% filter", "s fold")
	}
	return hints
}
