package corpus

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

const manifestPath = project.Pending + "/manifest.json"

// manifest is all that is needed to finish a batch whose files are staged.
type manifest struct {
	// Files are the final paths. The staged file of each is named by its index.
	Files []string `json:"files"`
	// Entries go at Offset in the ledger, where they follow the bytes of After.
	Entries string                  `json:"entries"`
	Offset  int64                   `json:"offset"`
	After   string                  `json:"after"`
	Edits   map[string][]table.Edit `json:"edits"`
	// Witnesses are lines for the end of that log.
	Witnesses string `json:"witnesses,omitempty"`
	// Appends are the rows of Edits, for the files that they are appended to.
	Appends map[string]tableAppend `json:"appendices,omitempty"`

	// deltas let the writer that built the batch skip parsing. Recovery has none.
	deltas map[*table.Schema]*tableDelta
}

func (w *Writer) commit(b *Batch) error {
	m := manifest{Files: slices.Sorted(maps.Keys(b.files)), Edits: b.edits, Appends: b.pendingAppends(), Witnesses: b.witnesses.String(), deltas: b.deltas}
	if b.lookup != nil {
		m.Entries, m.Offset, m.After = b.lookup.unwritten.String(), b.lookup.written, b.lookup.after
	}
	if m.Entries == "" && len(m.Edits) == 0 {
		return nil
	}
	if err := w.stage(m, b.files); err != nil {
		return errors.Join(err, w.step(w.dropPending))
	}
	return w.apply(m)
}

// recover finishes the batch of a writer that died, or drops one that it had
// not finished staging.
func (w *Writer) recover() error {
	text, err := ReadFile(disk{w.root}, manifestPath, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return w.dropPending()
	} else if err != nil {
		return err
	}
	w.reset()
	var m manifest
	strays := func(name string) bool {
		return path.Dir(name) != project.Raw && path.Dir(name) != project.Originals && name != project.Prior
	}
	if json.Unmarshal([]byte(text), &m) != nil || slices.ContainsFunc(m.Files, strays) || m.Offset < int64(len(m.After)) {
		return unfinishableError("its manifest is damaged")
	}
	return w.apply(m)
}

// unfinishableError says why an interrupted batch cannot be finished.
func unfinishableError(why string) error {
	return failure.New("batch-unfinishable", "an interrupted write cannot be finished: %s", why).
		WithRemedy("delete %s and collect again; none of it had been reported as stored", project.Pending)
}

// dropPending removes the manifest first, so that it never outlives its files.
func (w *Writer) dropPending() error {
	if err := w.root.Remove(manifestPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return w.root.RemoveAll(project.Pending)
}

func (w *Writer) apply(m manifest) error {
	if err := w.checkLedger(m); err != nil {
		return err
	}
	if err := w.moveFiles(m.Files); err != nil {
		return err
	}
	if m.Entries != "" {
		if err := w.appendEntries(m); err != nil {
			return err
		}
	}
	if err := w.appendWitnesses(m.Witnesses); err != nil {
		return err
	}
	for _, schema := range table.Schemas {
		if err := w.writeTable(schema, m); err != nil {
			return err
		}
	}
	if err := w.syncFolders(project.Raw, project.Research); err != nil {
		return err
	}
	// The manifest must not return after a power cut, over a person's later edits.
	if err := w.step(w.dropPending); err != nil {
		return err
	}
	return w.syncFolders(project.Raw)
}

// checkLedger fails if the ledger has other entries where the batch's belong, as
// after a git pull, which writing would destroy.
func (w *Writer) checkLedger(m manifest) error {
	if m.Entries == "" {
		return nil
	}
	text, err := readLedgerFrom(w.root, m.Offset-int64(len(m.After)))
	if err != nil {
		return err
	}
	written, follows := strings.CutPrefix(text, m.After)
	if follows && strings.HasPrefix(written, m.Entries) {
		return nil
	}
	torn, _, _ := strings.Cut(written, "\x00") // a power cut can leave zeros
	if !follows || len(written) > len(m.Entries) || !strings.HasPrefix(m.Entries, torn) {
		return unfinishableError("the ledger has changed since")
	}
	return nil
}

// appendEntries writes them even if they can be read there: after a sync has
// failed, another can succeed without their reaching the disk.
func (w *Writer) appendEntries(m manifest) error {
	return w.step(func() error {
		file, err := w.root.OpenFile(project.Ledger, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		_, err = file.WriteAt([]byte(m.Entries), m.Offset)
		return errors.Join(err, file.Sync(), file.Close())
	})
}

func (w *Writer) writeSynced(name string, data []byte) error {
	return w.step(func() error { return writeAndSync(w.root, name, os.O_TRUNC, data) })
}

func (w *Writer) syncFolders(names ...string) error {
	if runtime.GOOS == "windows" {
		return nil // it cannot sync a folder
	}
	for _, name := range names {
		folder, err := w.root.Open(name)
		if err != nil {
			return err
		}
		if err := errors.Join(w.step(folder.Sync), folder.Close()); err != nil {
			return err
		}
	}
	return nil
}

// step makes one change to the disk, after the hook by which tests inject faults.
func (w *Writer) step(change func() error) error {
	if err := w.beforeStep(); err != nil {
		return err
	}
	return change()
}
