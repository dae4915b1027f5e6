// Package warc writes a corpus as a WARC 1.1 file (ISO 28500).
//
// # Format
//
// A warcinfo record comes first. For each capture, in the ledger's order, a
// resource record holds the original, and a conversion record that refers to it
// holds the capture's file. The corpus keeps no HTTP headers, so there is no
// response record. A metadata record comes last, with the verdict as a stream.
//
// Digests are SHA-256 in hex, as in the ledger. A record's id is made from its
// fields and its digest, so the same corpus gives the same bytes.
package warc

import (
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

type record struct {
	kind        string
	date        time.Time
	contentType string
	// fields are further names and values. One with no value is left out.
	fields [][2]string
	block  string
}

type writer struct {
	out io.Writer
	zip *gzip.Writer // nil for a plain file
}

// write returns the record's id.
func (w writer) write(r record) (id string, err error) {
	head := r.head()
	id = idOf(head)
	parts := []string{"WARC/1.1\r\nWARC-Record-ID: " + id + "\r\n" + head + "\r\n", r.block, "\r\n\r\n"}
	if w.zip == nil {
		return id, writeAll(w.out, parts)
	}
	// With a gzip member for each record, a reader can seek to any of them.
	w.zip.Reset(w.out)
	return id, errors.Join(writeAll(w.zip, parts), w.zip.Close())
}

func writeAll(out io.Writer, parts []string) error {
	for _, part := range parts {
		if _, err := io.WriteString(out, part); err != nil {
			return err
		}
	}
	return nil
}

func (r record) head() string {
	var head strings.Builder
	fmt.Fprintf(&head, "WARC-Type: %s\r\nWARC-Date: %s\r\n", r.kind, r.date.UTC().Format(time.RFC3339Nano))
	for _, field := range r.fields {
		if field[1] != "" {
			fmt.Fprintf(&head, "%s: %s\r\n", field[0], percentEncoded(field[1]))
		}
	}
	sum := "sha256:" + digest.Of(r.block)
	if r.kind == resource || r.kind == conversion { // the others have no payload
		fmt.Fprintf(&head, "WARC-Payload-Digest: %s\r\n", sum)
	}
	fmt.Fprintf(&head, "WARC-Block-Digest: %s\r\nContent-Type: %s\r\nContent-Length: %d\r\n", sum, r.contentType, len(r.block))
	return head.String()
}

// percentEncoded makes a URI valid, and keeps any value from ending its line.
func percentEncoded(value string) string {
	var encoded strings.Builder
	for _, b := range []byte(value) {
		if b <= ' ' || b > '~' {
			fmt.Fprintf(&encoded, "%%%02X", b)
		} else {
			encoded.WriteByte(b)
		}
	}
	return encoded.String()
}

// idOf returns a UUID of version 8 (RFC 9562).
func idOf(head string) string {
	u := sha256.Sum256([]byte(head))
	u[6], u[8] = u[6]&0x0f|0x80, u[8]&0x3f|0x80
	return fmt.Sprintf("<urn:uuid:%x-%x-%x-%x-%x>", u[:4], u[4:6], u[6:8], u[8:10], u[10:16])
}
