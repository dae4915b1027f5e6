// Package keyring keeps the user's own signing keys, and the public keys that
// they trust. Both live beside the config file, never in a project.
package keyring

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Role is what a key is good for. A key that is trusted in one role is trusted
// in no other.
type Role string

// Seal is the role of a key that signs ledgers.
const Seal Role = "seal"

// Collector is the role of a key that signs the results of requests.
const Collector Role = "collector"

// Worker is the role of a key that signs the pages that a fleet fetches.
const Worker Role = "worker"

// Roles returns every role.
func Roles() []Role { return []Role{Seal, Collector, Worker} }

func pathOf(name string) (string, error) {
	config := settings.ConfigPath()
	if config == "" {
		return "", failure.New("bad-key", "there is no home folder to keep keys in").WithRemedy("set CITE_CONFIG to the path of a file")
	}
	return filepath.Join(filepath.Dir(config), name), nil
}

// Own is one of the user's key pairs.
type Own struct {
	note.Signer
	Public string
	Path   string
	// New says that the key has just been made.
	New bool
}

// OpenOwn returns the user's key for a role, from path or else the usual place.
// It fails with [fs.ErrNotExist] if there is none.
func OpenOwn(role Role, path string) (own Own, err error) {
	if own.Path = path; path == "" {
		if own.Path, err = pathOf(string(role) + ".key"); err != nil {
			return own, err
		}
	}
	data, err := os.ReadFile(own.Path)
	if err != nil {
		return own, err
	}
	private := strings.TrimSpace(string(data))
	if own.Signer, err = note.NewSigner(private); err != nil {
		return own, failure.New("bad-key", "%s is not a signing key", own.Path).WithRemedy("restore it, or move it away to have a new one made")
	}
	// A valid key is PRIVATE+KEY+name+id+base64, of an algorithm byte and the seed.
	seed, _ := base64.StdEncoding.DecodeString(strings.SplitN(private, "+", 5)[4])
	own.Public, err = note.NewEd25519VerifierKey(own.Name(), ed25519.NewKeyFromSeed(seed[1:]).Public().(ed25519.PublicKey))
	return own, err
}

// MakeOwn is [OpenOwn], but makes the key on first use. Only its owner can read it.
func MakeOwn(role Role, path string) (Own, error) {
	own, err := OpenOwn(role, path)
	if !errors.Is(err, fs.ErrNotExist) {
		return own, err
	}
	// The name is published with every signature, so it says nothing of the user.
	private, _, err := note.GenerateKey(rand.Reader, "citekit/"+string(role)+"/"+strings.ToLower(rand.Text()[:8]))
	if err == nil {
		err = createPrivate(own.Path, private+"\n")
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return own, err
	}
	made := err == nil
	own, err = OpenOwn(role, path)
	own.New = made
	return own, err
}

// MakeNamed is [MakeOwn] for one of several keys in a role. The name becomes part of a file's.
func MakeNamed(role Role, name string) (Own, error) {
	path, err := pathOf(string(role) + "-" + name + ".key")
	if err != nil {
		return Own{}, err
	}
	return MakeOwn(role, path)
}

// createPrivate makes a whole file or none, and never replaces one.
func createPrivate(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.CreatePath(path, []byte(text), 0o600)
}
