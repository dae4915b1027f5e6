package stream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// Writer writes a stream. It buffers: call Flush before waiting and at the end.
type Writer struct {
	out *bufio.Writer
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
	replaced, err := line.Replace(result)
	if err != nil {
		return err
	}
	return w.Pass(replaced)
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

// Encode returns the line that holds record.
func Encode(record Record) (Line, error) { return Line{}.Replace(record) }

// Replace returns the line for result, followed by each field of l that result
// leaves out. A page's body is not kept, nor are the fields named in drop.
func (l Line) Replace(result Record, drop ...string) (Line, error) {
	var buffer bytes.Buffer
	buffer.WriteString(`{"type":"`)
	buffer.WriteString(string(result.RecordType()))
	buffer.WriteByte('"')
	opening := buffer.Len()
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return Line{}, fmt.Errorf("encode a %s: %w", result.RecordType(), err)
	}
	raw := bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	if string(raw[opening:]) == "{}" {
		raw = append(raw[:opening], '}')
	} else {
		raw[opening] = ','
	}
	if l.Plain == "" && len(l.Raw) > 0 {
		if l.Type == TypePage && result.RecordType() != TypePage {
			drop = append(slices.Clip(drop), textField, originalField)
		}
		raw = inherit(raw, l.Raw, drop)
	}
	return Line{Raw: raw, Number: l.Number, Type: result.RecordType()}, nil
}

// inherit appends to object the fields of earlier that it lacks.
func inherit(object, earlier []byte, drop []string) []byte {
	taken := append(make([]string, 0, 32), drop...)
	for f := range fields(object) {
		taken = append(taken, f.name())
	}
	object = object[:len(object)-1]
	for f := range fields(earlier) {
		if !slices.Contains(taken, f.name()) {
			object = f.appendTo(object)
		}
	}
	return append(object, '}')
}
