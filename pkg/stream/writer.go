package stream

import (
	"bufio"
	"io"
)

// Writer writes a stream. It buffers: call Flush before waiting and at the end.
type Writer struct {
	out     *bufio.Writer
	encoded []byte // kept for the next record
}

// NewWriter returns a Writer on w.
func NewWriter(w io.Writer) *Writer {
	return &Writer{out: bufio.NewWriterSize(w, bufferSize)}
}

// Pass writes a line as it was read.
func (w *Writer) Pass(line Line) error {
	if _, err := w.out.Write(line.Raw); err != nil {
		return err
	}
	return w.out.WriteByte('\n')
}

// Write writes a new record.
func (w *Writer) Write(record Record) error { return w.Replace(Line{}, record) }

// Replace writes result in place of the record on line. See [Line.Replace].
func (w *Writer) Replace(line Line, result Record) error {
	raw, err := line.appendReplaced(w.encoded[:0], result, nil)
	if err != nil {
		return err
	}
	if cap(raw) <= maxReusedBuffer {
		w.encoded = raw
	}
	return w.Pass(Line{Raw: raw})
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

// Encode returns the line that holds record.
func Encode(record Record) (Line, error) { return Line{}.Replace(record) }

// Replace returns the line for result, followed by each field of l that result
// leaves out. A page's body is not kept, nor are the fields named in drop.
func (l Line) Replace(result Record, drop ...string) (Line, error) {
	raw, err := l.appendReplaced(make([]byte, 0, 128), result, drop)
	if err != nil {
		return Line{}, err
	}
	return Line{Raw: raw, Number: l.Number, Type: result.RecordType()}, nil
}
