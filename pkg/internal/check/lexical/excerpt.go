package lexical

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/passage"
)

const ellipsis = "…"

// Excerpt returns the sentences of a passage that bear on a claim, for people to
// read: whole, as plain text, and with an ellipsis wherever something is left out.
// It is "" if the passage is not from this source.
func (l *Lexicon) Excerpt(text, quoted string, s *Source) string {
	m := markItems(l.readClaim(text, nil), s)
	first, last := m.sentencesOf(quoted)
	if first < 0 {
		return ""
	}
	var parts []string
	previous, named := -1, -1
	for _, i := range m.bearing(first, last) {
		follows := previous >= 0 && previous == i-1
		if !follows && (previous >= 0 || i > 0 && s.sentences[i-1].runsOn) {
			parts = append(parts, ellipsis)
		}
		if heading := s.sentences[i].heading; s.isEntry(i) && !s.isRow(i) && heading != named && heading != previous {
			parts, named = append(parts, s.plain(heading)+":"), heading
		}
		parts, previous = append(parts, s.plain(i)), i
	}
	if s.sentences[previous].runsOn {
		parts = append(parts, ellipsis)
	}
	return strings.Join(parts, " ")
}

// sentencesOf returns the sentences that a passage spans, or -1 and -1. A manual
// repeats "The default is off", so the copy in an entry that the claim names wins.
func (m *match) sentencesOf(quoted string) (first, last int) {
	s := m.source
	first, last = -1, -1
	for start, end := s.placeOf(quoted, 0); start >= 0; start, end = s.placeOf(quoted, end) {
		i := slices.IndexFunc(s.sentences[:s.body], func(at sentence) bool { return at.end > start && at.start < end })
		if i < 0 || first >= 0 && m.isOtherEntry(i) {
			continue
		}
		for first, last = i, i; last+1 < s.body && s.sentences[last+1].start < end; {
			last++
		}
		if !m.isOtherEntry(i) {
			break
		}
	}
	return first, last
}

// placeOf returns the offsets of the next copy of a passage, whose white space may
// differ, or -1 and -1.
func (s *Source) placeOf(quoted string, from int) (start, end int) {
	words := strings.Fields(quoted)
	for ; len(words) > 0; from = start + 1 {
		at := strings.Index(s.text[from:], words[0])
		if at < 0 {
			break
		}
		start = from + at
		rest, found := s.text[start:], true
		for i := 0; found && i < len(words); i++ {
			rest, found = strings.CutPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), words[i])
		}
		if found {
			return start, len(s.text) - len(rest)
		}
	}
	return -1, -1
}

// bearing returns, in order, the sentence from first to last that says most of the
// claim, and those that add much to it.
func (m *match) bearing(first, last int) []int {
	const most, leastGain = 3, 0.1
	chosen := []int{m.top(first, last)}
	for held := m.withHeading(chosen[0]); len(chosen) < most; {
		next, highest := -1, leastGain
		for i := first; i <= last; i++ {
			if gain := m.coverage(m.holds[i] &^ held); gain > highest && m.isOtherEntry(i) == m.isOtherEntry(chosen[0]) {
				next, highest = i, gain
			}
		}
		if next < 0 {
			break
		}
		chosen, held = append(chosen, next), held|m.holds[next]
	}
	// The other half of a long sentence, or the sentence that "It" points back to.
	switch top := chosen[0]; {
	case m.source.sentences[top].runsOn && top+1 < m.source.body:
		chosen = append(chosen, top+1)
	case top > 0 && m.source.sentences[top-1].runsOn:
		chosen = append(chosen, top-1)
	case m.source.antecedent(top) >= first && len(chosen) == 1:
		chosen = append(chosen, m.source.antecedent(top))
	}
	slices.Sort(chosen)
	return slices.Compact(chosen)
}

// leftMarks are those that [passage.Plain] keeps: footnotes, a heading's anchor, and
// emphasis by underscores.
var leftMarks = regexp.MustCompile(`^\[\d{1,3}\] |\[\^\w+\]|\s[#¶]$|(^|[\s(])_([^_\s][^_]*)_\b`)

func plainLine(markdown string) string {
	return strings.TrimSpace(leftMarks.ReplaceAllString(passage.Plain(markdown), "$1$2"))
}

// plain returns a sentence without Markdown. A row's cells get their column's names.
func (s *Source) plain(i int) string {
	at := s.sentences[i]
	if !s.isRow(i) {
		return plainLine(s.text[at.start:at.end])
	}
	cells := s.cellsOf(i)
	if at.heading >= 0 && s.isRow(at.heading) {
		names := s.cellsOf(at.heading)
		for k := 0; k < len(cells) && len(names) == len(cells); k++ {
			if names[k] != "" && cells[k] != "" {
				cells[k] = names[k] + ": " + cells[k]
			}
		}
	}
	return strings.Join(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), "; ") + "."
}

func (s *Source) cellsOf(row int) []string {
	const escaped = "\x00"
	text := strings.ReplaceAll(s.text[s.sentences[row].start:s.sentences[row].end], `\|`, escaped)
	cells := strings.Split(strings.TrimSuffix(text[1:], "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.TrimSuffix(plainLine(strings.ReplaceAll(cell, escaped, "|")), ".")
	}
	return cells
}
