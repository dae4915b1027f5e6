package parcel

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/bag"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/dossier"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/standing"
	"github.com/citekit/citekit/pkg/internal/verdict"
	"github.com/citekit/citekit/pkg/stream"
)

// ReasonNewer is the reason of the error for a format that this version cannot judge.
const ReasonNewer = "newer-format"

const askAgain = "ask the sender to pack it again, and compare the hash that cite pack prints"

// Verification answers two questions apart.
type Verification struct {
	// Valid says that the package is whole and safe, and its record undamaged.
	Valid bool
	// BuildAuthorized says that it is valid, and its research approved.
	BuildAuthorized bool
	// Diagnostics are about the package, and then about its research.
	Diagnostics []stream.Diagnostic
	// Bag and Research are nil when the package could not be read that far.
	Bag      *bag.Bag
	Research *standing.Research
}

// Verify judges a package with the receiver's options.
func Verify(r io.ReaderAt, size int64, options verdict.Options) (*Verification, error) {
	v := new(Verification)
	opened, problem := bag.Open(r, size)
	if problem != nil {
		return v.refuse(problem), nil
	}
	account, err := readAccount(opened)
	if problem, isProblem := err.(*bag.Problem); isProblem { //nolint:errorlint // it is never wrapped
		return v.refuse(problem), nil
	} else if err != nil {
		return nil, err
	}
	if problems := opened.Verify(); len(problems) > 0 {
		return v.refuse(problems...), nil
	}
	v.Bag = opened
	if err := v.compare(account); err != nil {
		return nil, err
	}
	if v.Research, err = standing.Assess(corpus.Read(payload{opened}), options); err != nil {
		return nil, err
	}
	v.Valid = !slices.ContainsFunc(v.Diagnostics, func(d stream.Diagnostic) bool { return d.Severity == stream.Fail }) &&
		!slices.ContainsFunc(v.Research.Diagnostics, verdict.BreaksIntegrity)
	v.BuildAuthorized = v.Valid && v.Research.Review.State == standing.ApprovedBrief
	v.Diagnostics = append(v.Diagnostics, v.Research.Diagnostics...)
	return v, nil
}

func (v *Verification) refuse(problems ...*bag.Problem) *Verification {
	for _, p := range problems {
		v.add(stream.Fail, p.Rule, p.File, p.Message, askAgain)
	}
	return v
}

func (v *Verification) add(severity stream.Severity, rule, file, message, remedy string) {
	v.Diagnostics = append(v.Diagnostics, stream.Diagnostic{Check: "package", Rule: rule, Severity: severity, File: file, Message: message, Remedy: remedy})
}

// readAccount comes before the manifests, which a newer format may have changed.
func readAccount(b *bag.Bag) (Account, error) {
	const largest = 1 << 20
	var account Account
	text, err := corpus.ReadFile(bagTree{b}, accountFile, largest)
	if format := gjson.Get(text, "format").Num; err == nil && json.Valid([]byte(text)) && format > Format {
		return account, failure.New(ReasonNewer, "cannot tell: the package has format %v, and this citekit reads up to %d", format, Format).
			WithRemedy("verify it with a newer citekit; sha256sum -c can still check its files")
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), &account)
	}
	if err != nil || account.Format != Format {
		return account, &bag.Problem{Rule: "not-a-package", File: accountFile, Message: "it has no valid " + accountFile}
	}
	return account, nil
}

// bagTree reads a bag's files by their whole names.
type bagTree struct{ *bag.Bag }

func (bagTree) List(string) ([]corpus.Listed, error) { return nil, nil }

// compare holds the package's word against its files, judged as they were when packed.
func (v *Verification) compare(said Account) error {
	r, err := Assess(payload{v.Bag})
	if err != nil {
		return err
	}
	found := accountOf(r)
	// Another version may have other rules, so only a claim of more than is there is false.
	for _, claim := range []struct {
		name        string
		said, found bool
	}{
		{"that a build is authorised", said.BuildAuthorized || said.State == standing.ApprovedBrief, found.BuildAuthorized},
		{"that the map is classified", said.MapClassified, found.MapClassified},
		{"that the findings are reviewed", said.FindingsReviewed, found.FindingsReviewed},
		{"that the brief is reviewed", said.BriefReviewed, found.BriefReviewed},
		{fmt.Sprintf("that the ledger has %d entries", said.Entries), true, said.Entries == found.Entries},
	} {
		if claim.said && !claim.found {
			v.add(stream.Fail, "account-false", accountFile, "it says "+claim.name+", and the files do not bear that out", askAgain)
		}
	}
	if len(v.Diagnostics) == 0 {
		v.add(stream.Pass, "whole", "", fmt.Sprintf("%d files as they were packed", len(v.Bag.Names)), "")
	}
	var page bytes.Buffer
	if packed, _ := v.Bag.ReadFile(dossierFile); dossier.Write(&page, r) != nil || !bytes.Equal(packed, page.Bytes()) {
		v.add(stream.Warn, "dossier-differs", dossierFile, "the dossier is not what this citekit makes of the files: it was edited, or made by another version",
			"unpack the package, and read the one that cite render dossier makes there")
	}
	return nil
}
