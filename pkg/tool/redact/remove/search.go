package remove

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// findCopies names the project's files that still have the page's words, or may have.
func (p *page) findCopies(dir string, result *Result) {
	names, unlisted := filesUnder(dir, ".")
	result.Unsearched = append(result.Unsearched, unlisted...)
	mention := p.mentionPattern()
	for _, name := range names {
		if name == p.entry.Source { // it is still here, so a kept capture shares it
			result.Remaining = append(result.Remaining, name)
			continue
		}
		content, err := corpus.ReadFile(p.Tree, name, largestText)
		if err != nil || isCompressed(content) {
			result.Unsearched = append(result.Unsearched, name)
		} else if text := searchable(content); name != project.Ledger && p.all.IsIn(text) {
			result.Remaining = append(result.Remaining, name)
		} else if mention.MatchString(text) || p.all.IsIn(name) || name == project.Ledger {
			result.Mentions = append(result.Mentions, name)
		}
	}
}

// mentionPattern matches the capture's file name, and its titles and headings that are too short to prove a copy.
func (p *page) mentionPattern() *regexp.Regexp {
	choices := []string{regexp.QuoteMeta(p.fileName())}
	for _, heading := range p.shortHeadings {
		choices = append(choices, `(?:^|[^\pL\pN])`+strings.Join(strings.Fields(heading), `[^\pL\pN]*`)+`(?:$|[^\pL\pN])`)
	}
	return regexp.MustCompile("(?i)" + strings.Join(choices, "|")) // a heading's words hold no punctuation
}

// isCompressed recognises ZIP, which a package and a DOCX are, and gzip, zstd and PDF.
func isCompressed(content string) bool {
	return slices.ContainsFunc([]string{"PK\x03\x04", "\x1f\x8b", "\x28\xb5\x2f\xfd", "%PDF-"}, func(magic string) bool {
		return strings.HasPrefix(content, magic)
	})
}

var jsonEscapes = regexp.MustCompile(`(?:\\u[0-9a-fA-F]{4}|\\[nrt])+`)

// searchable undoes JSON's escapes, and drops the zeros between the letters of UTF-16.
func searchable(content string) string {
	return jsonEscapes.ReplaceAllStringFunc(strings.ReplaceAll(content, "\x00", ""), func(escapes string) (text string) {
		_ = json.Unmarshal([]byte(`"`+escapes+`"`), &text) // the pattern admits only valid ones
		return text
	})
}

// fileStates is the state of each file that a redaction may change.
type fileStates map[string]fs.FileInfo

func readStates(dir string) fileStates {
	states := fileStates{}
	for _, folder := range []string{project.Research, project.Wiki} {
		names, _ := filesUnder(dir, folder) // findCopies names what cannot be listed
		for _, name := range names {
			if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && name != project.Lock {
				states[name] = info
			}
		}
	}
	return states
}

// changesSince returns the files that were added, changed or deleted, in order.
func (s fileStates) changesSince(before fileStates) (names []string) {
	for name, now := range s {
		if was := before[name]; was == nil || !os.SameFile(was, now) || was.Size() != now.Size() || !was.ModTime().Equal(now.ModTime()) {
			names = append(names, name)
		}
	}
	for name := range before {
		if s[name] == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
