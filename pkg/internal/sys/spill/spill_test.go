package spill

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/testscripts/soak"
)

func useTemporary(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func TestMapAgreesWithBuiltIn(t *testing.T) {
	dir, random := t.TempDir(), soak.Rand(t)
	useTemporary(t, dir)
	m, want := NewMap(512), map[string]string{}
	for i := range 8000 {
		key := strings.Repeat("k", random.IntN(3)) + strconv.Itoa(random.IntN(1500))
		got, found, err := m.Get(key)
		if value, known := want[key]; err != nil || found != known || got != value {
			t.Fatalf("step %d: %s has %.20q, %v, %v; want %.20q", i, key, got, found, err, value)
		}
		want[key] = strings.Repeat(strconv.Itoa(i), random.IntN(2)*random.IntN(2000))
		if err := m.Put(key, want[key]); err != nil {
			t.Fatal(err)
		}
	}
	if m.log.written == 0 || len(m.log.tail) > logMemory {
		t.Errorf("%d bytes are on disk, and %d in memory", m.log.written, len(m.log.tail))
	}
	m.Close()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestBuffersShareTheirPool(t *testing.T) {
	const poolSize = 100_000
	pool, random := NewPool(poolSize), soak.Rand(t)
	want, onDisk := map[*Buffer]string{}, 0
	for i := range 40 {
		text := strings.Repeat(strconv.Itoa(i), random.IntN(20_000))
		claimed := []int64{-1, 0, 7, int64(len(text))}[i%4]
		end := []error{io.EOF, io.ErrUnexpectedEOF}[random.IntN(2)]
		b, err := pool.Read(io.MultiReader(strings.NewReader(text), iotest.ErrReader(end)), claimed)
		if !errors.Is(err, withoutEOF(end)) || b.Len() != int64(len(text)) || pool.free.Load() < 0 {
			t.Fatalf("%d of %d bytes, %v; %d free", b.Len(), len(text), err, pool.free.Load())
		}
		if want[b] = text; b.file != nil {
			onDisk++
		}
	}
	for b, text := range want {
		if got, err := b.Take(); err != nil || string(got) != text {
			t.Errorf("got %.20q, %v; want %.20q", got, err, text)
		}
		b.Close()
	}
	if onDisk == 0 || onDisk == len(want) || pool.free.Load() != poolSize {
		t.Errorf("%d of %d went to disk, and %d bytes came back", onDisk, len(want), pool.free.Load())
	}
}

func TestNoTemporaryFolder(t *testing.T) {
	useTemporary(t, filepath.Join(t.TempDir(), "absent"))
	var log Log
	if err := log.Append([]byte("fits in memory")); err != nil {
		t.Error(err)
	}
	err := log.Append(make([]byte, logMemory))
	if failed, ok := errors.AsType[*failure.Error](err); !ok || failed.Reason != "file-error" || !strings.Contains(failed.Remedy, "TMPDIR") {
		t.Errorf("got %v", err)
	}
	pool := NewPool(1)
	b, err := pool.Read(strings.NewReader("too long"), -1)
	if got, _ := b.Take(); err != nil || string(got) != "too long" || pool.free.Load() != 1 {
		t.Errorf("got %q, %v, with %d bytes free", got, err, pool.free.Load())
	}
}
