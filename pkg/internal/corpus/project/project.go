// Package project finds a research project and names its files.
package project

import (
	"os"
	"path/filepath"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Paths from the project's root.
const (
	Research  = "research"
	Plan      = "research/plan.json"
	Kit       = "research/kit.json"
	Discovery = "research/DISCOVERY.md"
	Evidence  = "research/EVIDENCE.md"
	Sources   = "research/SOURCES.md"
	Map       = "research/MAP.md"
	Prior     = "research/PRIOR.md"
	Brief     = "research/BRIEF.md"
	Timeline  = "research/TIMELINE.md"
	Dossier   = "research/dossier.html"
	// Audits keeps the snapshots, and Runs the streams of pipelines, which git ignores.
	Audits = "research/audits"
	Runs   = "research/runs"
	// Requests keeps what builders ask for, and the results.
	Requests = "research/requests"
	// Reports keeps the reports that were audited.
	Reports   = "research/reports"
	Witnesses = "research/witnesses.jsonl"
	GateOff   = "research/GATE_OFF"
	Overrides = "research/overrides.log"
	// Withheld lists the private captures that a package leaves out.
	Withheld = "research/withheld.txt"
	// Checkpoint is the newest seal, and Checkpoints keeps the timestamped ones.
	Checkpoint  = "research/checkpoint"
	Checkpoints = "research/checkpoints"

	// Wiki holds the pages that are built from the corpus, and Edges their graph.
	Wiki  = "wiki"
	Edges = "wiki/edges.jsonl"

	Raw       = "research/raw"
	Originals = "research/raw/originals"
	Ledger    = "research/raw/.fetches.jsonl"
	Lock      = "research/raw/.citekit.lock"
	// Pending holds a batch that is being written.
	Pending = "research/raw/.pending"
	// Cache holds what can be deleted without loss. Git ignores it.
	Cache = "research/.cache"
	// Index holds the search index of the corpus.
	Index = "research/.cache/index"
)

// AcceptedSuffix follows a report's name, for the file of its accepted alarms.
const AcceptedSuffix = ".accepted.jsonl"

// OutcomeSuffix follows a saved report's name, for the records of its audit.
const OutcomeSuffix = ".audit.jsonl"

// Markers returns the paths of which any one makes a folder a project.
func Markers() []string { return []string{Discovery, Evidence, Plan, Raw} }

// Find returns the real path of the nearest project at or above the working
// directory, or "" when there is none.
func Find() string {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	for err == nil {
		if IsAt(dir) {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			break
		}
		dir = parent
	}
	return ""
}

// Require is [Find] for a command that cannot work without a project.
func Require() (string, error) {
	if root := Find(); root != "" {
		return root, nil
	}
	return "", failure.New("no-project", "there is no research project here or in any folder above").
		WithRemedy(`start one with: cite init --topic "your topic"`)
}

// IsAt reports whether dir is the root of a project.
func IsAt(dir string) bool {
	for _, marker := range Markers() {
		if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
			return true
		}
	}
	return false
}
