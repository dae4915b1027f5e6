package safetensors

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"sync"
)

// Tensor is an array in a file, in row-major order. It is safe for concurrent use.
type Tensor struct {
	Shape  []int
	name   string
	format format
	data   io.ReaderAt
}

type format struct {
	width  int // bytes a value
	decode func(dst []float32, src []byte)
}

var formats = map[string]format{
	"F32":  {4, decodeFloat32},
	"F16":  {2, decodeFloat16},
	"BF16": {2, decodeBrainFloat16},
}

type buffer [64 << 10]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// Read fills dst with the values from index start on.
func (t *Tensor) Read(dst []float32, start int) error {
	buf := buffers.Get().(*buffer)
	defer buffers.Put(buf)
	width := t.format.width
	for len(dst) > 0 {
		n := min(len(dst), len(buf)/width)
		if _, err := t.data.ReadAt(buf[:n*width], int64(start)*int64(width)); err != nil {
			return fmt.Errorf("reading tensor %q: %w", t.name, err)
		}
		t.format.decode(dst[:n], buf[:n*width])
		dst, start = dst[n:], start+n
	}
	return nil
}

func decodeFloat32(dst []float32, src []byte) {
	for i := range dst {
		dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(src[4*i:]))
	}
}

func decodeBrainFloat16(dst []float32, src []byte) {
	for i := range dst {
		dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(src[2*i:])) << 16)
	}
}

func decodeFloat16(dst []float32, src []byte) {
	values := float16Values()
	for i := range dst {
		dst[i] = values[uint16(src[2*i])|uint16(src[2*i+1])<<8]
	}
}

// float16Values gives the value of each IEEE 754 half-precision number.
var float16Values = sync.OnceValue(func() *[1 << 16]float32 {
	var values [1 << 16]float32
	for bits := range 1 << 15 {
		var v float32
		switch exponent := bits >> 10; exponent {
		case 0:
			v = float32(bits) * 0x1p-24
		case 31:
			v = math.Float32frombits(0xff<<23 | uint32(bits)<<13)
		default:
			v = math.Float32frombits(uint32(bits)<<13 + (127-15)<<23)
		}
		values[bits], values[bits|1<<15] = v, -v
	}
	return &values
})
