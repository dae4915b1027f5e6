package diagnose

import (
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// Project is a corpus to examine.
type Project struct {
	Root     string
	Snapshot *corpus.Snapshot
	Settings *settings.Values
	Shell    Shell
}

// examiner turns a corpus's failures into findings that name a cause and a remedy.
type examiner struct {
	Project
	*Check
	head gitHead
}

// Examine adds to check each way in which the corpus is not whole. It returns
// what it examined, or "" when nothing has been recorded.
func Examine(ctx context.Context, p Project, check *Check) (string, error) {
	options, err := rules.NewOptions(ctx, p.Root, p.Settings)
	if err != nil {
		return "", err
	}
	options.Only = []string{"provenance", "seal"}
	report, err := rules.Judge(p.Snapshot, options)
	if err != nil {
		return "", err
	}
	e := examiner{p, check, newGitHead(ctx, p.Root)}
	for _, d := range report.Diagnostics {
		if rules.BreaksIntegrity(d) {
			e.explain(d)
		} else if d.Rule == ledger.ReasonRedacted {
			d.Check, d.Severity = e.Name, stream.Warn
			e.Found = append(e.Found, d)
		}
	}
	files := e.namedFiles()
	if !p.Snapshot.Interrupted {
		e.findMissing(files)
	}
	if len(files) == 0 {
		return "", nil
	}
	examined := plain.Count(len(p.Snapshot.Ledger.Entries), "entry") + " in an unbroken chain, " + plain.Count(len(files), "file") + " as recorded"
	if i := slices.IndexFunc(report.Diagnostics, func(d stream.Diagnostic) bool { return d.Rule == "sealed" }); i >= 0 {
		examined += "; " + report.Diagnostics[i].Message
	}
	return examined, nil
}

// explain restates a failure of the verdict by its cause.
func (e examiner) explain(d stream.Diagnostic) {
	switch {
	case d.Rule == "raw-missing", d.Check == "seal" && e.Snapshot.Missing(project.Ledger):
		return // these follow from a missing file, which has its own finding
	case d.Rule == "write-interrupted":
		d.Remedy = e.Shell.Commandf("cite record < /dev/null")
	case d.Rule == "ledger-missing" && e.Snapshot.Missing(project.Ledger):
		d.Message, d.Remedy = "there are captures or rows, but no ledger; a name that starts with a dot is easily left behind", e.remedyForMissing(project.Ledger)
	case d.Rule == "ledger-conflict":
		d.Remedy = e.Shell.Commandf("cite merge")
		if onto := e.head.rebasingOnto(); onto != "" {
			d.Remedy = e.Shell.Commandf("git rebase --abort && cite merge %s", onto)
		}
	case d.Rule == "body-unmodified":
		e.explainChange(&d)
	case d.Rule == "fetch-entry-exists":
		d.Rule, d.Remedy = "ledger-behind", e.remedyForLedger(remedyAtSender(project.Ledger))
	case d.Rule == "ledger-unparsed" && corpus.HasTornEnd(e.Snapshot.Ledger):
		d.Rule, d.Remedy = "ledger-torn", e.Shell.Commandf("cite doctor --fix")
	case d.Rule == "ledger-unparsed", d.Rule == "chain-intact":
		d.Rule, d.Remedy = "chain-broken", e.remedyForLedger(e.remedyFromBackup(project.Ledger))
	case d.Check == "seal":
		d.Rule, d.Kind, d.Remedy = "seal-broken", d.Rule, e.remedyForSeal(d.File)
	}
	d.Check = e.Name
	e.Found = append(e.Found, d)
}

// remedyForLedger offers the committed ledger if that is whole and loses no entry.
func (e examiner) remedyForLedger(otherwise string) string {
	here, committed := e.Snapshot.Ledger, ledger.Parse(e.head.file(project.Ledger))
	isSame := slices.EqualFunc(here.Entries, committed.Entries, func(a, b *ledger.Entry) bool { return a.Text == b.Text })
	isWhole := len(committed.Unparsed) == 0 && len(committed.Verify(ledger.Head{})) == 0
	if isWhole && len(committed.Entries) >= max(1, len(here.Entries)) && (!isSame || len(here.Unparsed) > 0) {
		return e.remedyFromHead(project.Ledger)
	}
	return otherwise
}

func (e examiner) remedyForSeal(file string) string {
	if file == project.Ledger {
		return e.remedyForLedger(e.remedyFromBackup(file))
	}
	if committed := e.head.file(file); committed != "" && committed != e.read(file) {
		return e.remedyFromHead(file)
	}
	return e.remedyFromBackup(file)
}
