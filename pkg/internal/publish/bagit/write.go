package bagit

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// Writer writes a bag, with its files in the order that they are added.
type Writer struct {
	archive *zip.Writer
	names   nameSet

	manifest, tagManifest strings.Builder
	octets, streams       int64

	packed  bytes.Buffer
	deflate *flate.Writer
}

// NewWriter returns a Writer on w.
func NewWriter(w io.Writer) *Writer {
	deflate, _ := flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	return &Writer{archive: zip.NewWriter(w), names: nameSet{}, deflate: deflate}
}

// Add adds a file: to the payload if its name starts with [Payload]. A name
// that [Open] would refuse gives a [*Problem].
func (w *Writer) Add(name string, data []byte) error {
	if problem := w.names.add(name); problem != nil {
		return problem
	}
	list := &w.tagManifest
	if strings.HasPrefix(name, Payload) {
		list, w.octets, w.streams = &w.manifest, w.octets+int64(len(data)), w.streams+1
	}
	fmt.Fprintf(list, "%s  %s\n", digest.Of(data), name)
	return w.store(name, data)
}

// Close adds BagIt's own files, with info as lines of "Label: value".
func (w *Writer) Close(info ...string) error {
	info = append(info, fmt.Sprintf("Payload-Oxum: %d.%d\n", w.octets, w.streams))
	return errors.Join(
		w.Add(declarationFile, []byte(declaration)),
		w.Add(infoFile, []byte(strings.Join(info, "\n"))),
		w.Add(manifestFile, []byte(w.manifest.String())),
		w.store(tagManifestFile, []byte(w.tagManifest.String())),
		w.archive.Close(),
	)
}

// store leaves a file uncompressed if it would shrink past the ratio that
// readers accept. Every file has the same time and mode.
func (w *Writer) store(name string, data []byte) error {
	const utf8Names, zip20, firstDay = 1 << 11, 20, 1<<5 | 1 // 1 January 1980
	w.packed.Reset()
	w.deflate.Reset(&w.packed)
	if _, err := w.deflate.Write(data); err != nil {
		return err
	}
	if err := w.deflate.Close(); err != nil {
		return err
	}
	body, method := w.packed.Bytes(), zip.Deflate
	if len(body) >= len(data) || exceedsRatio(uint64(len(body)), uint64(len(data))) {
		body, method = data, zip.Store
	}
	header := &zip.FileHeader{
		Name: name, Method: method, Flags: utf8Names, CreatorVersion: zip20, ReaderVersion: zip20,
		ModifiedDate: firstDay, // CreateRaw does not read Modified
		CRC32:        crc32.ChecksumIEEE(data), CompressedSize64: uint64(len(body)), UncompressedSize64: uint64(len(data)),
	}
	header.SetMode(0o644)
	file, err := w.archive.CreateRaw(header)
	if err == nil {
		_, err = file.Write(body)
	}
	return err
}
