package hub

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// rememberFrom is the size from which hashing a file takes long enough to notice.
const rememberFrom = 1 << 20

// Hash returns the SHA-256 of a file. That of a large one is remembered in the
// cache, for as long as the file keeps its size and time.
func Hash(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	note, err := notePath(path)
	if err != nil || info.Size() < rememberFrom {
		return hashFile(path)
	}
	stamp := fmt.Sprintf("%d %d ", info.Size(), info.ModTime().UnixNano())
	noted, _ := os.ReadFile(note) // a missing note matches no stamp
	if sum, ok := strings.CutPrefix(string(noted), stamp); ok && len(sum) == 2*sha256.Size {
		return sum, nil
	}
	sum, err := hashFile(path)
	if err == nil && os.MkdirAll(filepath.Dir(note), 0o700) == nil {
		_ = atomicfile.WritePath(note, []byte(stamp+sum), 0o600) // without it, the next run hashes again
	}
	return sum, err
}

// ForgetHashes makes the next use of the model read all of its files again.
func (m *Model) ForgetHashes() {
	dir, _ := m.Dir() // without a cache there are no notes
	for _, file := range Files {
		if note, err := notePath(filepath.Join(dir, file)); err == nil {
			_ = os.Remove(note) // most files have none
		}
	}
}

func notePath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return CacheDir(filepath.Join("model-hashes", digest.Of(absolute)))
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return digest.Read(file)
}
