package formatters

import (
	"encoding/json"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// withListed returns a function that adds paths to the list at a JSON pointer.
func withListed(pointer string) func(string, []string) (string, error) {
	return func(text string, paths []string) (string, error) {
		listed, err := listAt(text, pointer)
		if err != nil {
			return "", err
		}
		return withAppended(text, pointer, globs("", uncovered(paths, listed)))
	}
}

// withBiomeExclude serves both versions of Biome: the first has a list to ignore, and
// the second a list to include, with exceptions.
func withBiomeExclude(text string, paths []string) (string, error) {
	const ignore, includes = "/files/ignore", "/files/includes"
	ignored, err := listAt(text, ignore)
	if err != nil {
		return "", err
	}
	if ignored != nil || strings.Contains(text, "/schemas/1.") || strings.Contains(text, `"organizeImports": {`) {
		return withListed(ignore)(text, paths)
	}
	included, err := listAt(text, includes)
	var excluded []string
	for _, pattern := range included {
		if strings.HasPrefix(pattern, "!") {
			excluded = append(excluded, strings.TrimLeft(pattern, "!"))
		}
	}
	added := globs("!", uncovered(paths, excluded))
	if included == nil {
		added = append([]string{"**"}, added...)
	}
	if err != nil {
		return "", err
	}
	return withAppended(text, includes, added)
}

// globs returns a pattern for each path, which takes in all of a folder.
func globs(prefix string, paths []string) (patterns []string) {
	for _, name := range paths {
		if path.Ext(name) == "" {
			name += "/**"
		}
		patterns = append(patterns, prefix+name)
	}
	return patterns
}

// listAt returns the strings of the list at a pointer, or nil if there is no such key.
func listAt(text, pointer string) (listed []string, err error) {
	plain, err := hujson.Standardize([]byte(text))
	if err != nil {
		return nil, err
	}
	if list := gjson.GetBytes(plain, strings.ReplaceAll(pointer[1:], "/", ".")); list.Exists() && json.Unmarshal([]byte(list.Raw), &listed) != nil {
		return nil, fmt.Errorf("%s is not a list of strings", pointer[1:])
	}
	return listed, nil
}

// withAppended adds to the list at a pointer, and keeps the file's comments and layout.
func withAppended(text, pointer string, items []string) (string, error) {
	value, err := hujson.Parse([]byte(text))
	if err != nil || len(items) == 0 {
		return text, err
	}
	var steps []string
	add := func(at, content string) {
		steps = append(steps, fmt.Sprintf(`{"op":"add","path":%q,"value":%s}`, at, content))
	}
	if parent := path.Dir(pointer); parent != "/" && value.Find(parent) == nil {
		add(parent, "{}")
	}
	if value.Find(pointer) == nil {
		add(pointer, "[]")
	}
	for _, item := range items {
		add(pointer+"/-", strconv.Quote(item))
	}
	if err := value.Patch([]byte("[" + strings.Join(steps, ",") + "]")); err != nil {
		return "", err
	}
	return value.String(), nil
}
