package frontmatter

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Day is a date such as 2026-03-31, which is written without quotes.
type Day string

// Field is a key and its value.
type Field struct {
	Key   string
	Value any
}

// Set writes each field in its key's place, or at the end. Comments from within
// an old value move above the key. On an error nothing has changed.
func (f *File) Set(fields ...Field) error {
	if f.Err != nil || len(fields) == 0 {
		return f.Err
	}
	next := *f
	if next.opening == "" {
		next.opening = "---" + f.newline
		next.closing = next.opening
	}
	var added []string
	for _, field := range fields {
		lines, err := f.format(field)
		if err != nil {
			return err
		}
		if i := next.keyIndex(field.Key); i < 0 {
			added = append(added, lines...)
		} else if next.replace(i, lines); next.Err != nil {
			return next.Err
		}
	}
	next.lines = slices.Concat(next.lines, added)
	if next.parseYAML(); next.Err == nil {
		*f = next
	}
	return next.Err
}

func (f *File) format(field Field) ([]string, error) {
	if day, isDay := field.Value.(Day); isDay {
		field.Value = &yaml.Node{Kind: yaml.ScalarNode, Value: string(day)}
	}
	text, err := yaml.Dump(map[string]any{field.Key: field.Value}, yaml.WithLineWidth(-1), yaml.WithIndent(2), yaml.WithCompactSeqIndent(false))
	return slices.Collect(strings.Lines(strings.ReplaceAll(string(text), "\n", f.newline))), err
}

func (f *File) replace(i int, lines []string) {
	start, end := f.pairs[i].Line-1, len(f.lines)
	if i+2 < len(f.pairs) {
		end = f.pairs[i+2].Line - 1
	}
	for end > start+1 && isBlankOrComment(f.lines[end-1]) {
		end--
	}
	old := strings.Join(f.lines[start:end], "")
	var kept []string
	for _, comment := range commentsOf(f.pairs[i : i+2]) {
		if strings.Contains(old, comment) {
			kept = append(kept, comment+f.newline)
		}
	}
	f.lines = slices.Concat(f.lines[:start], kept, lines, f.lines[end:])
	f.parseYAML()
}

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func commentsOf(nodes []*yaml.Node) (comments []string) {
	for _, node := range nodes {
		text := node.HeadComment + "\n" + node.LineComment + "\n" + node.FootComment
		comments = slices.Concat(comments, strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }), commentsOf(node.Content))
	}
	return comments
}
