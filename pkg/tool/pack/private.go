package pack

import (
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/pack"
	"github.com/citekit/citekit/pkg/internal/publish/withhold"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// sealingKey returns the user's key if its seal covers the research as it is now, or
// nil. Packing therefore never signs an edit that the user has not sealed.
func sealingKey(call *command.Call, r *status.Research) *keyring.Own {
	sealer := pack.SealerOf(r.Snapshot)
	if file, _, err := r.Tree.Open(project.Checkpoint); err == nil && file.Close() == nil && sealer == "" {
		call.Warnf("the seal does not cover the research as it is now, so cite verify --signer will authorise nothing; run cite seal, and pack again")
	}
	if key, err := keyring.OpenOwn(keyring.Seal, call.Settings.SealKey); err == nil && key.Public == sealer {
		return &key
	}
	return nil
}

// withoutPrivate returns the contents with no private page, and their assessment.
func withoutPrivate(call *command.Call, contents *pack.Contents, r *status.Research, key *keyring.Own) (*pack.Contents, *status.Research, error) {
	view, err := withhold.Private(r.Snapshot)
	if err != nil || view.IsWhole() {
		return contents, r, err
	}
	call.Warnf("%s; --include-private packs it", view.Notice())
	if contents, err = contents.Through(view, key); err != nil {
		return nil, nil, err
	}
	shown, err := pack.Assess(contents)
	if err == nil && pack.SealerOf(r.Snapshot) != "" && pack.SealerOf(shown.Snapshot) == "" {
		call.Warnf("that changes sealed files, and the seal's key is not here, so the package will fail cite verify --signer")
	}
	return contents, shown, err
}

// refusePrivate refuses a page of --only that was read with a login.
func refusePrivate(call *command.Call, pages []pack.Page) (refusal error) {
	for _, page := range pages {
		if page.Private && !call.Flags.Bool("include-private") {
			refusal = refuse(call, failure.New("private-page", "%s is a private page, read with a login or from a private address", page.Name()).
				WithRemedy("if the receiver may read it, pass --include-private"))
		}
	}
	return refusal
}
