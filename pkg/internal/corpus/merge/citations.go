package merge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

const (
	idPattern = `\b([A-Za-z]+-[0-9]+)`
	// rangeEnd follows the first id in E-01..E-04, E-01–E-04, E-01-E-04, E-01 to E-04 and E-01–04.
	rangeEnd = `(?:(?:\.{2,3}|[–-]| to | through )([A-Za-z]+-[0-9]+)|(?:\.\.|–)([0-9]+))`
)

var (
	// reference matches a file's path, an id or a range of ids, and the quotes
	// and URLs in which the like of an id is the page's own text.
	reference = regexp.MustCompile(`(?i:\[quote:[^\]]*\])|\b(?:https?|file):[^\s|<>"\])]+|\b(?:raw|audits)/[^\s|<>"\])` + "`" + `]+\.md|` +
		`(?i:\bfrom) [A-Za-z]+-[0-9]+ to [A-Za-z]+-[0-9]+\b|` + idPattern + rangeEnd + `?\b`)
	oneID = regexp.MustCompile(idPattern + `\b`)
	// fromTo may be no range, as in "from E-01 to E-04 the price rose".
	fromTo = regexp.MustCompile(`(?i:\bfrom) ` + idPattern + ` to ` + idPattern + `\b`)
)

// RenumberAdded gives new ids to the citations in the lines of text that base lacks.
func RenumberAdded(base, text string, ids map[string]string) string {
	isOld := map[string]bool{}
	for line := range strings.Lines(base) {
		isOld[line] = true
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if !isOld[line] {
			line = (&side{ids: ids}).translate(line)
		}
		out.WriteString(line)
	}
	return out.String()
}

// translate returns a side's text with the ids and file names of the result.
func (s *side) translate(text string) string {
	const folder = project.Research + "/"
	return reference.ReplaceAllStringFunc(text, func(name string) string {
		parts := reference.FindStringSubmatch(name)
		first, last, lastNumber := parts[1], parts[2], parts[3]
		if first == "" && fromTo.FindString(name) == name {
			return oneID.ReplaceAllStringFunc(name, s.translateID)
		} else if first == "" {
			return cmp.Or(strings.TrimPrefix(s.files[folder+name], folder), name)
		} else if letters, _, _ := strings.Cut(first, "-"); lastNumber != "" {
			last = letters + "-" + lastNumber
		}
		ids, isRun := s.translateRange(first, last)
		if !isRun || lastNumber != "" && len(ids) > 0 && ids[0] != strings.ToUpper(first) {
			return strings.Join(ids, ", ")
		}
		return oneID.ReplaceAllStringFunc(name, s.translateID)
	})
}

func (s *side) translateID(id string) string {
	now := s.ids[strings.ToUpper(id)]
	switch {
	case now == "" || strings.EqualFold(now, id):
		return id
	case id == strings.ToLower(id):
		return strings.ToLower(now)
	}
	return now
}

// translateRange returns the new ids of a range, and whether they are still
// consecutive. It returns none if first and last are no range.
func (s *side) translateRange(first, last string) (ids []string, isRun bool) {
	const longest = 1000
	letters, from, _ := table.SplitID(first)
	lastLetters, to, ok := table.SplitID(last)
	if !ok || letters != lastLetters || to-from > longest {
		return nil, true
	}
	isRun = true
	for number := from; number <= to; number++ {
		ids = append(ids, s.translateID(table.FormatID(letters, number)))
		_, start, _ := table.SplitID(ids[0])
		isRun = isRun && ids[len(ids)-1] == table.FormatID(letters, start+number-from)
	}
	return ids, isRun
}

// breaksWordedRange reports whether text has a "from E-01 to E-04" whose ids no longer follow one another.
func (s *side) breaksWordedRange(text string) bool {
	return slices.ContainsFunc(fromTo.FindAllStringSubmatch(text, -1), func(ends []string) bool {
		_, isRun := s.translateRange(ends[1], ends[2])
		return !isRun
	})
}
