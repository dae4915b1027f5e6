package pack

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/seal"
	"github.com/citekit/citekit/pkg/internal/publish/bagit"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

const remedyRestore = "restore it from git or a backup"

// GatherExcerpt takes the pages with these evidence ids, and their proofs. A
// refusal is a [*failure.Error]. Damage to another page's files is no obstacle.
func GatherExcerpt(s *corpus.Snapshot, ids []string) (*Excerpt, error) {
	if breaks := s.Ledger.Verify(ledger.Head{}); len(breaks) > 0 {
		return nil, failure.New("chain-intact", "the ledger is damaged: %s", breaks[0].Message).WithRemedy(remedyRestore)
	}
	x := &Excerpt{files: map[string]string{}}
	for _, id := range ids {
		entry, err := findFetch(s, id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(x.Entries, entry) {
			x.Entries = append(x.Entries, entry)
		}
	}
	slices.SortFunc(x.Entries, func(a, b *ledger.Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, entry := range x.Entries {
		x.files[entryFile(entry.Seq)] = entry.Text + "\n"
		for _, file := range hashedFilesOf(entry) {
			text, problem := file.read(s.Tree)
			if problem != nil {
				return nil, failure.New(problem.Rule, "%s", problem.Message).WithRemedy(remedyRestore + ", or collect the page again")
			}
			x.files[file.name] = text
		}
	}
	return x, x.addProofs(s)
}

// findFetch falls back on the ledger's ids, since a redacted page may have no row.
func findFetch(s *corpus.Snapshot, id string) (*ledger.Entry, error) {
	var fetch *ledger.Entry
	row := s.Evidence.Find(id)
	if row != nil {
		fetch = s.FetchOf(row)
	}
	for _, entry := range slices.Backward(s.Ledger.Entries) {
		if fetch == nil && entry.Op == ledger.Scrape && strings.EqualFold(entry.ID, id) {
			fetch = entry
		}
	}
	if fetch == nil && row != nil {
		return nil, failure.New("fetch-entry-exists", "%s has no capture that the ledger fetched", id).WithRemedy("collect the page")
	} else if fetch == nil {
		return nil, failure.New("no-such-row", "there is no evidence %q", id).WithRemedy("%s lists the ids", project.Evidence)
	}
	for _, later := range s.Ledger.Entries[fetch.Seq:] {
		if later.Op == ledger.Redact && later.Raw == fetch.Raw {
			return nil, failure.New("capture-redacted", "%s was redacted on %s, so it is not handed on", id, ledger.Day(later.At))
		}
	}
	return fetch, nil
}

// A hashedFile is a file, with the hash that a ledger entry gives for it.
type hashedFile struct{ name, sha256 string }

func hashedFilesOf(e *ledger.Entry) []hashedFile {
	files := []hashedFile{{e.Raw, e.BodySHA256}}
	if e.Source != "" {
		files = append(files, hashedFile{e.Source, e.SourceSHA256})
	}
	return files
}

func (r hashedFile) read(tree corpus.Tree) (string, *bagit.Problem) {
	refuse := func(rule, why string) (string, *bagit.Problem) {
		return "", &bagit.Problem{Rule: rule, File: r.name, Message: r.name + " " + why}
	}
	if !strings.HasPrefix(r.name, project.Raw+"/") || path.Clean(r.name) != r.name {
		return refuse("raw-outside", "is not in "+project.Raw)
	}
	switch text, err := corpus.ReadFile(tree, r.name, bagit.MaxFileBytes); {
	case errors.Is(err, fs.ErrNotExist):
		return refuse("raw-missing", "is in the ledger entry, but is not there")
	case err != nil:
		return refuse("raw-unreadable", "cannot be read: "+err.Error())
	case r.sha256 == "":
		return refuse("capture-unhashed", "has no hash in its ledger entry, so no seal covers it")
	case digest.Of(text) != r.sha256:
		return refuse("body-unmodified", "has changed since the ledger recorded it")
	default:
		return text, nil
	}
}

// checkpoint is a checkpoint's file, whose signature holds.
type checkpoint struct {
	seal.Checkpoint
	name, text string
}

func readCheckpoint(tree corpus.Tree, name string) (c checkpoint, err error) {
	c.name = name
	if c.text, err = corpus.ReadFile(tree, name, seal.MaxBytes); err == nil {
		c.Checkpoint, err = seal.Open(c.text)
	}
	return c, err
}

// readTimestamp returns the authority's answer for a kept checkpoint.
func (c checkpoint) readTimestamp(tree corpus.Tree) (answer string, stamp seal.Timestamp, err error) {
	if answer, err = corpus.ReadFile(tree, c.name+seal.TimestampSuffix, seal.MaxBytes); err == nil {
		stamp, err = seal.OpenTimestamp(c.text, []byte(answer))
	}
	return answer, stamp, err
}

// timestampedCheckpoints names the timestamped checkpoints.
func timestampedCheckpoints(tree corpus.Tree) ([]string, error) {
	files, err := tree.List(project.Checkpoints)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, file := range files {
		if !project.IsMachineLocal(file.Path) && !strings.HasPrefix(path.Base(file.Path), ".") && !strings.HasSuffix(file.Path, seal.TimestampSuffix) {
			names = append(names, file.Path)
		}
	}
	return names, err
}

// readSeal refuses a checkpoint that does not hold for the project's ledger.
func readSeal(s *corpus.Snapshot, name string) (checkpoint, error) {
	switch c, err := readCheckpoint(s.Tree, name); {
	case errors.Is(err, fs.ErrNotExist):
		return c, failure.New("seal-missing", "the ledger is not sealed, so no page can be proved").WithRemedy("run cite seal")
	case err != nil:
		return c, failure.New("checkpoint-invalid", "%s is not valid: %v", name, err).WithRemedy(remedyRestore)
	case !c.Covers(s.Ledger.Entries):
		return c, failure.New("ledger-rewritten", "the ledger does not start with the entries that %s seals", name).WithRemedy(remedyRestore)
	default:
		return c, nil
	}
}

// addProofs puts each entry under the newest seal, and under the first timestamp that covers it.
func (x *Excerpt) addProofs(s *corpus.Snapshot) error {
	current, err := readSeal(s, project.Checkpoint)
	if err != nil {
		return err
	}
	x.signer = current.Signer()
	names, err := timestampedCheckpoints(s.Tree)
	if err != nil {
		return err
	}
	kept := make([]checkpoint, len(names))
	for i, name := range names {
		if kept[i], err = readSeal(s, name); err != nil {
			return err
		}
	}
	slices.SortStableFunc(kept, func(a, b checkpoint) int { return cmp.Compare(a.Size, b.Size) })
	prover, err := seal.NewProver(s.Ledger.Entries)
	if err != nil {
		return err
	}
	for _, entry := range x.Entries {
		if entry.Seq > current.Size {
			return failure.New("unsealed-entries", "%s was collected after the last seal", pageOf(entry).Name()).WithRemedy("run cite seal")
		}
		under := []checkpoint{current}
		if i := slices.IndexFunc(kept, func(c checkpoint) bool { return c.Size >= entry.Seq }); i >= 0 {
			answer, _, err := kept[i].readTimestamp(s.Tree)
			if err != nil {
				return failure.New("timestamp-invalid", "the timestamp of %s is not valid: %v", kept[i].name, err).WithRemedy(remedyRestore)
			}
			x.files[kept[i].name+seal.TimestampSuffix], under = answer, append(under, kept[i])
		}
		for _, c := range under {
			x.files[c.name] = c.text
			if x.files[proofFile(entry.Seq, c.name)], err = prover.Prove(c.Checkpoint, entry.Seq); err != nil {
				return err
			}
		}
	}
	return nil
}
