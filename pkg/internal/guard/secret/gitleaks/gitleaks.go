// Package gitleaks finds credentials by gitleaks's rules. Only cite-secrets
// imports it, because the library is large and slow to start.
package gitleaks

import (
	"cmp"
	"fmt"

	"github.com/zricethezav/gitleaks/v8/config"
	"github.com/zricethezav/gitleaks/v8/detect"

	"github.com/citekit/citekit/pkg/internal/guard/secret"
)

// Rules is gitleaks's default rules. No file of a project changes them.
type Rules struct{ forFiles, forDocuments *detect.Detector }

// Load compiles the rules.
func Load() (*Rules, error) {
	forFiles, err := detect.NewDetectorDefaultConfig()
	if err != nil {
		return nil, fmt.Errorf("loading gitleaks's rules: %w", err)
	}
	anyPath := forFiles.Config
	anyPath.Allowlists = nil
	for _, list := range forFiles.Config.Allowlists {
		// By their paths gitleaks would pass over PDFs, lock files and more.
		byValue := &config.Allowlist{Regexes: list.Regexes, RegexTarget: list.RegexTarget, StopWords: list.StopWords}
		if err := byValue.Validate(); err != nil {
			return nil, fmt.Errorf("loading gitleaks's exceptions: %w", err)
		}
		anyPath.Allowlists = append(anyPath.Allowlists, byValue)
	}
	forDocuments := detect.NewDetector(anyPath)
	forDocuments.IgnoreGitleaksAllow = true
	return &Rules{forFiles, forDocuments}, nil
}

// Find returns the credentials in a text.
func (r *Rules) Find(text secret.Text) []secret.Match {
	detector := r.forFiles
	if text.IsDocument {
		detector = r.forDocuments
	}
	var matches []secret.Match
	for _, found := range detector.Detect(detect.Fragment{Raw: text.Body, FilePath: text.Path}) { //nolint:staticcheck // its successor's type is not accepted yet
		matches = append(matches, secret.Match{Leak: secret.Leak{Line: found.StartLine + 1, Kind: found.RuleID}, Value: cmp.Or(found.Secret, found.Match)})
	}
	return matches
}
