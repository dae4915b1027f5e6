package corpus

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// IsStored reports whether a capture or an original could have this path. A
// ledger may come from anyone, so no other path that it names is ever deleted.
func IsStored(name string) bool {
	dir := path.Dir(name)
	return (dir == project.Raw || dir == project.Originals) && !strings.HasPrefix(path.Base(name), ".")
}

// RemoveNow deletes a file, and reports whether it was there. Like
// [Batch.ReplaceNow] it has the batch's lock, but does not wait for its commit.
func (b *Batch) RemoveNow(name string) (bool, error) {
	if err := b.writer.root.Remove(name); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, failure.New("not-removed", "%v", err).WithRemedy("mend that, and run the same command again")
	}
	return true, b.writer.syncFolders(path.Dir(name))
}

// ReplaceNow writes a file that the ledger does not record, whole or not at all.
func (b *Batch) ReplaceNow(file File) error {
	return atomicfile.Write(b.writer.root, file.Path, file.Data, 0o666)
}
