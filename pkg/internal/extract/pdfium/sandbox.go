package pdfium

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/citekit/citekit/pkg/internal/extract/pdf"
)

const (
	wasmPageBytes = 64 << 10
	maxAtOnce     = 4
)

// memoryBytes is for one document. Tests lower it, since filling it takes seconds.
var memoryBytes uint32 = 512 << 20

// sharedPool compiles PDFium, which takes seconds unless an earlier run cached it.
var sharedPool = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(memoryBytes / wasmPageBytes).
		WithCloseOnContextDone(true)
	if cache, err := openCache(); err == nil {
		if pool, err := newPool(config.WithCompilationCache(cache)); err == nil {
			return pool, nil
		}
	}
	return newPool(config) // a missing, full or damaged cache costs only time
})

func openCache() (wazero.CompilationCache, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	return wazero.NewCompilationCacheWithDir(filepath.Join(dir, "citekit", "pdfium"))
}

func newPool(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	cores := runtime.GOMAXPROCS(0)
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), cores),
		MaxTotal:      min(cores, maxAtOnce),
		RuntimeConfig: config,
		// Left unset, these would be the whole disk and our own output.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
	})
}

// timeouts are how long PDFium may take for one page, and for a whole document.
type timeouts struct{ page, document time.Duration }

// A sandbox is one instance of PDFium, which is killed if it runs out of time.
type sandbox struct {
	pdfium.Pdfium
	// resetPageTimeout starts the time for a page afresh.
	resetPageTimeout func()
}

// withSandbox runs work on a fresh instance. The clock starts once there is one.
func withSandbox(ctx context.Context, limits timeouts, work func(*sandbox) error) error {
	pool, err := sharedPool()
	if err != nil {
		return fmt.Errorf("starting PDFium: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("starting PDFium: %w", err)
	}
	limited, giveUp := context.WithTimeout(ctx, limits.document)
	defer giveUp()
	watchdog := time.AfterFunc(limits.page, giveUp)
	defer watchdog.Stop()
	cancelKill := context.AfterFunc(limited, func() { _ = instance.Kill() })

	err = work(&sandbox{instance, func() { watchdog.Reset(limits.page) }})
	switch {
	case cancelKill():
		_ = instance.Close() // its memory goes whether or not PDFium can tidy up
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return pdf.ErrTooComplex
}
