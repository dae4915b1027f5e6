package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// KindLineEndings is the kind of a changed file that differs only in its line endings.
const KindLineEndings = "line-endings"

const tornEndRemedy = "only the last line is torn: cite doctor --fix"

// textOf returns "" for a file that cannot be read, which matches no record.
func (s *checkInput) textOf(name string) string {
	const largestText = 64 << 20
	text, _ := corpus.ReadFile(s.Tree, name, largestText)
	return text
}

// conflictLine returns where git's markers of a failed merge start in the ledger, or 0.
func (s *checkInput) conflictLine() int {
	if len(s.Ledger.Unparsed) == 0 {
		return 0
	}
	lines := strings.Split(s.textOf(project.Ledger), "\n")
	return 1 + slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "<<<<<<< ") })
}

func reportConflict(p *pass) {
	if line := p.conflictLine(); line > 0 {
		p.reportf(project.Ledger, line, "two branches both added to the ledger, and git left a merge conflict in it")
	}
}

func reportUnparsed(p *pass) {
	if p.conflictLine() > 0 {
		return
	}
	for _, line := range p.Ledger.Unparsed {
		p.reportLine(line, "the line is not a JSON object")
	}
}

func (p *pass) reportLine(line int, message string) {
	if d := p.reportf(project.Ledger, line, "%s", message); corpus.HasTornEnd(p.Ledger) {
		d.Remedy = tornEndRemedy
	}
}

func reportModified(p *pass) {
	for _, r := range p.recorded() {
		if r.err != nil || r.sha256 == r.hash || r.hash == "" && !r.original {
			continue
		}
		d := p.reportf(r.path, 0, "the file has changed since entry %d recorded it", r.entry.Seq)
		d.ID, d.Kind = r.entry.ID, "modified"
		switch withLF := strings.ReplaceAll(p.textOf(r.path), "\r\n", "\n"); r.hash {
		case "":
			d.Kind, d.Message = "unhashed", fmt.Sprintf("entry %d has no hash for this original", r.entry.Seq)
		case digest.Of(withLF):
			d.Kind, d.Message = KindLineEndings, "the file's line endings were rewritten as CRLF, most likely by git"
			d.Remedy = "run cite init to add the rules to .gitattributes, then check the file out again"
		case digest.Of(strings.ReplaceAll(withLF, "\n", "\r\n")):
			d.Kind, d.Message = KindLineEndings, "the file's CRLF line endings were rewritten as LF, most likely by git when it was committed"
			d.Remedy = "only the machine that collected it has the bytes; cite handoff says what to run there"
		}
	}
}
