package article

import (
	"strconv"
	"strings"
	"unicode"
)

// Anchors are the fragments that GitHub gives a page's headings.
type Anchors struct {
	repeats map[string]int
	loose   map[string]string
}

// Add notes the next heading.
func (a *Anchors) Add(heading string) {
	if a.repeats == nil {
		a.repeats, a.loose = map[string]int{}, map[string]string{}
	}
	slug := strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' {
			return '-'
		} else if r == '_' || isWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(heading))
	if a.repeats[slug]++; a.repeats[slug] > 1 {
		slug += "-" + strconv.Itoa(a.repeats[slug]-1)
		a.repeats[slug]++
	}
	// A generator's id often leaves out the section's number.
	for _, key := range []string{looseKey(slug), strings.TrimLeft(looseKey(slug), "0123456789")} {
		if key != "" && a.loose[key] == "" {
			a.loose[key] = slug
		}
	}
}

// Find returns the anchor that a fragment means, however it joins its words, or "".
func (a *Anchors) Find(fragment string) string {
	if a.repeats[fragment] > 0 {
		return fragment
	}
	return a.loose[looseKey(fragment)]
}

// looseKey returns the letters and digits of text in lower case.
func looseKey(text string) string {
	return strings.Map(func(r rune) rune {
		if isWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r > 0x2FF && unicode.IsMark(r)
}
