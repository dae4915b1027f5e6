package hub

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strconv"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// largestFile bounds a file that has no pinned size.
const largestFile = 8 << 30

// A partial is a file on its way in.
type partial struct {
	path string
	size int64 // the pinned size, or 0
	bar  *terminal.Progress

	written int64
	// diskError is kept apart, since the client would blame it on the network.
	diskError error
}

func (p *partial) length() int64 {
	info, err := os.Stat(p.path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// receive writes a body at its place in the file: the start, if the server ignored the range.
func (p *partial) receive(status int, header http.Header, body io.Reader) error {
	var start, last int64
	total, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64) // 0 if it is not known
	if status == http.StatusPartialContent {
		_, err := fmt.Sscanf(header.Get("Content-Range"), "bytes %d-%d/%d", &start, &last, &total)
		if err != nil || start < 0 || start > p.length() {
			return failure.New("bad-response", "the hub sent another part of the file than was asked for")
		}
	}
	limit := cmp.Or(p.size, largestFile)
	p.bar.Total.Store(cmp.Or(p.size, total) / Megabyte)
	err := p.writeFrom(start, io.LimitReader(body, limit+1-start))
	if _, isDisk := errors.AsType[*fs.PathError](err); isDisk {
		p.diskError = err
	}
	switch {
	case err != nil:
		return err
	case p.written > largestFile:
		return errors.Join(failure.New("bad-response", "the file is over the limit of %d bytes", int64(largestFile)), os.Remove(p.path))
	case status == http.StatusPartialContent && p.written < min(total, limit):
		return io.ErrUnexpectedEOF
	}
	return nil
}

func (p *partial) writeFrom(start int64, body io.Reader) error {
	file, err := os.OpenFile(p.path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	if err = file.Truncate(start); err == nil {
		p.written = start
		_, err = io.Copy(io.MultiWriter(io.NewOffsetWriter(file, start), p), body)
	}
	return cmp.Or(err, file.Sync(), file.Close())
}

// Write counts what has reached the file.
func (p *partial) Write(data []byte) (int, error) {
	p.written += int64(len(data))
	p.bar.Done.Store(p.written / Megabyte)
	return len(data), nil
}
