package stream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a new [Reader].
const (
	DefaultMaxLineBytes = 128 << 20
	DefaultMaxDepth     = 256
)

const bufferSize = 64 << 10

// Line is one line of input: a JSON object, or plain text that a person typed.
type Line struct {
	// Raw is the line without its ending. The caller may keep it.
	Raw []byte
	// Number counts from 1, blank lines included.
	Number int
	// Type is empty for plain text and for an object without a "type".
	Type Type
	// Plain is the trimmed text of a line that is not an object.
	Plain string
}

// Decode fills the record that into points to. A field of the wrong JSON type
// gives a [*LineError].
func (l Line) Decode(into Record) error {
	err := decode(l, into)
	if err == nil {
		return nil
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := mismatch.Field[bytes.LastIndexByte([]byte(mismatch.Field), '.')+1:]
		return l.Errorf("the %q of a %s cannot be a JSON %s", field, into.RecordType(), mismatch.Value)
	}
	return l.Errorf("not a valid %s: %v", into.RecordType(), err)
}

// Errorf returns a [*LineError] about l.
func (l Line) Errorf(format string, args ...any) error {
	const excerptBytes = 200
	start := bytes.ToValidUTF8(l.Raw[:min(len(l.Raw), excerptBytes)], []byte("\uFFFD"))
	return &LineError{Number: l.Number, Start: string(start), Problem: fmt.Sprintf(format, args...)}
}

// LineError is a line that cannot be used. The lines after it can still be read.
type LineError struct {
	Number  int
	Start   string // the first bytes of the line
	Problem string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Number, e.Problem) }

// Reader reads a stream. It passes over a byte order mark, blank lines and
// lines that start with "#", and accepts CRLF.
type Reader struct {
	// MaxLineBytes and MaxDepth bound a line's length and its JSON nesting.
	MaxLineBytes int64
	MaxDepth     int

	in       *bufio.Reader
	number   int
	overlong bool // the rest of a refused line is still to be discarded
}

// NewReader returns a Reader with the default limits.
func NewReader(r io.Reader) *Reader {
	text := transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(transform.Nop))
	return &Reader{
		MaxLineBytes: DefaultMaxLineBytes,
		MaxDepth:     DefaultMaxDepth,
		in:           bufio.NewReaderSize(text, bufferSize),
	}
}

// Read returns the next line, or [io.EOF]. After a [*LineError] it can be
// called again.
func (r *Reader) Read() (Line, error) {
	for {
		line, err := r.readLine()
		if err != nil {
			return Line{}, err
		}
		// Files joined with cat bring their own marks into the middle of a stream.
		line.Raw = bytes.TrimPrefix(line.Raw, []byte("\uFEFF"))
		if text := bytes.TrimSpace(line.Raw); len(text) > 0 && (text[0] != '#' || bytes.IndexByte(text, '\r') >= 0) {
			return r.classify(line, text)
		}
	}
}

func (r *Reader) readLine() (Line, error) {
	for r.overlong {
		_, err := r.in.ReadSlice('\n')
		r.overlong = errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !r.overlong {
			return Line{}, err
		}
	}
	r.number++
	var pieces [][]byte
	for size := int64(0); ; {
		piece, err := r.in.ReadSlice('\n')
		more := errors.Is(err, bufio.ErrBufferFull)
		if !more {
			piece = bytes.TrimSuffix(piece, []byte("\n"))
		}
		pieces = append(pieces, bytes.Clone(piece))
		size += int64(len(piece))
		switch {
		case size > r.MaxLineBytes:
			r.overlong = more
			return Line{}, Line{Raw: pieces[0], Number: r.number}.Errorf("over the limit of %d bytes a line", r.MaxLineBytes)
		case more:
			continue
		case err != nil && (size == 0 || err != io.EOF):
			return Line{}, err
		}
		raw := pieces[0]
		if len(pieces) > 1 {
			raw = bytes.Join(pieces, nil)
		}
		return Line{Raw: bytes.TrimSuffix(raw, []byte("\r")), Number: r.number}, nil
	}
}

func (r *Reader) classify(line Line, text []byte) (Line, error) {
	switch {
	case !utf8.Valid(text):
		return Line{}, line.Errorf("not UTF-8 text")
	case text[0] != '{' && bytes.IndexByte(text, '\r') >= 0:
		return Line{}, line.Errorf("lines end in a lone CR; save the file with LF or CRLF line endings")
	case text[0] != '{':
		line.Plain = string(text)
		return line, nil
	case nestedBeyond(text, r.MaxDepth):
		return Line{}, line.Errorf("JSON nested more than %d deep", r.MaxDepth)
	case !gjson.ValidBytes(line.Raw):
		// The standard decoder is slower, but says what is wrong.
		return Line{}, line.Errorf("broken JSON: %v", json.Unmarshal(line.Raw, new(struct{})))
	}
	line.Type = typeOf(text)
	return line, nil
}

func typeOf(object []byte) Type {
	for f := range fields(object) {
		if f.name() == "type" {
			name, _ := unquote(f.value)
			return Type(name)
		}
	}
	return ""
}

func nestedBeyond(text []byte, limit int) bool {
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= limit {
		return false
	}
	depth := 0
	for i := 0; i < len(text) && depth <= limit; i++ {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			i = closingQuote(text, i)
		}
	}
	return depth > limit
}
