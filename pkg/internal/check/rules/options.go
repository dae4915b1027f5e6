package rules

import (
	"context"
	"time"

	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/corpus/policy"
	"github.com/citekit/citekit/pkg/internal/corpus/seal"
	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Options are all that a verdict depends on besides the corpus.
type Options struct {
	// Only names the checks to run. Empty means all.
	Only []string
	// Strict makes every warning a failure, but for a redaction's notice.
	Strict bool
	// Deep confirms each quote in the original bytes too.
	Deep bool
	Now  time.Time
	// Format leaves out the rules that came after this package format, so that an
	// old package can be judged as its writer judged it. Zero means every rule.
	Format int

	// MaxAgeDays and StrictEvidence can tighten the project's policy, never loosen it.
	MaxAgeDays     settings.Optional
	StrictEvidence bool

	// Rules run besides those that the project lists, each for at most RuleTimeout.
	Rules       []CustomRule
	RuleTimeout time.Duration

	Seal SealOptions
	// HooksPath is the repository's own core.hooksPath, or "".
	HooksPath string
	// Run is what the stages before the check did.
	Run Run
}

// NewOptions returns the options of a plain "cite check" of the project at root.
func NewOptions(ctx context.Context, root string, s *settings.Values) (Options, error) {
	authorities, err := seal.ReadRoots(s.TSARoots)
	if err != nil {
		return Options{}, err
	}
	signers, err := trustedSigners(s)
	return Options{
		Now:            time.Now(),
		MaxAgeDays:     s.MaxAgeDays,
		StrictEvidence: s.EvidencePolicy == policy.Strict,
		RuleTimeout:    s.RuleTimeout,
		Seal:           SealOptions{Signers: signers, Authorities: authorities},
		// An interrupted pipeline still gets its verdict.
		HooksPath: git.Repo{Dir: root}.LocalHooksPath(context.WithoutCancel(ctx)),
	}, err
}

// Require requires a seal if asked to or if signers are named, who then replace
// the trusted ones. Each is a key, a pinned name or a file.
func (o *SealOptions) Require(seal bool, signers []string) error {
	if o.Required = seal || len(signers) > 0; len(signers) > 0 {
		o.Signers = nil
	}
	for _, typed := range signers {
		key, err := keyring.Resolve(typed, keyring.Seal)
		if err != nil {
			return err
		}
		o.Signers = append(o.Signers, key)
	}
	return nil
}

// trustedSigners returns the pinned keys, and the user's own if they have one.
func trustedSigners(s *settings.Values) ([]string, error) {
	if settings.ConfigPath() == "" {
		return nil, nil
	}
	pins, err := keyring.OpenPins()
	if err != nil {
		return nil, err
	}
	signers := pins.For(keyring.Seal)
	if own, err := keyring.OpenOwn(keyring.Seal, s.SealKey); err == nil {
		signers = append(signers, own.Public)
	}
	return signers, nil
}

// includesFormat reports whether what a package format introduced applies.
func (o Options) includesFormat(format int) bool { return o.Format == 0 || format <= o.Format }

func (o Options) tighten(kit policy.Policy) policy.Policy {
	if o.MaxAgeDays.Set {
		kit.MaxAgeDays = min(kit.MaxAgeDays, o.MaxAgeDays.N)
	}
	if o.StrictEvidence {
		kit.EvidencePolicy = policy.Strict
	}
	return kit
}
