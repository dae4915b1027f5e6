package request

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/request"
	"github.com/citekit/citekit/pkg/internal/reunion"
	"github.com/citekit/citekit/pkg/internal/userstate"
)

// The contents of a server's folder.
const (
	lockFile   = "lock"
	jobFile    = "job.json"
	copyPrefix = "copy-"
)

// job is an answer that is owed to the branch. It is saved once the run has
// ended and deleted once it is pushed, so a kill between them costs nothing.
type job struct {
	// Base is the commit that Copy, the folder of the run, was made from.
	Base   string         `json:"base"`
	Copy   string         `json:"copy,omitempty"`
	Result request.Result `json:"result"`
}

func (j *job) refuse(reason, message string) {
	j.Result.State, j.Result.Reason, j.Result.Message = request.Refused, reason, message
	j.Copy, j.Result.Items = "", nil
}

func (j *job) captured() (urls []string) {
	for _, item := range j.Result.Items {
		if item.Entry != "" {
			urls = append(urls, item.URL)
		}
	}
	return urls
}

func (s *server) owe(j job) error { return userstate.Save(filepath.Join(s.dir, jobFile), j) }

// deliverOwed pushes the saved job, if there is one, and clears what runs left behind.
func (s *server) deliverOwed(ctx context.Context) error {
	path := filepath.Join(s.dir, jobFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		s.sweep()
		return nil
	}
	var j job
	if err == nil {
		err = json.Unmarshal(data, &j)
	}
	if err == nil {
		err = s.deliver(ctx, j)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return failure.New("push-failed", "the answer to %s is kept, but not pushed: %v", j.Result.ID, err).
			WithRemedy("serve again, which does not collect it again; or to give it up, delete %s", path)
	}
	defer s.sweep()
	return os.Remove(path)
}

func (s *server) sweep() {
	entries, _ := os.ReadDir(s.dir) // the next round tries again
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), copyPrefix) {
			_ = os.RemoveAll(filepath.Join(s.dir, entry.Name())) // the stages of a killed run may still be writing
		}
	}
}

// recordFiles are what collecting writes, besides captures and originals. No
// other file of the project enters a run, or is changed by one.
var recordFiles = []string{project.Ledger, project.Evidence, project.Sources, project.Witnesses}

func isRecord(name string) bool { return corpus.IsStored(name) || slices.Contains(recordFiles, name) }

func readRecord(tree corpus.Tree) (reunion.Files, error) {
	const largest = 1 << 30
	names := slices.Clone(recordFiles)
	for _, dir := range []string{project.Raw, project.Originals} {
		listed, err := tree.List(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, file := range listed {
			if corpus.IsStored(file.Path) {
				names = append(names, file.Path)
			}
		}
	}
	files := reunion.Files{}
	for _, name := range names {
		if text, err := corpus.ReadFile(tree, name, largest); err == nil {
			files[name] = text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}

// copyRecord gives each run a new folder, which the stages of a killed one cannot reach.
func (s *server) copyRecord(t tip) (dir string, err error) {
	files, err := readRecord(t)
	if err != nil {
		return "", err
	}
	// What cannot be merged with itself could not be delivered.
	version := reunion.Version{Name: "the branch", Files: files}
	if _, err := reunion.Merge(reunion.Input{Base: version, Ours: version, Theirs: version}); err != nil {
		return "", err
	}
	if dir, err = os.MkdirTemp(s.dir, copyPrefix); err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	err = root.MkdirAll(project.Originals, 0o700)
	for name, text := range files {
		if err == nil {
			err = root.WriteFile(name, []byte(text), 0o600)
		}
	}
	return dir, err
}
