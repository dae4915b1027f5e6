package verify

import (
	"bytes"
	"io"
	"os"

	"filippo.io/age"
	"filippo.io/age/agessh"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

const reasonEncrypted = "encrypted"

// openArchive returns the archive in a file, decrypting as it is read, so that no
// plain text touches the disk.
func openArchive(file *os.File, identityFiles []string) (io.ReaderAt, int64, error) {
	const ageMagic = "age-encryption.org/"
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, failure.New("not-a-file", "%s is not a regular file", file.Name()).WithRemedy("name the package itself, not a folder or a pipe")
	}
	start := make([]byte, len(ageMagic))
	if _, err := file.ReadAt(start, 0); err != nil || string(start) != ageMagic {
		return file, info.Size(), nil
	}
	if len(identityFiles) == 0 {
		return nil, 0, failure.New(reasonEncrypted, "cannot tell: %s is encrypted", file.Name()).WithRemedy("give your private key with --identity FILE")
	}
	var identities []age.Identity
	for _, name := range identityFiles {
		more, err := readIdentities(name)
		if err != nil {
			return nil, 0, err
		}
		identities = append(identities, more...)
	}
	archive, size, err := age.DecryptReaderAt(file, info.Size(), identities...)
	if err != nil {
		return nil, 0, failure.New(reasonEncrypted, "cannot tell: %s cannot be decrypted: %v", file.Name(), err).
			WithRemedy("see that it was encrypted for this key, and arrived whole")
	}
	return archive, size, nil
}

func readIdentities(name string) ([]age.Identity, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, _ := textfile.Decode(data)
	if identities, err := age.ParseIdentities(bytes.NewBufferString(text)); err == nil {
		return identities, nil
	}
	identity, err := agessh.ParseIdentity(data)
	if err != nil {
		// The libraries' errors can quote the file.
		return nil, failure.New("bad-key", "%s is not an age identity, or an SSH private key without a passphrase", name).
			WithRemedy("for any other key, decrypt the package first with age -d")
	}
	return []age.Identity{identity}, nil
}
