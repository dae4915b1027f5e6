package brief

import (
	"slices"
	"strings"
)

// Own is what citekit wrote in a brief: its regions and its stamp.
type Own struct {
	regions []section
	stamp   string
}

// Split takes citekit's lines out of a brief with LF line endings. What is left
// is the same in two briefs unless people wrote different things in them.
func Split(text string) (written string, own Own) {
	if stamps := stamp().FindAllString(text, -1); len(stamps) > 0 {
		own.stamp = "\n" + stamps[len(stamps)-1] + "\n"
	}
	body, _ := withoutStamp(text)
	lines := slices.Collect(strings.Lines(body))
	for _, p := range (Draft{}).sections() {
		start, end := p.regionLines(lines)
		if start < 0 {
			continue
		}
		foreign := userLines(lines[start+1:end], lines[end])
		drafted := slices.DeleteFunc(slices.Clone(lines[start+1:end]), func(line string) bool {
			return line != "\n" && slices.Contains(foreign, line)
		})
		own.regions = append(own.regions, section{p.title, p.name, strings.TrimSuffix(strings.Join(drafted, ""), "\n")})
		lines = section{name: p.name}.mergeInto(lines)
	}
	return strings.Join(lines, ""), own
}

// Into puts citekit's lines back, rewritten, and still known as its own.
func (o Own) Into(written string, rewrite func(string) string) string {
	lines := slices.Collect(strings.Lines(written))
	for _, p := range o.regions {
		if start, _ := p.regionLines(lines); start >= 0 {
			p.text = rewrite(p.text)
			lines = p.mergeInto(lines)
		}
	}
	return strings.Join(lines, "") + o.stamp
}

// Unanswered returns the first draft from which a brief grew, as [Split] leaves it.
func Unanswered(text string) string {
	title, _, _ := strings.Cut(text, "\n")
	written, _ := Split(Draft{Topic: strings.TrimPrefix(title, titlePrefix), Inputs: strings.Repeat("0", 16)}.Over(""))
	return written
}
