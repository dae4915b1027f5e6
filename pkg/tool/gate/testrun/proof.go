// Package testrun runs a project's tests, and keeps the fact that they passed.
//
// # Promises
//
// A proof names the content of every tracked or unignored file of the working
// tree, less the JUnit report, and the commands that were run. It outlives
// staging and committing, but no edit. A run that does not pass leaves no
// proof, not even an earlier one.
//
// It is a plain file in the git folder, and is not signed: it guards against
// forgetting and wishful reports, not against someone who forges it.
package testrun

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/citekit/citekit/pkg/internal/corpus/policy"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/sys/realpath"
)

// FileName is the name of the stored proof. Each linked working tree has its own.
const FileName = "citekit-proof.json"

// Suite is a project's tests.
type Suite struct {
	Worktree git.Worktree
	// Root is the project's folder, in which the tests run.
	Root string
	policy.Verify
}

// Proof says that a suite passed.
type Proof struct {
	At      time.Time
	Command []string
	Judge   []string
	JUnit   string
	// Tests is how many ran, or 0 where there is no report to count them in.
	Tests int
	Files git.Files
}

// proofFile is the file's form. Paths are bytes, since JSON would alter one that is not UTF-8.
type proofFile struct {
	At      time.Time   `json:"at"`
	Command []string    `json:"command"`
	Judge   []string    `json:"judge,omitempty"`
	JUnit   string      `json:"junit,omitempty"`
	Tests   int         `json:"tests,omitempty"`
	Paths   [][]byte    `json:"paths"`
	Entries []git.Entry `json:"entries"`
}

// IsOf reports whether p was made by running these tests in this way.
func (p *Proof) IsOf(s Suite) bool {
	return slices.Equal(p.Command, s.Command) && slices.Equal(p.Judge, s.Judge) && p.JUnit == s.JUnit
}

// Stored returns the last proof. It is nil if there is none, or only a damaged one.
func (s Suite) Stored() (*Proof, error) {
	data, err := os.ReadFile(s.storePath())
	if err != nil {
		return nil, ignoreMissing(err)
	}
	var file proofFile
	if json.Unmarshal(data, &file) != nil || len(file.Paths) != len(file.Entries) {
		return nil, nil
	}
	files := make(git.Files, len(file.Paths))
	for i, path := range file.Paths {
		files[string(path)] = file.Entries[i]
	}
	return &Proof{file.At, file.Command, file.Judge, file.JUnit, file.Tests, files}, nil
}

func (s Suite) store(p *Proof) error {
	file := proofFile{At: p.At, Command: p.Command, Judge: p.Judge, JUnit: p.JUnit, Tests: p.Tests}
	for path, entry := range p.Files {
		file.Paths, file.Entries = append(file.Paths, []byte(path)), append(file.Entries, entry)
	}
	data, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return os.WriteFile(s.storePath(), data, 0o666) // a torn file reads as no proof
}

func (s Suite) storePath() string { return filepath.Join(s.Worktree.GitDir, FileName) }

// Content returns the files that a proof made now would name.
func (s Suite) Content(ctx context.Context) (git.Files, error) {
	report, err := s.ReportPath()
	if err != nil {
		return nil, err
	}
	files, err := s.Worktree.Working(ctx)
	delete(files, report)
	return files, err
}

// ReportPath returns the JUnit report's path from the top of the working tree, or "".
func (s Suite) ReportPath() (string, error) {
	if s.JUnit == "" {
		return "", nil
	}
	path, inside := realpath.Within(s.Worktree.Dir, realpath.From(s.Root, s.JUnit))
	if !inside {
		return "", failure.New("bad-policy", "verify.junit lies outside the repository: %s", s.JUnit).
			WithRemedy("name a file inside it in %s; the report is deleted before each run", project.Kit)
	}
	return path, nil
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
