package merge

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

// journalFile, in the git folder, says how far an unfinished merge has come.
const journalFile = "citekit-merge.json"

// step is a part of a merge. Each can be repeated, but for git's, which is undone first.
type step string

const (
	checking   step = "checking"
	gitMerging step = "git-merging"
	writing    step = "writing"
	redacting  step = "redacting"
)

type journal struct {
	Step   step   `json:"step"`
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
	// Name is what the user called their commit, which conflict markers repeat.
	Name string `json:"name"`
	// Edited are the paths that had uncommitted changes before git ran, as bytes
	// since a path need not be UTF-8.
	Edited [][]byte `json:"edited,omitempty"`
}

func (b *branches) inGitDir(name string) string { return filepath.Join(b.GitDir, name) }

func (b *branches) begin(s step) error {
	b.journal.Step, b.journal.Ours, b.journal.Theirs, b.journal.Name = s, b.ours.Commit, b.theirs.Commit, b.theirs.Name
	data, err := json.Marshal(b.journal)
	if err != nil {
		return err
	}
	return atomicfile.WritePath(b.inGitDir(journalFile), data, 0o666)
}

// close ends the journal, unless the merge failed and left the next run something to do.
func (b *branches) close(isDone bool) error {
	defer b.Lock.Close()
	if isDone || b.journal.Step == checking && len(b.gitLocks()) == 0 {
		return removeIfThere(b.inGitDir(journalFile))
	}
	return nil
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// lock keeps other merges out. Git inherits the lock, so this also waits for a
// git that has outlived a killed merge.
func (b *branches) lock(ctx context.Context) (err error) {
	if b.Lock, err = os.Open(b.GitDir); err != nil {
		return err
	}
	if !waitFor(ctx, time.Minute, func() bool { return scratch.TryLock(b.Lock) }) {
		return failure.New("merge-in-progress", "another cite merge is still running here").WithRemedy("run this again when it has ended")
	}
	return nil
}

func waitFor(ctx context.Context, longest time.Duration, isReady func() bool) bool {
	for deadline := time.Now().Add(longest); !isReady(); time.Sleep(20 * time.Millisecond) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// gitLocks returns the lock files that exist, of those that git takes in a merge.
func (b *branches) gitLocks() (paths []string) {
	for _, name := range []string{"index", "ORIG_HEAD", "AUTO_MERGE", "MERGE_RR"} {
		if path := b.inGitDir(name + ".lock"); exists(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// recover reads the journal of a merge that did not end, and brings the repository
// to a state from which the merge can run again.
func (b *branches) recover(ctx context.Context) error {
	scratch.Sweep(b.GitDir)
	data, err := os.ReadFile(b.inGitDir(journalFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	head, err := b.Commit(ctx, "HEAD")
	if err != nil {
		return err
	}
	var last journal
	isUnfinished := json.Unmarshal(data, &last) == nil && last.Ours == head
	if err := b.clearGitLocks(ctx, isUnfinished); err != nil || !isUnfinished {
		return err
	}
	if last.Step == gitMerging && !b.hasGitFinished(ctx) {
		if err := b.undoGitMerge(ctx, last); err != nil {
			return err
		}
	}
	b.last = last
	return nil
}

// clearGitLocks removes the locks that an unfinished merge's git left. Any other
// lock is another program's, and is only waited for.
func (b *branches) clearGitLocks(ctx context.Context, isUnfinished bool) error {
	if waitFor(ctx, time.Second, func() bool { return len(b.gitLocks()) == 0 }) && !isUnfinished {
		return nil
	} else if !isUnfinished {
		return failure.New("git-error", "another git has locked the repository, so nothing was merged").
			WithRemedy("wait for it; if none is running, delete the .lock files in %s", b.GitDir)
	}
	stashed, _ := filepath.Glob(b.inGitDir("index.stash.*")) // git merge makes these to save the working tree
	err := ctx.Err()
	for _, path := range slices.Concat(b.gitLocks(), stashed) {
		if err == nil {
			err = removeIfThere(path)
		}
	}
	return err
}

// hasGitFinished reports whether git merge has written all of its state, of which MERGE_MODE is the last.
func (b *branches) hasGitFinished(ctx context.Context) bool {
	_, noHead := b.Commit(ctx, git.MergeHead)
	return noHead == nil && b.hasAutoMerge(ctx) && exists(b.inGitDir("MERGE_MODE"))
}

// hasAutoMerge reports whether git has recorded the tree that its merge wrote.
// An old git does not, and a full disk can lose the record.
func (b *branches) hasAutoMerge(ctx context.Context) bool {
	_, err := b.Output(ctx, "rev-parse", "--verify", "AUTO_MERGE^{tree}")
	return err == nil
}
