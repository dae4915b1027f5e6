package entailment

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// size is the most that a premise may hold.
type size struct{ statements, words int }

var (
	narrow = size{statements: 3, words: 70}
	wide   = size{statements: 20, words: 180}
)

// premise is the part of a source that the model reads beside a claim.
type premise struct {
	text string
	// statements are the indexes of its sentences, the closest to the claim first.
	statements []int
}

// ranking is a source's statements, weighed for one claim.
type ranking struct {
	lexical.Overlap
	title string
	worth []float64
	// others are about another setting, whose default would contradict a true claim.
	others []bool
}

// rank weighs each statement by how much of the claim it has. What its heading
// and its neighbours add counts for less.
func rank(overlap lexical.Overlap, title string) ranking {
	const headingShare, neighbourShare, fragmentShare = 0.5, 0.3, 0.8
	r := ranking{overlap, title, make([]float64, overlap.Len()), overlap.OtherEntries()}
	for i := range r.worth {
		own, above, around := r.Shared(i), r.above(i), r.Shared(max(0, i-1))|r.Shared(min(r.Len()-1, i+1))
		if own|above|around == 0 {
			continue
		}
		share := headingShare
		if r.IsEntry(i) {
			share = 1
		}
		r.worth[i] = r.Coverage(own) + share*r.Coverage(above&^own) + neighbourShare*r.Coverage(around&^own&^above)
		if !r.IsProse(i) && !r.IsEntry(i) {
			r.worth[i] *= fragmentShare
		}
	}
	return r
}

func (r ranking) above(i int) lexical.Shared {
	if heading := r.Heading(i); heading >= 0 {
		return r.Shared(heading)
	}
	return 0
}

// premise takes the closest statement, and then those that add most to it for
// their length. A wide premise goes on to their neighbours.
func (r ranking) premise(most size) premise {
	var chosen []int
	var found lexical.Shared
	left, taken := most.words, map[string]bool{}
	take := func(i int) {
		if text := r.Text(i); !taken[text] {
			taken[text], left, found = true, left-r.Words(i), found|r.Shared(i)
		}
	}
	for passed := slices.Clone(r.others); len(chosen) < most.statements; {
		next, highest := -1, 0.0
		for i := range r.worth {
			if passed[i] || len(chosen) > 0 && r.Words(i) > left {
				continue
			}
			if gain := r.gain(i, chosen, found); gain > highest && (r.worth[i] > 0 || most == wide) {
				next, highest = i, gain
			}
		}
		if next < 0 {
			break
		}
		if passed[next] = true; !taken[r.Text(next)] {
			chosen = append(chosen, next)
			if take(next); r.Heading(next) >= 0 {
				take(r.Heading(next))
			}
		}
	}
	return r.compose(chosen)
}

// closest returns the narrow premise.
func (r ranking) closest() premise { return r.withSubjects(r.premise(narrow)) }

// withSubjects starts a few sentences with the claim's names that only the rest of
// the page has. Otherwise "the collector" does not entail "Python's collector".
func (r ranking) withSubjects(p premise) premise {
	var found lexical.Shared
	for _, i := range p.statements {
		found |= r.Shared(i) | r.above(i)
	}
	subjects := slices.DeleteFunc(r.Subjects(found), func(name string) bool { return strings.Contains(r.title, name) })
	if p.text != "" && len(subjects) > 0 {
		p.text = strings.Join(subjects, " ") + ". " + p.text
	}
	return p
}

// opening returns the start of a source, for a claim that shares no word with it.
func (r ranking) opening(most size) premise {
	var chosen []int
	for i, left := 0, most.words; i < min(r.Len(), most.statements) && left > 0; i++ {
		chosen, left = append(chosen, i), left-r.Words(i)
	}
	return r.compose(chosen)
}

// gain is what a statement would add to those chosen.
func (r ranking) gain(i int, chosen []int, found lexical.Shared) float64 {
	const ownShare, nearShare, usualWords = 0.5, 0.1, 20
	if len(chosen) == 0 {
		return r.worth[i]
	}
	near := 0.0
	for _, k := range chosen {
		if k == i-1 || k == i+1 {
			near = max(near, r.worth[k], 0.01)
		}
	}
	gain := r.Coverage(r.Shared(i)&^found) + ownShare*r.worth[i] + nearShare*near
	if gain == 0 {
		return 0
	}
	return gain * math.Pow(float64(usualWords+10)/float64(r.Words(i)+10), 0.4)
}

// compose writes statements in the source's order, each after its heading and all
// after the title, so that "it" and "the default" have a subject.
func (r ranking) compose(chosen []int) premise {
	if len(chosen) == 0 {
		return premise{}
	}
	shown := slices.Clone(chosen)
	if top := chosen[0]; top > 0 && r.PointsBack(top) {
		shown = append(shown, top-1)
	}
	for _, i := range shown {
		if heading := r.Heading(i); heading >= 0 && !r.isRow(i) {
			shown = append(shown, heading)
		}
	}
	slices.Sort(shown)
	var lines []string
	if title, _ := passage.Clip(passage.Plain(r.title), 120); title != "" {
		lines = append(lines, asSentence(title))
	}
	for _, i := range slices.Compact(shown) {
		line := passage.Plain(r.Text(i))
		if r.isRow(i) {
			line = rowText(passage.Plain(r.Text(r.Heading(i))), line)
		}
		if line = asSentence(line); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return premise{strings.Join(lines, " "), chosen}
}

// isRow reports whether a statement is a table's row under a header.
func (r ranking) isRow(i int) bool {
	return r.IsEntry(i) && strings.HasPrefix(r.Text(i), "|") && strings.HasPrefix(r.Text(r.Heading(i)), "|")
}

// rowText puts each cell of a row after the name of its column.
func rowText(header, row string) string {
	names, cells := strings.Split(strings.Trim(header, "|"), "|"), strings.Split(strings.Trim(row, "|"), "|")
	var parts []string
	for i, cell := range cells {
		switch cell = strings.TrimSpace(cell); {
		case cell == "":
		case len(names) == len(cells) && strings.TrimSpace(names[i]) != "":
			parts = append(parts, strings.TrimSpace(names[i])+": "+cell)
		default:
			parts = append(parts, cell)
		}
	}
	return strings.Join(parts, ", ")
}

// asSentence ends a heading or a fragment, so that it does not run into the next line.
func asSentence(line string) string {
	if last, _ := utf8.DecodeLastRuneInString(line); passage.EndsClause(line) || last == ',' {
		return line
	}
	return line + "."
}
