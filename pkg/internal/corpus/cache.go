package corpus

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/version"
)

// A saved locator is a line of JSON, its line refs, and a CRC-32 of both. It is
// used only while its file starts with the very bytes that it was made from.
type cacheHeader[Summary any] struct {
	// Version stands for the layout, and for the rules that make keys.
	Version string
	Covered Checksum
	Summary Summary
}

const lineRefBytes = 16

func cacheVersion() string { return "2 " + version.String() }

func cachePath(file string) string {
	return project.Cache + "/" + strings.TrimPrefix(path.Base(file), ".") + ".lines"
}

// saveLocator is best effort: a lost or torn cache only costs time.
func saveLocator[Summary any](root *os.Root, file string, l *locator, summary Summary) {
	data, err := json.Marshal(cacheHeader[Summary]{cacheVersion(), l.covered, summary})
	if err != nil || len(l.refs) == 0 || MakeCache(root) != nil {
		return
	}
	data = append(data, '\n')
	for _, p := range l.refs {
		data = binary.LittleEndian.AppendUint64(data, uint64(p.offset))
		data = binary.LittleEndian.AppendUint32(data, p.length)
		data = binary.LittleEndian.AppendUint32(data, p.hash)
	}
	_ = root.Remove(cachePath(file)) // never write through a link
	if out, err := root.OpenFile(cachePath(file), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil {
		_, _ = out.Write(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
		_ = out.Close()
	}
}

// loadLocator returns what was saved for a file, or else zero values. The
// caller must see that it fits, with [locator.compare].
func loadLocator[Summary any](root *os.Root, file string) (none locator, unknown Summary) {
	text, _ := ReadFile(disk{root}, cachePath(file), maxFileBytes)
	data, end := []byte(text), len(text)-crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return none, unknown
	}
	var header cacheHeader[Summary]
	line, places, _ := bytes.Cut(data[:end], []byte("\n"))
	if json.Unmarshal(line, &header) != nil || header.Version != cacheVersion() {
		return none, unknown
	}
	l := locator{covered: header.Covered, refs: make([]lineRef, 0, len(places)/lineRefBytes)}
	for ; len(places) >= lineRefBytes; places = places[lineRefBytes:] {
		p := lineRef{int64(binary.LittleEndian.Uint64(places)), binary.LittleEndian.Uint32(places[8:]), binary.LittleEndian.Uint32(places[12:])}
		if p.offset < 0 || p.offset > l.covered.Length-int64(p.length) {
			return none, unknown
		}
		l.add(p)
	}
	return l, header.Summary
}

// MakeCache creates the project's cache folder, which hides itself from git.
func MakeCache(root *os.Root) error {
	const ignore, everything = project.Cache + "/.gitignore", "*\n"
	if err := root.Mkdir(project.Cache, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	// A writer may have died between the folder and this file.
	if info, err := root.Lstat(ignore); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		return nil
	}
	return root.WriteFile(ignore, []byte(everything), 0o666)
}
