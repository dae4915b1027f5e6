package corpus

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/stream"
)

// addWitness notes what an archive holds of a new capture. It stays out of the
// chain, since only the archive can vouch for it.
func (b *Batch) addWitness(entry *ledger.Entry, witness *stream.Witness) error {
	line, err := json.Marshal(struct {
		At  string `json:"at"`
		URL string `json:"url"`
		Raw string `json:"raw"`
		*stream.Witness
	}{entry.At, entry.URL, entry.Raw, witness})
	b.witnesses.Write(append(line, '\n'))
	return err
}

// appendWitnesses writes whatever part of lines the log does not end with.
func (w *Writer) appendWitnesses(lines string) error {
	if lines == "" {
		return nil
	}
	log, err := ReadFile(disk{w.root}, project.Witnesses, maxFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	written := min(len(log), len(lines))
	for !strings.HasSuffix(log, lines[:written]) {
		written--
	}
	if written == 0 && log != "" && !strings.HasSuffix(log, "\n") {
		lines = "\n" + lines
	}
	return w.step(func() error { return writeAndSync(w.root, project.Witnesses, os.O_APPEND, []byte(lines[written:])) })
}
