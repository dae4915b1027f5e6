package safetensors

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func file(header string, data []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), data)
}

func single(dtype, shape string, from, to int, data []byte) []byte {
	return file(fmt.Sprintf(`{"__metadata__":{"a":"b"},"w":{"dtype":%q,"shape":[%s],"data_offsets":[%d,%d]}}`, dtype, shape, from, to), data)
}

// read returns the values of the tensor "w", from index start on.
func read(data []byte, start int) ([]float32, error) {
	f, err := Parse(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	t, err := f.Tensor("w")
	if err != nil {
		return nil, err
	}
	n := 1
	for _, size := range t.Shape {
		n *= size
	}
	values := make([]float32, n-start)
	return values, t.Read(values, start)
}

func TestTypes(t *testing.T) {
	for dtype, c := range map[string]struct {
		stored any
		want   []float32
	}{
		"F32":  {[]float32{1, -0.1}, []float32{1, -0.1}},
		"BF16": {[]uint16{0x3f80, 0xc049}, []float32{1, -3.140625}},
		"F16":  {[]uint16{0, 1, 0x83ff, 0x0400, 0x3c00, 0xc100, 0x7bff, 0xfc00}, []float32{0, 0x1p-24, -1023 * 0x1p-24, 0x1p-14, 1, -2.5, 65504, float32(math.Inf(-1))}},
	} {
		data, err := binary.Append(nil, binary.LittleEndian, c.stored)
		if err != nil {
			t.Fatal(err)
		}
		const rows = 20000 // more than one buffer holds
		data = bytes.Repeat(data, rows)
		got, err := read(single(dtype, fmt.Sprint(rows, ",", len(c.want)), 0, len(data), data), 1)
		if err != nil || !slices.Equal(got, slices.Repeat(c.want, rows)[1:]) {
			t.Errorf("%s: got %v, %v, want %v", dtype, got[:min(len(got), 8)], err, c.want[1:])
		}
	}
}

var eight = make([]byte, 8)

var badFiles = []struct {
	want string
	data []byte
}{
	{"too short", nil},
	{"Git LFS pointer", []byte("version https://git-lfs.github.com/spec/v1\n")},
	{"not in the safetensors format", bytes.Repeat([]byte{0xff}, 20)},
	{"cut short, in its header", file("{}", nil)[:9]},
	{"not a list of tensors", file("[]", nil)},
	{"badly described", file(`{"w":{"shape":[1.5]}}`, nil)},
	{"is missing", file("null", nil)},
	{"ends beyond it", single("F32", "3", 0, 12, eight)},
	{"impossible range", single("F32", "2", -4, 4, eight)},
	{"impossible range", single("F32", "2", 8, 0, eight)},
	{"overlaps another", file(`{"v":{"data_offsets":[0,8]},"w":{"data_offsets":[4,8]}}`, eight)},
	{`the type "I64"`, single("I64", "1", 0, 8, eight)},
	{"does not fit", single("F32", "3", 0, 8, eight)},
	{"does not fit", single("F32", "-1,-2", 0, 8, eight)},
	{"does not fit", single("F32", "4611686018427387906", 0, 8, eight)},
	{"does not fit", single("F32", "0,4000000000000", 0, 0, eight)},
}

func TestBadFiles(t *testing.T) {
	for _, bad := range badFiles {
		if _, err := read(bad.data, 0); err == nil || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("%q: got the error %v, want one with %q", bad.data, err, bad.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(single("F16", "2,2", 0, 8, eight))
	for _, bad := range badFiles {
		f.Add(bad.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if values, err := read(data, 0); len(values) > len(data)/2 || values != nil && err != nil {
			t.Errorf("a file of %d bytes promised %d values: %v", len(data), len(values), err)
		}
	})
}
