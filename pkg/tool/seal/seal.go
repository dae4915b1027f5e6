// Package seal is "cite seal", which signs the research.
package seal

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/seal"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "seal",
		Summary: "sign the research as it stands, so that later tampering shows",
		Description: `It writes research/checkpoint, signed with a key that is kept beside your config
file and made on first use. Give others the public key, for cite trust add.

The seal covers the ledger of fetches, the tables, the brief, kit.json with its
rules, and the other files of research/. Seal again after you edit any of them.

It signs nothing, and exits 1, if a saved page, the ledger or an earlier seal
has been altered.`,
		Example:  "cite seal --tsa https://tsa.example.com\ncite seal --print-key",
		Settings: settings.Seal,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "print-key", Usage: "print your public key, and seal nothing", HideDefault: true},
		},
		Run: run,
	}
}

// sealRecord is the record that describes a new seal.
type sealRecord struct {
	File      string    `json:"file"`
	Size      int       `json:"size"`
	Root      string    `json:"root"`
	Key       string    `json:"key"`
	Kept      string    `json:"kept,omitempty"`
	Timestamp time.Time `json:"timestamp,omitzero"`
	Authority string    `json:"authority,omitempty"`
}

func (sealRecord) RecordType() stream.Type { return "seal" }

func run(ctx context.Context, call *command.Call) error {
	if call.Flags.Bool("print-key") {
		key, err := ownKey(call)
		if err == nil {
			call.Out.Text.Line(terminal.Plain.Of("%s", key.Public))
		}
		return err
	}
	root, err := project.Require()
	if err != nil {
		return err
	}
	snapshot, err := corpus.Open(root)
	if err != nil {
		return err
	}
	if err := refuseDamage(ctx, call, root, snapshot); err != nil {
		return err
	}
	result, files, err := sign(ctx, call, snapshot)
	if err != nil {
		return err
	}
	if err := corpus.WriteFiles(root, files...); err != nil {
		return err
	}
	return report(call, result)
}

func ownKey(call *command.Call) (keyring.Own, error) {
	key, err := keyring.MakeOwn(keyring.Seal, call.Settings.SealKey)
	if key.New {
		call.Warnf("made a signing key at %s; back it up, and keep it secret", key.Path)
	}
	if err == nil && isInProject(key.Path) {
		call.Warnf("%s is inside the project: never commit it", key.Path)
	}
	return key, err
}

func isInProject(file string) bool {
	file, _ = filepath.Abs(file) // without a working folder there is no project either
	relative, err := filepath.Rel(project.Find(), file)
	return err == nil && filepath.IsLocal(relative)
}

// refuseDamage keeps a seal from vouching for a corpus that was tampered with,
// or from replacing the seal that shows it.
func refuseDamage(ctx context.Context, call *command.Call, root string, snapshot *corpus.Snapshot) error {
	options, err := rules.NewOptions(ctx, root, call.Settings)
	if err != nil {
		return err
	}
	options.Only = []string{"provenance", "seal"}
	judged, err := rules.Judge(snapshot, options)
	if err != nil {
		return err
	}
	damage := slices.DeleteFunc(judged.Diagnostics, func(d stream.Diagnostic) bool { return !rules.BreaksIntegrity(d) })
	switch {
	case len(damage) > 0:
		return refuse(call, damage, failure.New("corpus-damaged", "nothing was sealed, since the corpus does not hold"))
	case len(snapshot.Ledger.Entries) == 0:
		return refuse(call, nil, failure.New("ledger-empty", "there is nothing to seal yet").WithRemedy("collect a page, or register a prior"))
	}
	return nil
}

func refuse(call *command.Call, damage []stream.Diagnostic, refusal *failure.Error) error {
	if call.Out.Format == command.Text {
		terminal.PrintDiagnostics(call.Out.Text, damage)
		damage = nil
	}
	for _, d := range damage {
		if err := call.Out.Write(d); err != nil {
			return err
		}
	}
	return cmp.Or[error](call.Out.Write(failure.Record(call.Stage, refusal)), command.ErrNo)
}

// sign returns the files in the order to write them, the checkpoint last.
func sign(ctx context.Context, call *command.Call, snapshot *corpus.Snapshot) (sealRecord, []corpus.File, error) {
	key, err := ownKey(call)
	if err != nil {
		return sealRecord{}, nil, err
	}
	entries := snapshot.Ledger.Entries
	files, err := seal.HashFiles(snapshot.Tree, entries)
	if err != nil {
		return sealRecord{}, nil, err
	}
	checkpoint, err := seal.Sign(entries, files, key, key.Public)
	if err != nil {
		return sealRecord{}, nil, err
	}
	result := sealRecord{File: project.Checkpoint, Size: len(entries), Root: seal.Root(entries).String(), Key: key.Public}
	current := corpus.File{Path: project.Checkpoint, Data: checkpoint}
	if call.Settings.TSA == "" {
		return result, []corpus.File{current}, nil
	}
	answer, stamp, err := timestamp(ctx, call, string(checkpoint))
	if err != nil {
		return sealRecord{}, nil, failure.New("timestamp-failed", "no timestamp from %s, so nothing was sealed: %v", urls.Redact(call.Settings.TSA), err).
			WithRemedy("try again, or seal without --tsa")
	}
	// Named by the answer, so that a later timestamp never replaces an earlier one.
	result.Kept = path.Join(project.Checkpoints, fmt.Sprintf("%06d-%s", len(entries), digest.Of(answer)[:8]))
	result.Timestamp, result.Authority = stamp.Time, stamp.Authority
	return result, []corpus.File{{Path: result.Kept + seal.TimestampSuffix, Data: answer}, {Path: result.Kept, Data: checkpoint}, current}, nil
}

func timestamp(ctx context.Context, call *command.Call, checkpoint string) ([]byte, seal.Timestamp, error) {
	authority := call.Settings.TSA
	client, err := web.New(call.Settings, []string{authority})
	if err != nil {
		return nil, seal.Timestamp{}, err
	}
	answer, stamp, err := seal.RequestTimestamp(checkpoint, func(query []byte) ([]byte, error) {
		header := http.Header{"Content-Type": {"application/timestamp-query"}, "Accept": {"application/timestamp-reply"}}
		response, err := client.Do(ctx, web.Request{Method: http.MethodPost, URL: authority, Header: header, Body: query})
		if err != nil {
			return nil, err
		}
		if response.Status != http.StatusOK {
			return nil, fmt.Errorf("HTTP %d %s", response.Status, response.StatusText)
		}
		return response.Body, nil
	})
	if err != nil {
		return nil, stamp, err
	}
	roots, err := seal.ReadRoots(call.Settings.TSARoots)
	if untrusted := stamp.Trusted(roots); untrusted != nil && roots != nil {
		return nil, stamp, untrusted
	} else if untrusted != nil {
		call.Warnf("this system does not know the authority %s; to check it, give its root with --tsa-ca", stamp.Authority)
	}
	return answer, stamp, err
}

func report(call *command.Call, s sealRecord) error {
	if call.Out.Format != command.Text {
		return call.Out.Write(s)
	}
	out := call.Out.Text
	out.Line(terminal.Label(terminal.Green, "sealed"), terminal.Plain.Of("%s and the other files, in %s", plain.Count(s.Size, "entry"), s.File))
	out.Line(terminal.Label(terminal.Faint, "key"), terminal.Plain.Of("%s", s.Key))
	if s.Kept != "" {
		out.Line(terminal.Label(terminal.Faint, "time"), terminal.Plain.Of("%s by %s", s.Timestamp.Format(time.RFC3339), s.Authority), terminal.Aside(s.Kept))
	}
	return out.Err()
}
