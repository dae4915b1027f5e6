package seal

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/policy"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// A part is a group of files with one hash. Parts have fixed names, because a
// checkpoint also goes to people who may see a single page and nothing else.
const (
	// RulesPart is the jq rules that kit.json lists.
	RulesPart = "rules"
	// OtherPart is every file that is in no other part. A checkpoint always has it.
	OtherPart = "other"
)

var namedParts = []string{
	project.Discovery, project.Evidence, project.Sources, project.Map, project.Brief, project.Kit, project.Plan,
	project.Audits, project.Reports, project.Requests,
}

// Files is the hash of each part of a project that has a file.
type Files map[string]string

// ListFiles returns, by part, the files that a seal hashes: those of research/ and
// the project's own rules, but not the ledger, what it hashes, or the seals.
func ListFiles(tree corpus.Tree, entries []*ledger.Entry) (map[string][]string, error) {
	names, err := corpus.ResearchFiles(tree)
	if err != nil {
		return nil, err
	}
	parts, done := map[string][]string{OtherPart: nil}, HashedBy(entries)
	for _, name := range RuleFiles(tree) {
		parts[RulesPart], done[name] = append(parts[RulesPart], name), true
	}
	for _, name := range names {
		if done[name] || name == project.Ledger || IsCheckpointFile(name) {
			continue
		}
		part := OtherPart
		if i := slices.IndexFunc(namedParts, func(p string) bool { return name == p || strings.HasPrefix(name, p+"/") }); i >= 0 {
			part = namedParts[i]
		}
		parts[part] = append(parts[part], name)
	}
	return parts, nil
}

// RuleFiles returns the rules that kit.json lists and the project holds.
func RuleFiles(tree corpus.Tree) []string {
	kit, _ := policy.Read(tree) // kit.json is sealed as it is, and the checks name its faults
	var names []string
	for _, rule := range kit.Rules {
		name := path.Clean(strings.ReplaceAll(rule, `\`, "/"))
		if _, err := corpus.ReadFile(tree, name, 0); !errors.Is(err, fs.ErrNotExist) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// HashedBy returns the files whose hashes the entries record.
func HashedBy(entries []*ledger.Entry) map[string]bool {
	hashed := map[string]bool{}
	for _, e := range entries {
		if e.BodySHA256 != "" {
			hashed[e.Raw] = true
		}
		if e.SourceSHA256 != "" {
			hashed[e.Source] = true
		}
	}
	return hashed
}

// IsCheckpointFile reports whether a file is one that the seal check verifies by
// its own signature: a checkpoint or a timestamp.
func IsCheckpointFile(name string) bool {
	return name == project.Checkpoint || path.Dir(name) == project.Checkpoints && !strings.HasPrefix(path.Base(name), ".")
}

// HashFiles hashes the files that a seal of these entries covers. The entries salt
// each hash, so that a checkpoint alone cannot confirm a guess at the topic.
func HashFiles(tree corpus.Tree, entries []*ledger.Entry) (Files, error) {
	parts, err := ListFiles(tree, entries)
	if err != nil {
		return nil, err
	}
	salt := ""
	for _, e := range entries {
		salt = digest.Of(salt + e.Text)
	}
	files := Files{}
	for part, names := range parts {
		lines := make([]string, len(names))
		for i, name := range names {
			lines[i] = norm.NFC.String(name) + "\x00" + hashFile(tree, name) + "\n"
		}
		slices.Sort(lines)
		files[part] = digest.Of(salt + "\n" + strings.Join(lines, ""))
	}
	return files, nil
}

// hashFile reads CRLF as LF in what git takes for text, since a checkout may change it.
func hashFile(tree corpus.Tree, name string) string {
	const largest = 2 << 30
	text, err := corpus.ReadFile(tree, name, largest)
	if err != nil {
		return "unreadable"
	}
	if !strings.Contains(text, "\x00") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return digest.Of(text)
}

func (f Files) lines() string {
	var text strings.Builder
	for _, part := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(&text, "%s%s %s\n", filesExtension, f[part], part)
	}
	return text.String()
}

func parseFiles(lines []string) Files {
	var files Files
	for _, line := range lines {
		if rest, ok := strings.CutPrefix(line, filesExtension); ok {
			if files == nil {
				files = Files{}
			}
			hash, part, _ := strings.Cut(rest, " ")
			files[part] = hash
		}
	}
	return files
}

// CoversFiles is false for a checkpoint of the first format, which seals the ledger alone.
func (c Checkpoint) CoversFiles() bool { return c.Files != nil }

// ChangedParts returns, sorted, the parts in which a file was edited, added or removed
// since c sealed them. The checkpoint must cover the entries.
func (c Checkpoint) ChangedParts(tree corpus.Tree, entries []*ledger.Entry) ([]string, error) {
	now, err := HashFiles(tree, entries[:c.Size])
	if err != nil {
		return nil, err
	}
	parts := slices.AppendSeq(slices.Collect(maps.Keys(now)), maps.Keys(c.Files))
	slices.Sort(parts)
	return slices.DeleteFunc(slices.Compact(parts), func(part string) bool { return now[part] == c.Files[part] }), nil
}

// DescribePart names a part for people.
func DescribePart(part string) string {
	return cmp.Or(map[string]string{RulesPart: "a rule that kit.json lists", OtherPart: "a file under " + project.Research}[part], part)
}
