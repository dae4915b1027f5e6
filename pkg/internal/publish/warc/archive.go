package warc

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	resource   = "resource"
	conversion = "conversion"

	maxFileBytes  = 256 << 20
	warcinfoBlock = "software: citekit\r\nformat: WARC File Format 1.1\r\n" +
		"conformsTo: https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/\r\n"
)

type archive struct {
	writer
	research *status.Research
	infoID   string
	leftOut  []stream.Diagnostic
}

// Write archives the research, and names each file that it left out for not
// being as the ledger recorded it.
func Write(out io.Writer, r *status.Research, compress bool) (leftOut []stream.Diagnostic, err error) {
	a := &archive{writer: writer{out: out}, research: r}
	if compress {
		a.zip = gzip.NewWriter(out)
	}
	date := latestDate(r.Ledger.Entries)
	if a.infoID, err = a.write(record{kind: "warcinfo", date: date, contentType: "application/warc-fields", block: warcinfoBlock}); err != nil {
		return nil, err
	}
	removed := rules.RemovedFiles(r.Snapshot)
	for _, entry := range r.Ledger.Entries {
		if entry.Op != ledger.Scrape || removed[entry.Raw] != nil { // the verdict names a redacted or withheld one
			continue
		}
		if err := a.addCapture(entry); err != nil {
			return nil, err
		}
	}
	for _, e := range r.Facts.Evidence {
		if e.Seq == 0 {
			a.leaveOut(e.ID, cmp.Or(e.Capture, "the capture of "+e.ID), errors.New("the ledger has no entry for it"))
		}
	}
	return a.leftOut, a.addVerdict(date)
}

func (a *archive) addCapture(e *ledger.Entry) (err error) {
	var originalID string
	if e.Source != "" {
		if originalID, err = a.addFile(e, e.Source, e.SourceSHA256, record{kind: resource, contentType: originalType(e)}); err != nil {
			return err
		}
	}
	_, err = a.addFile(e, e.Raw, e.BodySHA256, record{
		kind: conversion, contentType: "text/markdown; charset=utf-8", fields: [][2]string{{"WARC-Refers-To", originalID}},
	})
	return err
}

// addFile returns no id for a file that it leaves out.
func (a *archive) addFile(e *ledger.Entry, name, sha256 string, r record) (id string, err error) {
	if r.block, err = readVerified(a.research.Tree, e, name, sha256); err != nil {
		a.leaveOut(e.ID, name, err)
		return "", nil
	}
	r.date = dateOf(e)
	r.fields = append(r.fields, [][2]string{
		{"WARC-Target-URI", urls.Redact(e.URL)},
		{"WARC-Warcinfo-ID", a.infoID},
		{"Citekit-Evidence", e.ID},
		{"Citekit-Entry", e.Hash},
		{"Citekit-Transport", e.Transport},
	}...)
	if e.Private {
		r.fields = append(r.fields, [2]string{"Citekit-Private", "true"})
	}
	if e.Worker != "" {
		r.fields = append(r.fields, [2]string{"Citekit-Worker", e.Worker})
	}
	return a.write(r)
}

func readVerified(tree corpus.Tree, e *ledger.Entry, name, sha256 string) (string, error) {
	data, err := corpus.ReadFile(tree, name, maxFileBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", errors.New("it is missing")
	case err != nil:
		return "", cmp.Or(errors.Unwrap(err), err)
	case e.Hash != ledger.Hash(e.Text):
		return "", fmt.Errorf("its entry, %d, was changed after it was written", e.Seq)
	case sha256 == "":
		return "", fmt.Errorf("entry %d has no hash to verify it by", e.Seq)
	case digest.Of(data) != sha256:
		return "", fmt.Errorf("it has changed since entry %d recorded it", e.Seq)
	}
	return data, nil
}

func (a *archive) leaveOut(id, file string, cause error) {
	a.leftOut = append(a.leftOut, stream.Diagnostic{
		Check: "warc", Rule: "left-out", Severity: stream.Fail, ID: id, File: file,
		Message: fmt.Sprintf("%s is left out: %v", file, cause), Remedy: "restore it from git or a backup",
	})
}

func (a *archive) addVerdict(date time.Time) error {
	var records []stream.Record
	for _, d := range append(a.research.Objections(), a.leftOut...) {
		records = append(records, d)
	}
	var block strings.Builder
	for _, r := range append(records, a.research.Verdict) {
		line, err := stream.Encode(r)
		if err != nil {
			return err
		}
		block.Write(append(line.Raw, '\n'))
	}
	_, err := a.write(record{
		kind: "metadata", date: date, contentType: "application/x-ndjson", block: block.String(),
		fields: [][2]string{{"WARC-Target-URI", "urn:citekit:verdict"}, {"WARC-Refers-To", a.infoID}},
	})
	return err
}

func originalType(e *ledger.Entry) string {
	media, parameters, err := mime.ParseMediaType(e.ContentType)
	switch {
	case err != nil && strings.HasSuffix(e.Source, ".html"): // an older entry names no type
		return "text/html"
	case err != nil:
		return "application/octet-stream"
	case e.Charset != "":
		parameters["charset"] = e.Charset
	}
	return mime.FormatMediaType(media, parameters)
}

func dateOf(e *ledger.Entry) time.Time {
	if at, ok := ledger.ParseTime(e.At); ok {
		return at
	}
	return time.Unix(0, 0)
}

func latestDate(entries []*ledger.Entry) time.Time {
	latest := time.Unix(0, 0)
	for _, e := range entries {
		if date := dateOf(e); date.After(latest) {
			latest = date
		}
	}
	return latest
}
