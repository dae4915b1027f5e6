package lexical

import (
	"slices"
	"strconv"
	"strings"
)

// date is a day, a month of a year, or a day of any year. What is not given is 0.
type date struct{ year, month, day int }

func monthOf(t *word) int {
	if len(t.lower) < 3 || !t.capital {
		return 0
	}
	names := []string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}
	return 1 + slices.IndexFunc(names, func(name string) bool {
		return name == t.lower || name[:3] == t.lower || name == "september" && t.lower == "sept"
	})
}

func (s scanner) monthAt(i int) int {
	if i >= len(s.tokens) {
		return 0
	}
	return s.tokens[i].month
}

func (s scanner) wholeAt(i, least, most int) int {
	if i >= len(s.tokens) || !s.tokens[i].digits || len(s.lower(i)) > 4 {
		return 0
	}
	if n, err := strconv.Atoi(s.lower(i)); err == nil && least <= n && n <= most {
		return n
	}
	return 0
}

// dayAt returns a day such as "3rd" or "third", and its last token.
func (s scanner) dayAt(i int) (day, last int) {
	if day = s.wholeAt(i, 1, 31); day != 0 && s.gap(i) == "" && slices.Contains([]string{"st", "nd", "rd", "th", "er", "º"}, s.lower(i+1)) {
		return day, i + 1
	}
	if spelt := speltValue(s.lower(i)); day == 0 && spelt <= 31 && s.lower(i+1) == "of" && s.lower(i) != "one" {
		day = int(spelt)
	}
	return day, i
}

// joins reports whether a token and the next can be parts of one date.
func (s scanner) joins(i int) bool {
	return i+1 < len(s.tokens) && len(s.gap(i)) <= 3 && strings.Trim(s.gap(i), " ,.-/\u00A0") == ""
}

func (s scanner) dateAt(i int) (quantity, bool) {
	q, foreign := quantity{last: i}, s.tokens[i].vocabulary
	if foreign != nil && foreign.Language.IsUnspaced() {
		return s.unspacedDateAt(i)
	}
	if q.month = s.monthAt(i); q.month != 0 { // March 3, 2021
		if day, last := s.dayAt(i + 1); day != 0 && foreign == nil && s.joins(i) {
			q.day, q.last = day, last
		}
	} else if day, last := s.dayAt(i); day != 0 && s.joins(last) { // the 3rd of March 2021
		if s.lower(last+1) == "of" {
			last++
		}
		q.day, q.month, q.last = day, s.monthAt(last+1), last+1
	}
	if q.month == 0 {
		return s.numericDateAt(i)
	}
	next := q.last + 1
	if s.lower(next) == "of" {
		next++
	}
	if year := s.wholeAt(next, 1000, 2200); year != 0 && s.joins(q.last) {
		q.year, q.last = year, next
	}
	return q, q.day != 0 || q.year != 0
}

func (s scanner) numericDateAt(i int) (quantity, bool) {
	if !s.tokens[i].digits {
		return quantity{}, false
	}
	q, parts := quantity{last: i}, strings.Split(s.lower(i), ".") // 03.04.2021 is one token
	if gap := s.gap(i); (gap == "-" || gap == "/") && s.gap(i+1) == gap || gap == "年" && s.gap(i+1) == "月" {
		q.last, parts = i+2, []string{s.lower(i), s.lower(i + 1), s.lower(i + 2)}
	}
	if len(parts) != 3 {
		return q, false
	}
	var n [3]int
	for k, part := range parts {
		n[k], _ = strconv.Atoi(part) // 0 is no date
	}
	if q.date = (date{n[0], n[1], n[2]}); n[2] >= 1000 {
		q.date, q.swapped = date{n[2], n[1], n[0]}, date{n[2], n[0], n[1]}
		if !q.isValid() {
			q.date = q.swapped
		} else if s.tokens[i].vocabulary != nil { // only English puts the month first
			q.swapped = date{}
		}
	}
	return q, q.isValid()
}

func (d date) isValid() bool {
	return 1000 <= d.year && d.year <= 2200 && 1 <= d.month && d.month <= 12 && 1 <= d.day && d.day <= 31
}

// givesDate reports whether a source's date agrees with a claim's. The source
// may leave the year to its context, which the caller checks.
func (q *quantity) givesDate(claimed *quantity) bool {
	for _, given := range []date{q.date, q.swapped} {
		for _, wanted := range []date{claimed.date, claimed.swapped} {
			if given.month != 0 && given.month == wanted.month && (wanted.day == 0 || given.day == wanted.day) &&
				(wanted.year == 0 || given.year == 0 || given.year == wanted.year) {
				return true
			}
		}
	}
	return false
}

func (q *quantity) gives(claimed *quantity) bool {
	if claimed.isDate() {
		return q.givesDate(claimed)
	}
	return q.givesNumber(claimed)
}

// hasBareMonth reports whether a sentence names a month outside any date.
func (s *Source) hasBareMonth(sentence, month int) bool {
	return slices.ContainsFunc(s.tokensOf(sentence), func(t token) bool { return t.month == month }) &&
		!slices.ContainsFunc(s.quantitiesOf(sentence), func(q quantity) bool { return q.month == month })
}
