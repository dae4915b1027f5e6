package formatters

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

var (
	// topExclude matches the top-level key, and the indented lines of its value.
	topExclude = regexp.MustCompile(`(?m)^exclude *:.*(?:\n+[ \t].*)*`)
	verbose    = regexp.MustCompile(`\s+#.*|\s+`)
)

// withPreCommitExclude adds the paths to the pattern that every hook skips.
func withPreCommitExclude(text string, paths []string) (string, error) {
	old, err := excludeOf(text)
	if err != nil || isExcluded(old, paths) {
		return text, err
	}
	var quoted []string
	for _, name := range paths {
		if path.Ext(name) == "" {
			name += "/"
		}
		quoted = append(quoted, regexp.QuoteMeta(name))
	}
	added := "^(" + strings.Join(quoted, "|") + ")"
	shielded := withBlock(text, "exclude: "+yamlString(added))
	if at := topExclude.FindStringIndex(text); at != nil {
		entry := text[at[0]:at[1]]
		if last := entry[strings.LastIndexByte(entry, '\n')+1:]; strings.Contains(old, "\n") {
			entry += "\n" + last[:len(last)-len(strings.TrimLeft(last, " "))] + "|" + added
		} else {
			entry = "exclude: " + yamlString(strings.TrimPrefix(old+"|"+added, "|"))
		}
		shielded = text[:at[0]] + entry + text[at[1]:]
	}
	if now, err := excludeOf(shielded); err != nil || !strings.Contains(now, added) {
		return "", errors.New("its top-level exclude cannot be added to")
	}
	return shielded, nil
}

func yamlString(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func excludeOf(text string) (string, error) {
	var config struct {
		Exclude string `yaml:"exclude"`
	}
	err := yaml.Unmarshal([]byte(text), &config)
	return config.Exclude, err
}

// isExcluded reads Python's pattern as Go's, as far as the two agree.
func isExcluded(pattern string, paths []string) bool {
	if rest, isVerbose := strings.CutPrefix(pattern, "(?x)"); isVerbose {
		pattern = verbose.ReplaceAllString(rest, "")
	}
	compiled, err := regexp.Compile(strings.TrimSpace(pattern))
	return pattern != "" && !slices.ContainsFunc(paths, func(name string) bool {
		if err != nil {
			return !strings.Contains(pattern, regexp.QuoteMeta(name))
		}
		if path.Ext(name) == "" {
			return !compiled.MatchString(name+"/page.md") || !compiled.MatchString(name+"/originals/page.html")
		}
		return !compiled.MatchString(name)
	})
}
