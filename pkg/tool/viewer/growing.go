package viewer

import (
	"bytes"
	"errors"
	"io"
	"os"
	"time"

	"github.com/tidwall/gjson"
)

// growingFile is a file that has no end until it is stopped.
type growingFile struct {
	file    *os.File
	stopped <-chan struct{}
	limit   int64
	// atEnd is told, whenever the reading has caught up, whether that was within a line.
	atEnd func(torn bool)

	partialLine  []byte // what was read since the last line feed
	addedNewline bool   // a line feed was supplied that the file may yet get
}

var errShrunk = errors.New("the file was cut short or written anew; open it again")

func (g *growingFile) Read(p []byte) (int, error) {
	for {
		n, err := g.file.Read(p)
		if n > 0 {
			return g.note(p[:n]), nil
		} else if !errors.Is(err, io.EOF) {
			return 0, err
		}
		rest := bytes.Trim(g.partialLine, "\x00\uFEFF \t\r")
		if bytes.HasSuffix(rest, []byte("}")) && gjson.ValidBytes(rest) { // a whole record needs no line feed
			g.partialLine, g.addedNewline = nil, true
			return copy(p, "\n"), nil
		}
		g.atEnd(len(rest) > 0 && rest[0] != '#')
		if err := g.wait(); err != nil {
			return 0, err
		}
	}
}

// note keeps track of the last line, and returns how much of read is to be passed on.
func (g *growingFile) note(read []byte) int {
	if g.addedNewline {
		rest := bytes.TrimPrefix(bytes.TrimPrefix(read, []byte("\r")), []byte("\n"))
		read, g.addedNewline = read[:copy(read, rest)], false
	}
	if i := bytes.LastIndexByte(read, '\n'); i >= 0 {
		g.partialLine = append(g.partialLine[:0], read[i+1:]...)
	} else if int64(len(g.partialLine)) < g.limit {
		g.partialLine = append(g.partialLine, read...)
	}
	return len(read)
}

// wait returns once the file has grown.
func (g *growingFile) wait() error {
	offset, err := g.file.Seek(0, io.SeekCurrent)
	for err == nil {
		select {
		case <-g.stopped:
			return io.EOF
		case <-time.After(pollPause):
		}
		var info os.FileInfo
		if info, err = g.file.Stat(); err == nil && info.Size() > offset {
			break
		} else if err == nil && info.Size() < offset {
			return errShrunk
		}
	}
	return err
}
