package doctor

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/guard/diagnose"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

func (p projectChecker) checkChain(ctx context.Context, c *diagnose.Check) error {
	examined, err := diagnose.Examine(ctx, p.Project, c)
	if err != nil {
		return err
	}
	if isRepairable(p.Snapshot) {
		for _, row := range p.Snapshot.LostRows() {
			d := c.Addf(stream.Warn, "row-lost", row.Table.File, "the ledger has %s, and the table has no row for it", row.Cells[table.URL])
			d.ID, d.Remedy = row.Cells[table.ID], p.Shell.Commandf("cite doctor --fix")
		}
	}
	if examined != "" {
		c.Passf("whole", "%s", examined)
	}
	return nil
}

// isRepairable reports whether the ledger can be believed, apart from a torn end.
func isRepairable(s *corpus.Snapshot) bool {
	verifies := len(s.Ledger.Unparsed) == 0 && len(s.Ledger.Verify(ledger.Head{})) == 0
	return !s.Interrupted && (verifies || corpus.HasTornEnd(s.Ledger))
}

// fix mends what it safely can, and says what it did.
func fix(root string) []stream.Diagnostic {
	c := &diagnose.Check{Name: "fix"}
	if err := repair(root, c); err != nil {
		c.Addf(stream.Fail, "not-fixed", "", "%v", err).Remedy = failure.Record("", err).Remedy
	}
	c.Passf("nothing-fixed", "nothing was changed: there is no torn last line or lost row that is safe to mend")
	return c.Found
}

func repair(root string, c *diagnose.Check) error {
	snapshot, err := corpus.Open(root)
	if err != nil || !isRepairable(snapshot) {
		return err
	}
	if corpus.HasTornEnd(snapshot.Ledger) {
		if err := repairLastLine(root, c); err != nil {
			return err
		}
	}
	if len(snapshot.LostRows()) == 0 {
		return nil
	}
	restored, err := corpus.RestoreRows(root)
	if err != nil {
		return err
	}
	for _, row := range restored {
		c.Addf(stream.Pass, "row-restored", row.Table.File, "restored the row of %s in %s", row.Cells[row.Table.Columns[0]], row.Table.File).ID = row.Cells[table.ID]
	}
	return nil
}

func repairLastLine(root string, c *diagnose.Check) error {
	switch done, err := corpus.RepairTornEnd(root); {
	case err != nil:
		return err
	case done.Dropped > 0:
		c.Addf(stream.Pass, "line-dropped", project.Ledger, "dropped the ledger's torn last line, of %s", plain.Count(done.Dropped, "byte")).Line = done.Line
	case done.Line > 0:
		c.Addf(stream.Pass, "line-ended", project.Ledger, "gave the ledger's last line its line ending").Line = done.Line
	}
	return nil
}
