// Package secret finds credentials in text, by gitleaks's rules and by
// citekit's own keys.
//
// # Promises
//
// A [Leak] holds no part of the secret, so a caller cannot print one. Finding
// none does not show that there is none.
package secret

import (
	"slices"
	"strings"

	"github.com/zricethezav/gitleaks/v8/detect"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Leak is a line that seems to hold a secret of some kind, such as "github-pat".
type Leak struct {
	Line int
	Kind string
}

// Scanner looks for secrets. It may be used from any goroutine.
type Scanner struct {
	detector *detect.Detector
	keys     []string
}

// NewScanner returns a Scanner that also knows the user's own API keys.
func NewScanner(s *settings.Values) (*Scanner, error) {
	const shortest = 12 // a shorter one is a placeholder, and would match prose
	detector, err := detect.NewDetectorDefaultConfig()
	return &Scanner{detector, slices.DeleteFunc(s.Secrets(), func(key string) bool { return len(key) < shortest })}, err
}

// Scan returns a file's leaks, at most one a line, in order. A line with
// "gitleaks:allow" in it has none.
func (s *Scanner) Scan(path, text string) []Leak {
	leaks := s.ScanOwn(path, text)
	for _, found := range s.detector.Detect(detect.Fragment{Raw: text, FilePath: path}) { //nolint:staticcheck // its successor's type is not accepted yet
		leaks = append(leaks, Leak{found.StartLine + 1, found.RuleID})
	}
	slices.SortStableFunc(leaks, func(a, b Leak) int { return a.Line - b.Line })
	return slices.CompactFunc(leaks, func(a, b Leak) bool { return a.Line == b.Line })
}

func (s *Scanner) ownKind(line string) string {
	switch {
	case strings.HasPrefix(strings.TrimSpace(line), "PRIVATE+KEY+"):
		return "signing-key"
	case slices.ContainsFunc(s.keys, func(key string) bool { return strings.Contains(line, key) }):
		return "configured-key"
	}
	return ""
}

// ScanOwn is [Scanner.Scan] for citekit's own keys alone.
func (s *Scanner) ScanOwn(_, text string) []Leak {
	var leaks []Leak
	number := 0
	for line := range strings.Lines(text) {
		number++
		if kind := s.ownKind(line); kind != "" && !strings.Contains(line, "gitleaks:allow") {
			leaks = append(leaks, Leak{number, kind})
		}
	}
	return leaks
}
