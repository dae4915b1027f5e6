package rules

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/seal"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// SealOptions say what is demanded of the ledger's past.
type SealOptions struct {
	// Required demands a seal of every entry, by one of the Signers.
	Required bool
	Signers  []string
	// Authorities are the roots for timestamps. Nil means the system's.
	Authorities *x509.CertPool
	// Extends are earlier ledgers that this one must start with, or have merged.
	Extends []EarlierLedger
}

// EarlierLedger is the text of a ledger, and where it is from.
type EarlierLedger struct{ Name, Text string }

const restoreSealedRemedy = "restore the ledger and its captures from git or a backup"

var sealCheck = &Check{
	Name:     "seal",
	Doc:      "The ledger still starts with the entries that cite seal signed, and with --require-seal or --signer the other files are as they were sealed. The signed file is called a checkpoint. This check is silent if there is no seal and no flag requires one.",
	PassRule: "sealed",
	examined: describeSeals,
	Rules: []*Rule{
		{
			Name:     "checkpoint-invalid",
			Severity: stream.Fail,
			Doc:      "A checkpoint cannot be read, or its signature is not valid.",
			Remedy:   "restore it from git or a backup",
			run: func(p *pass) {
				for _, c := range p.checkpoints() {
					if c.err != nil {
						p.reportf(c.path, 1, "the checkpoint is not valid: %v", withoutPath(c.err))
					}
				}
			},
		},
		{
			Name:     "ledger-cut",
			Severity: stream.Fail,
			Doc:      "The ledger has fewer entries than were sealed.",
			Remedy:   restoreSealedRemedy,
			run: eachCheckpoint(func(p *pass, c *checkpoint) {
				if have := len(p.Ledger.Entries); have < c.Size {
					p.reportf(project.Ledger, p.Ledger.Lines+1, "the ledger ends after %s, and %s seals %d", plain.Count(have, "entry"), c.path, c.Size)
				}
			}),
		},
		{
			Name:     "ledger-rewritten",
			Severity: stream.Fail,
			Doc:      "The ledger's entries differ from those that were sealed. This catches a rewrite in which every hash was recomputed.",
			Remedy:   restoreSealedRemedy + "; --extends REV names the first entry that differs",
			run: eachCheckpoint(func(p *pass, c *checkpoint) {
				if len(p.Ledger.Entries) >= c.Size && !c.Covers(p.Ledger.Entries) {
					p.reportf(project.Ledger, p.Ledger.Entries[c.Size-1].Line, "the entries up to here are not those that %s seals", c.path)
				}
			}),
		},
		{
			Name:     "seal-missing",
			Severity: stream.Fail,
			Doc:      "With --require-seal or --signer: the ledger has not been sealed, so research/checkpoint does not exist.",
			Remedy:   "cite seal",
			run: func(p *pass) {
				if p.Seal.Required && !slices.ContainsFunc(p.checkpoints(), (*checkpoint).isCurrent) {
					p.reportf(project.Checkpoint, 0, "the ledger is not sealed")
				}
			},
		},
		{
			Name:     "signer-untrusted",
			Severity: stream.Fail,
			Doc:      "With --signer: the ledger was sealed by a different key. With --require-seal: it was sealed by a key that is not yours, and that you have not pinned with cite trust add.",
			Remedy:   "get the signer's key from them, not from the project, and pin it: cite trust add KEY",
			run: eachCheckpoint(func(p *pass, c *checkpoint) {
				if p.Seal.Required && c.isCurrent() && !slices.Contains(p.Seal.Signers, c.Key) {
					p.reportf(c.path, 1, "the ledger was sealed by %s, which is not a key that you accept", c.Signer())
				}
			}),
		},
		{
			Name:     "unsealed-entries",
			Severity: stream.Fail,
			Doc:      "With --require-seal or --signer: entries were added to the ledger after it was last sealed.",
			Remedy:   "cite seal",
			run: eachCheckpoint(func(p *pass, c *checkpoint) {
				if added := p.Ledger.Entries[min(c.Size, len(p.Ledger.Entries)):]; p.Seal.Required && c.isCurrent() && len(added) > 0 {
					p.reportf(project.Ledger, added[0].Line, "the seal leaves out %s, from this one on", plain.Count(len(added), "entry"))
				}
			}),
		},
		{
			Name:     "unsealed-changes",
			Severity: stream.Fail,
			Doc:      "With --require-seal or --signer: a table, the brief, kit.json, one of its rules or another file of research/ was edited, added or removed after the seal.",
			Remedy:   "if you made the change, run cite seal; if not, restore the file",
			run:      eachCheckpoint(reportUnsealedChanges),
		},
		{
			Name:     "seal-outdated",
			Severity: stream.Warn,
			Doc:      "With --require-seal or --signer: the seal is of the first format, which covers only the ledger. Anyone could have rewritten the tables, kit.json or the brief.",
			Remedy:   "have the signer review the research, and run cite seal again",
			run: eachCheckpoint(func(p *pass, c *checkpoint) {
				if p.Seal.Required && c.isCurrent() && !c.CoversFiles() {
					p.reportf(c.path, 1, "the seal proves the captures, but does not cover the tables, kit.json or the brief, so it authorises no build")
				}
			}),
		},
		{
			Name:     "timestamp-invalid",
			Severity: stream.Fail,
			Doc:      "The timestamp of a checkpoint in research/checkpoints is missing, has no valid signature, or is for a different checkpoint. It also fails if you set tsa-ca and another authority issued the timestamp.",
			Remedy:   "restore it from git or a backup",
			run: eachCheckpoint(func(p *pass, c *checkpoint) {
				if c.stampErr != nil {
					p.reportf(c.path+seal.TimestampSuffix, 0, "the timestamp is not valid: %v", withoutPath(c.stampErr))
				} else if c.untrusted != nil && p.Seal.Authorities != nil {
					p.reportf(c.path+seal.TimestampSuffix, 0, "the timestamp is by %s: %v", c.stamp.Authority, c.untrusted)
				}
			}),
		},
		{
			Name:     "timestamp-untrusted",
			Severity: stream.Warn,
			Doc:      "This system does not trust the authority that issued a timestamp, so the time in it is not confirmed.",
			Remedy:   "if you trust the authority, give its root certificate with --tsa-ca FILE",
			run: eachCheckpoint(func(p *pass, c *checkpoint) {
				if c.untrusted != nil && p.Seal.Authorities == nil {
					p.reportf(c.path+seal.TimestampSuffix, 0, "the timestamp is by %s: %v", c.stamp.Authority, c.untrusted)
				}
			}),
		},
		{
			Name:     "not-extended",
			Severity: stream.Fail,
			Doc:      "With --extends REV: an entry that the ledger had at that git revision was changed or removed. An entry that cite merge moved still counts as present.",
			Remedy:   "a ledger is only ever appended to; restore it from that revision, or bring that revision in with cite merge",
			run:      reportNotExtended,
		},
	},
}

// checkpoint is a checkpoint's file. Only a kept one has a timestamp.
type checkpoint struct {
	seal.Checkpoint
	path string
	err  error

	stamp               seal.Timestamp
	stampErr, untrusted error
}

func (c *checkpoint) isCurrent() bool { return c.path == project.Checkpoint }

func (s *checkInput) readCheckpoints() []*checkpoint {
	names := []string{project.Checkpoint}
	kept, err := s.Tree.List(project.Checkpoints)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return []*checkpoint{{path: project.Checkpoints, err: err}}
	}
	for _, file := range kept {
		if name := strings.TrimSuffix(file.Path, seal.TimestampSuffix); !strings.HasPrefix(path.Base(name), ".") && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	var checkpoints []*checkpoint
	for _, name := range names {
		if c := s.readCheckpoint(name); !c.isCurrent() || !errors.Is(c.err, fs.ErrNotExist) {
			checkpoints = append(checkpoints, c)
		}
	}
	return checkpoints
}

func (s *checkInput) readCheckpoint(name string) *checkpoint {
	c := &checkpoint{path: name}
	var text, answer string
	if text, c.err = corpus.ReadFile(s.Tree, name, seal.MaxBytes); c.err == nil {
		c.Checkpoint, c.err = seal.Open(text)
	}
	if c.err != nil || c.isCurrent() {
		return c
	}
	if answer, c.stampErr = corpus.ReadFile(s.Tree, name+seal.TimestampSuffix, seal.MaxBytes); c.stampErr == nil {
		c.stamp, c.stampErr = seal.OpenTimestamp(text, []byte(answer))
	}
	if c.stampErr == nil {
		c.untrusted = c.stamp.Trusted(s.Seal.Authorities)
	}
	return c
}

func eachCheckpoint(judge func(*pass, *checkpoint)) func(*pass) {
	return func(p *pass) {
		for _, c := range p.checkpoints() {
			if c.err == nil {
				judge(p, c)
			}
		}
	}
}

// changedParts returns nothing unless c is the newest seal, and covers files and every entry.
func (s *checkInput) changedParts(c *checkpoint) ([]string, error) {
	if !c.isCurrent() || !c.CoversFiles() || c.Size != len(s.Ledger.Entries) || !c.Covers(s.Ledger.Entries) {
		return nil, nil
	}
	return c.ChangedParts(s.Tree, s.Ledger.Entries)
}

func reportUnsealedChanges(p *pass, c *checkpoint) {
	if !p.Seal.Required {
		return
	}
	changed, err := p.changedParts(c)
	if err != nil {
		p.reportf(project.Research, 0, "the sealed files cannot be listed: %v", err)
	}
	for _, part := range changed {
		file := part
		if !strings.HasPrefix(part, project.Research) {
			file = c.path
		}
		p.reportf(file, 0, "%s was edited, added or removed after the seal", seal.DescribePart(part))
	}
}

// describeSealedFiles says how far the newest seal goes beyond the ledger.
func (s *checkInput) describeSealedFiles(c *checkpoint) []string {
	if !c.CoversFiles() {
		return []string{"the seal is of the first format, so it does not cover the tables, kit.json or the brief"}
	}
	changed, _ := s.changedParts(c) // a tree that cannot be listed is no fault unless a seal is required
	if len(changed) == 0 {
		return nil
	}
	return []string{"changed since the seal: " + strings.Join(mapSlice(changed, seal.DescribePart), ", ")}
}

func reportNotExtended(p *pass) {
	for _, earlier := range p.Seal.Extends {
		was := ledger.Parse(earlier.Text)
		switch i, have := p.Ledger.FirstLost(was), len(p.Ledger.Entries); {
		case i >= have:
			p.reportf(project.Ledger, p.Ledger.Lines+1, "the ledger ends after %s, and has %d at %s", plain.Count(have, "entry"), len(was.Entries), earlier.Name)
		case i >= 0:
			p.reportf(project.Ledger, p.Ledger.Entries[i].Line, "entry %d is not what it was at %s", i+1, earlier.Name)
		}
	}
}

func describeSeals(s *checkInput) (int, string) {
	var facts []string
	for _, c := range s.checkpoints() {
		switch {
		case !c.isCurrent():
			facts = append(facts, fmt.Sprintf("%d timestamped at %s by %s", c.Size, c.stamp.Time.Format(time.RFC3339), c.stamp.Authority))
		case slices.Contains(s.Seal.Signers, c.Key):
			facts = append(facts, fmt.Sprintf("%d of %s sealed by the trusted key %s", c.Size, plain.Count(len(s.Ledger.Entries), "entry"), c.Signer()))
		default:
			facts = append(facts, fmt.Sprintf("%d of %s sealed by %s, which is not pinned", c.Size, plain.Count(len(s.Ledger.Entries), "entry"), c.Signer()))
		}
	}
	for _, earlier := range s.Seal.Extends {
		facts = append(facts, fmt.Sprintf("the ledger extends the %s at %s", plain.Count(len(ledger.Parse(earlier.Text).Entries), "entry"), earlier.Name))
	}
	for _, c := range s.checkpoints() {
		if c.isCurrent() {
			facts = append(facts, s.describeSealedFiles(c)...)
		}
	}
	return len(facts), strings.Join(facts, "; ")
}
