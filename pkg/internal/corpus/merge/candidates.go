package merge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

// candidateList matches the section of the map to which cite decompose adds.
// Two searches add at the same place, which by line is always a conflict.
var (
	candidateList = regexp.MustCompile(`(?m)^## Candidate pages\n(?:(?:[^#\n].*|###.*)?\n)*`)
	listedPage    = regexp.MustCompile(`^- .*(<[^<>]+>)`)
)

// item is a line and the indented ones under it. Its key is its page, or else the line.
type item struct{ key, text string }

type items []item

func itemsOf(text string) (list items) {
	for line := range strings.Lines(text) {
		if page := listedPage.FindStringSubmatch(line); page != nil {
			list = append(list, item{page[1], line})
		} else if len(list) > 0 && strings.IndexAny(line, " \t") == 0 {
			list[len(list)-1].text += line
		} else {
			list = append(list, item{strings.TrimSpace(line), line})
		}
	}
	return list
}

func (list items) index(key string) int {
	return slices.IndexFunc(list, func(it item) bool { return it.key == key })
}

func (list items) text(key string) string {
	if i := list.index(key); i >= 0 {
		return list[i].text
	}
	return ""
}

// endOfGroup returns the place after the last text under a heading.
func (list items) endOfGroup(heading string) int {
	end := list.index(heading) + 1
	for i := end; i < len(list) && table.HeadingLevel(list[i].text) == 0; i++ {
		if list[i].key != "" {
			end = i + 1
		}
	}
	return end
}

// mergeBelowMap merges the candidate pages as a set, and the text round them by line.
func (m *merger) mergeBelowMap(name, base, ours, theirs string) (string, error) {
	oursList, theirsList := candidateList.FindString(ours), candidateList.FindString(theirs)
	if _, ok := pick(base, ours, theirs); ok || oursList == "" || theirsList == "" {
		return m.mergeText(name, base, ours, theirs)
	}
	baseList := candidateList.FindString(base)
	list := mergeItems(itemsOf(baseList), itemsOf(oursList), itemsOf(theirsList))
	withList := func(text, old string) string {
		if old == "" {
			return text + "\n" + list
		}
		return strings.Replace(text, old, list, 1)
	}
	return m.mergeText(name, withList(base, baseList), withList(ours, oursList), withList(theirs, theirsList))
}

func mergeItems(base, ours, theirs items) string {
	merged := slices.DeleteFunc(ours, func(it item) bool {
		return it.key != "" && it.text == base.text(it.key) && theirs.index(it.key) < 0
	})
	blank, heading := item{text: "\n"}, ""
	for _, it := range theirs {
		was, at := base.text(it.key), merged.index(it.key)
		isHeading := table.HeadingLevel(it.text) > 0
		switch {
		case it.key == "" || it.text == was:
		case at >= 0:
			text, ok := pick(was, merged[at].text, it.text)
			if !ok {
				text = unionOfLines(was, merged[at].text, it.text)
			}
			merged[at].text = text
		case isHeading:
			merged = append(merged, blank, it)
		default:
			end := merged.endOfGroup(heading)
			if end > 0 && (!listedPage.MatchString(merged[end-1].text) || !listedPage.MatchString(it.text)) {
				merged, end = slices.Insert(merged, end, blank), end+1
			}
			merged = slices.Insert(merged, end, it)
		}
		if isHeading && merged.index(it.key) >= 0 {
			heading = it.key
		}
	}
	var text strings.Builder
	for _, it := range merged {
		text.WriteString(it.text)
	}
	return text.String()
}
