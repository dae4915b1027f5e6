package history

import (
	"cmp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/text/worddiff"
	"github.com/citekit/citekit/pkg/stream"
)

type record interface {
	stream.Record
	print(*terminal.Printer)
}

var outcomes = map[ledger.Op]struct {
	name  string
	style terminal.Style
}{
	ledger.Scrape:  {"captured", terminal.Green},
	ledger.Confirm: {"confirmed", terminal.Faint},
	ledger.Fail:    {"failed", terminal.Yellow},
	ledger.Retire:  {"retired", terminal.Yellow},
	ledger.Redact:  {"redacted", terminal.Red},
}

// fetch is what every record says of a ledger entry.
type fetch struct {
	ID        string `json:"id,omitempty"`
	URL       string `json:"url"`
	At        string `json:"at"`
	Seq       int    `json:"seq"`
	File      string `json:"file,omitempty"`
	Transport string `json:"transport,omitempty"`
	Worker    string `json:"worker,omitempty"`
	Private   bool   `json:"private,omitempty"`
}

func (p *page) describe(e *ledger.Entry) fetch {
	return fetch{p.idOf(e), urls.Redact(e.URL), e.At, e.Seq, e.Raw, e.Transport, e.Worker, e.Private}
}

// remarks are the words that follow the transport's name.
func (f fetch) remarks() string {
	if f.Private {
		return terminal.OnWorker(f.Worker) + ", " + terminal.PrivateLabel
	}
	return terminal.OnWorker(f.Worker)
}

// formatMinute gives the time to the minute.
func formatMinute(at string) string {
	if t, ok := ledger.ParseTime(at); ok && len(at) > len(ledger.Day(at)) {
		return t.UTC().Format("2006-01-02 15:04")
	}
	return at
}

func (f fetch) String() string {
	return cmp.Or(f.ID, f.File) + ", captured " + formatMinute(f.At) + " (" + cmp.Or(f.Transport, "unknown transport") + f.remarks() + ")"
}

// event is one entry of a page's history.
type event struct {
	Outcome string `json:"outcome"`
	fetch
	Message string `json:"message,omitempty"`

	style terminal.Style
}

func (p *page) events() []record {
	records := make([]record, len(p.entries))
	for i, e := range p.entries {
		records[i] = event{outcomes[e.Op].name, p.describe(e), cmp.Or(e.Reason, e.Error), outcomes[e.Op].style}
	}
	return records
}

func (event) RecordType() stream.Type { return "event" }

func (e event) print(p *terminal.Printer) {
	p.Line(terminal.Label(e.style, e.Outcome), terminal.Plain.Of("%-16s  %-6s ", formatMinute(e.At), e.ID), terminal.Faint.Of("%s", strings.TrimSpace(e.Transport+e.remarks()+"  "+e.URL)))
	if e.Message != "" {
		p.Block(terminal.Indent, terminal.Plain.Of("%s", e.Message))
	}
}

// version is a capture's text. SeenAt is the last fetch that had given it.
type version struct {
	fetch
	SeenAt string `json:"seen_at"`
	Text   string `json:"text"`
	// Retired says that the file has since been deleted or renamed.
	Retired bool `json:"retired,omitempty"`
}

func (version) RecordType() stream.Type { return "version" }

func (v version) print(p *terminal.Printer) {
	p.Line(terminal.Faint.Of("%s, last seen %s: %s", v.fetch, formatMinute(v.SeenAt), v.URL))
	if v.Retired {
		p.Line(terminal.Yellow.Of("retired: %s", ledger.RetiredNotice))
	}
	p.Line()
	for line := range strings.Lines(v.Text) {
		p.Line(terminal.Plain.Of("%s", strings.TrimSuffix(line, "\n")))
	}
}

// change is the difference of two captures, as a unified diff.
type change struct {
	From fetch  `json:"from"`
	To   fetch  `json:"to"`
	Diff string `json:"diff"`
}

func (change) RecordType() stream.Type { return "change" }

func (c change) print(p *terminal.Printer) {
	p.Line(terminal.Bold.Of("--- %s", c.From))
	p.Line(terminal.Bold.Of("+++ %s", c.To))
	_, hunks, differ := strings.Cut(c.Diff, "\n@@")
	if !differ {
		p.Line(terminal.Plain.Of("the text is the same"))
		return
	}
	styles := map[byte]terminal.Style{'-': terminal.Red, '+': terminal.Green, '@': terminal.Faint}
	for _, line := range markWords(strings.Split("@@"+strings.TrimSuffix(hunks, "\n"), "\n")) {
		p.Line(styles[line[0]].Of("%s", line))
	}
}

// markWords marks the changed words where lines were replaced one for one. A
// line is a whole paragraph, in which a changed number is hard to see.
func markWords(lines []string) []string {
	const longest = 4000
	run := func(from int, sign byte) (n int) {
		for from+n < len(lines) && lines[from+n][0] == sign {
			n++
		}
		return n
	}
	for i := 0; i < len(lines); i++ {
		removed := run(i, '-')
		if run(i+removed, '+') == removed {
			for k := i; k < i+removed; k++ {
				if was, is := lines[k][1:], lines[k+removed][1:]; len(was)+len(is) <= longest {
					old, now := worddiff.Edit(was, is)
					lines[k], lines[k+removed] = "-"+old.Between(terminal.OpenMark, terminal.CloseMark), "+"+now.Between(terminal.OpenMark, terminal.CloseMark)
				}
			}
		}
		i += removed
	}
	return lines
}
