// Package safetensors reads a model's weights.
//
// # Format
//
// A file is a little-endian uint64, that many bytes of JSON, and then the
// data. The JSON gives each tensor's type, shape and range in the data.
//
// # Promises
//
// The file is not trusted. Every tensor that [File.Tensor] returns lies inside
// the file and shares no byte with another, so its shape is safe to allocate
// by (TestBadFiles). Values are read on demand: a large table takes no memory.
package safetensors

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
)

// maxHeader is far above the 50 KB that a large encoder needs.
const maxHeader = 8 << 20

// File is the list of a file's tensors.
type File struct {
	data    io.ReaderAt
	entries map[string]entry
}

type entry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// Parse reads the header of a file of the given size. Tensors go on reading from r.
func Parse(r io.ReaderAt, size int64) (*File, error) {
	var prefix [8]byte
	if size < int64(len(prefix)) {
		return nil, errors.New("the file is too short to be in the safetensors format")
	}
	if _, err := r.ReadAt(prefix[:], 0); err != nil {
		return nil, fmt.Errorf("reading the header: %w", err)
	}
	length := binary.LittleEndian.Uint64(prefix[:])
	if length > maxHeader {
		return nil, errors.New("the file is not in the safetensors format: it may be a Git LFS pointer or a web page")
	}
	start := int64(len(prefix)) + int64(length)
	if start > size {
		return nil, errors.New("the file is cut short, in its header")
	}
	header := make([]byte, length)
	if _, err := r.ReadAt(header, int64(len(prefix))); err != nil {
		return nil, fmt.Errorf("reading the header: %w", err)
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(header, &fields); err != nil {
		return nil, fmt.Errorf("the header is not a list of tensors: %w", err)
	}
	delete(fields, "__metadata__")
	f := &File{data: io.NewSectionReader(r, start, size-start), entries: map[string]entry{}}
	for name, field := range fields {
		var e entry
		if err := json.Unmarshal(field, &e); err != nil {
			return nil, fmt.Errorf("tensor %q is badly described: %w", name, err)
		}
		f.entries[name] = e
	}
	if err := f.checkRanges(size - start); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) checkRanges(size int64) error {
	names := slices.SortedFunc(maps.Keys(f.entries), func(a, b string) int {
		x, y := f.entries[a].Offsets, f.entries[b].Offsets
		return cmp.Or(slices.Compare(x[:], y[:]), cmp.Compare(a, b))
	})
	var used int64
	for _, name := range names {
		from, to := f.entries[name].Offsets[0], f.entries[name].Offsets[1]
		switch {
		case from < 0 || to < from:
			return fmt.Errorf("tensor %q has the impossible range %d to %d", name, from, to)
		case to > size:
			return fmt.Errorf("the file is cut short: tensor %q ends beyond it", name)
		case from < used:
			return fmt.Errorf("tensor %q overlaps another", name)
		}
		used = to
	}
	return nil
}

// Has reports whether the file holds a tensor of this name.
func (f *File) Has(name string) bool {
	_, ok := f.entries[name]
	return ok
}

// Tensor finds a tensor of floating-point numbers.
func (f *File) Tensor(name string) (*Tensor, error) {
	e, ok := f.entries[name]
	if !ok {
		return nil, fmt.Errorf("tensor %q is missing", name)
	}
	format, ok := formats[e.Type]
	if !ok {
		return nil, fmt.Errorf("tensor %q has the type %q, and only F32, F16 and BF16 can be read", name, e.Type)
	}
	size := e.Offsets[1] - e.Offsets[0]
	if !fills(e.Shape, format.width, size) {
		return nil, fmt.Errorf("tensor %q has %d bytes, which does not fit its shape %v", name, size, e.Shape)
	}
	return &Tensor{Shape: e.Shape, name: name, format: format, data: io.NewSectionReader(f.data, e.Offsets[0], size)}, nil
}

// fills reports whether a shape takes exactly size bytes. It divides, since a product could overflow.
func fills(shape []int, width int, size int64) bool {
	for _, n := range shape {
		if n <= 0 || size%int64(n) != 0 {
			return false
		}
		size /= int64(n)
	}
	return size == int64(width)
}
