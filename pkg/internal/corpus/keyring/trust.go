package keyring

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// Pin is a public key that the user trusts in one role.
type Pin struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
	Key  string `json:"key"`
}

// Pins is the file of trusted keys.
type Pins struct {
	Keys []Pin `json:"keys"`

	path string
}

// OpenPins reads the trusted keys. A missing file holds none.
func OpenPins() (*Pins, error) {
	path, err := pathOf("trust.json")
	if err != nil {
		return nil, err
	}
	pins := &Pins{path: path}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return pins, nil
	} else if err != nil {
		return nil, err
	}
	text, _ := textfile.Decode(data) // what is not text is not JSON either
	if err := json.Unmarshal([]byte(text), pins); err != nil {
		return nil, failure.New("bad-key", "%s: %v", path, err).WithRemedy("mend the file, or delete it and add the keys again")
	}
	return pins, nil
}

// For returns the keys that are trusted in a role.
func (p *Pins) For(role Role) []string {
	var keys []string
	for _, pin := range p.Keys {
		if pin.Role == role {
			keys = append(keys, pin.Key)
		}
	}
	return keys
}

// Add pins a key, or renames it. A name never passes to another key in silence.
func (p *Pins) Add(pin Pin) error {
	if slices.ContainsFunc(p.Keys, func(old Pin) bool { return old.Role == pin.Role && old.Name == pin.Name && old.Key != pin.Key }) {
		return failure.New("key-changed", "another key is pinned as %q", pin.Name).
			WithRemedy("if its owner really has a new key, first run cite trust remove on the old one")
	}
	p.Remove(pin.Key, pin.Role)
	p.Keys = append(p.Keys, pin)
	return nil
}

// Remove unpins a key, given as itself or by name, and reports whether it was
// pinned. No role means every role.
func (p *Pins) Remove(keyOrName string, role Role) bool {
	before := len(p.Keys)
	p.Keys = slices.DeleteFunc(p.Keys, func(pin Pin) bool {
		return (role == "" || pin.Role == role) && (pin.Key == keyOrName || pin.Name == keyOrName)
	})
	return len(p.Keys) < before
}

// Save replaces the file.
func (p *Pins) Save() error {
	data, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	return atomicfile.WritePath(p.path, append(data, '\n'), 0o600)
}

// Resolve returns the public key that a user means: the key itself, the name
// that it is pinned under in this role, or a file that holds it.
func Resolve(typed string, role Role) (string, error) {
	if key := strings.TrimSpace(typed); isPublicKey(key) {
		return key, nil
	}
	if pins, err := OpenPins(); err == nil {
		if i := slices.IndexFunc(pins.Keys, func(pin Pin) bool { return pin.Role == role && pin.Name == typed }); i >= 0 {
			return pins.Keys[i].Key, nil
		}
	}
	if data, err := os.ReadFile(typed); err == nil {
		if text, _ := textfile.Decode(data); isPublicKey(strings.TrimSpace(text)) {
			return strings.TrimSpace(text), nil
		}
	}
	// What was typed is not repeated: it may be the private key.
	return "", failure.New("bad-key", "that is not a public key, the name of a pinned one, or a file that holds one").
		WithRemedy("its owner prints it with: cite seal --print-key")
}

func isPublicKey(text string) bool {
	_, err := note.NewVerifier(text)
	return err == nil
}
