package fetch

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/citekit/citekit/testscripts/soak"
)

// wantSmall checks the most memory that a process has had, where Linux tells.
func (p *process) wantSmall() {
	p.t.Helper()
	const limitKB = 200_000
	build, _ := debug.ReadBuildInfo()
	if runtime.GOOS != "linux" || slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	must(p.t, err)
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); peak != nil {
		kb, _ := strconv.Atoi(string(peak[1]))
		if p.t.Logf("peak memory: %d kB", kb); kb > limitKB {
			p.t.Errorf("that is over %d kB", limitKB)
		}
	}
}

// mixFaults sends each fault, and sound pages, in a random order. It wants one
// result for each.
func mixFaults(t *testing.T, outcomes map[string]string, args ...string) {
	site, random := serve(t, misbehave), soak.Rand(t)
	paths := slices.Repeat(slices.Sorted(maps.Keys(outcomes)), soak.Rounds(2, 30))
	random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	want := map[string]string{}
	for i, path := range paths {
		want[fmt.Sprintf("%s%s?%d", site, path, i)], want[fmt.Sprintf("%s/sound?%d", site, i)] = outcomes[path], "page"
	}
	jobs := strconv.Itoa(8 + random.IntN(56))
	p := start(t, append(args, "--retries", "0", "--ignore-robots", "--jobs", jobs, "--per-host", jobs)...)
	for i, path := range paths {
		p.send(fmt.Sprintf("%s%s?%d", site, path, i), fmt.Sprintf("%s/sound?%d", site, i))
	}
	for range len(want) {
		record := p.next()
		wantOutcome(t, record, want[record.Get("url").Str])
		delete(want, record.Get("url").Str)
	}
	p.wantSmall()
	if extra := p.finish(0); len(extra) > 0 {
		t.Errorf("more results than pages: %v", extra)
	}
}

func TestEachFaultCostsOneFailure(t *testing.T) {
	t.Run("broken", func(t *testing.T) {
		t.Parallel()
		mixFaults(t, map[string]string{
			"/reset": "connection-failed", "/reset-in-body": "cut-off", "/loop": "too-many-redirects",
			"/short": "cut-off", "/claims-the-limit": "cut-off", "/claims-a-terabyte": "page-too-large",
			"/not-gzip": "bad-response", "/endless": "page-too-large", "/endless-bomb": "page-too-large",
			"/gzip-bomb": "page-too-large", "/br-bomb": "page-too-large", "/zstd-bomb": "page-too-large",
		}, "--timeout", "5m")
	})
	t.Run("slow", func(t *testing.T) {
		t.Parallel()
		mixFaults(t, map[string]string{"/stall": "timeout", "/stall-in-body": "timeout", "/drip": "timeout"}, "--timeout", "3s")
	})
}

// Every page is downloaded before any is read from the stage, and together they
// are larger than its memory may be.
func TestMemoryBehindASlowReader(t *testing.T) {
	pages, text := soak.Rounds(100, 500), strings.Repeat("The tide turns at noon.\n", largePage/24)
	for _, order := range []string{"--keep-order=false", "--keep-order"} {
		var served atomic.Int64
		site := serve(t, func(w http.ResponseWriter, r *http.Request) {
			for r.URL.Path == "/0" && served.Load() < int64(pages-1) && r.Context().Err() == nil {
				time.Sleep(time.Millisecond)
			}
			say(w, text)
			served.Add(1)
		})
		p := start(t, order, "--jobs", strconv.Itoa(pages), "--per-host", strconv.Itoa(pages), "--timeout", "5m")
		for i := range pages {
			p.send(site + "/" + strconv.Itoa(i))
		}
		for served.Load() < int64(pages) {
			time.Sleep(time.Millisecond)
		}
		for i := range pages {
			record := p.next()
			if url := record.Get("url").Str; record.Get("text").Str != text || order == "--keep-order" && url != site+"/"+strconv.Itoa(i) {
				t.Fatalf("%s: result %d is %.300s", order, i, record.Raw)
			}
		}
		p.wantSmall()
		p.finish(0)
	}
}

// The first page has as many tags as are allowed, and the second has more.
func TestMemoryOfPagesOfTags(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		unit := "<" + r.URL.Path[1:] + ">x"
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, strings.Repeat(unit, largePage/len(unit)))
	})
	p := start(t, "--ignore-robots", "--timeout", "5m")
	for path, tooMany := range map[string]bool{"/li": false, "/p": true} {
		p.send(site + path)
		if record := p.next(); strings.Contains(record.Get("message").Str, " tags") != tooMany {
			t.Errorf("%s gives %.300s", path, record.Raw)
		}
	}
	p.wantSmall()
	p.finish(0)
}

func TestLargePagesGoOneAtATime(t *testing.T) {
	for size, together := range map[int64]bool{largePage: true, largePage + 1: false, 64 << 20: false} {
		first := memoryReservation{budget: semaphore.NewWeighted(bodyMemoryBytes)}
		must(t, first.acquire(t.Context(), size))
		if first.budget.TryAcquire(first.held) != together {
			t.Errorf("two pages of %d bytes at once: want %v", size, together)
		}
	}
}
