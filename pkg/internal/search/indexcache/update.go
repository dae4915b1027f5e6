package indexcache

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/search/index"
)

// An update brings the saved index up to the corpus.
type update struct {
	*folder
	pages    []Page
	problems []error // by page
	segments []liveSegment
}

// A liveSegment is a segment that the new index will use.
type liveSegment struct {
	index.Part
	name       string
	live, size int // the bytes of its current documents, and of all
}

func (f *folder) update(ctx context.Context, level rebuildLevel) (*loadedIndex, error) {
	// Listed first, so that it names no segment of a corpus newer than ours.
	found := f.names(isSegmentOrTemp)
	snapshot, of, err := f.readCorpus()
	if err != nil {
		return nil, err
	}
	u := &update{folder: f, pages: currentPages(snapshot)}
	u.problems = make([]error, len(u.pages))
	var listed contents
	for n := range u.pages {
		if u.pages[n].sha256 == "" {
			u.pages[n].computeHash(f.tree)
			listed.unhashed = append(listed.unhashed, n)
		}
	}
	if level == verifyCaptures {
		u.verify(ctx)
	}
	if level != rebuildSegments {
		u.reuseSegments(found, snapshot.Ledger)
		u.dropSmall()
	}
	if err := u.index(ctx); err != nil {
		return nil, err
	}
	return u.saveList(of, listed, found)
}

func (u *update) verify(ctx context.Context) {
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for n := 0; n < len(u.pages) && ctx.Err() == nil; n++ {
		reading.Go(func() error {
			_, u.problems[n] = u.pages[n].read(u.tree)
			return nil
		})
	}
	_ = reading.Wait() // none fails
}

// reuseSegments keeps the saved segments, even those of a search that was killed.
// It skips one that is mostly outdated, or holds a redacted capture.
func (u *update) reuseSegments(names []string, history *ledger.Ledger) {
	wanted, redacted := make(map[index.Key]int, len(u.pages)), map[hashedName]bool{}
	for n, page := range u.pages {
		if u.problems[n] == nil {
			wanted[page.key()] = n
		}
	}
	for _, entry := range history.Entries {
		if entry.Op == ledger.Redact {
			redacted[nameOf(entry.Raw)] = true
		}
	}
	for _, name := range names {
		segment, err := u.segment(name)
		if err != nil {
			continue
		}
		h, holdsRedacted := liveSegment{Part: index.Part{Segment: segment}, name: name}, false
		for i := range segment.Len() {
			key, size := segment.Document(i)
			number, current := wanted[key]
			if current {
				h.live += size
			} else {
				number = index.Dropped
			}
			h.Numbers, h.size = append(h.Numbers, number), h.size+size
			holdsRedacted = holdsRedacted || redacted[hashedName(key[:])]
		}
		if holdsRedacted || 2*h.live < h.size {
			continue
		}
		u.segments = append(u.segments, h)
		for i := range segment.Len() {
			key, _ := segment.Document(i)
			delete(wanted, key) // two searches at once may both have indexed it
		}
	}
}

// missing returns the numbers of the pages that are still to be indexed.
func (u *update) missing() []int {
	done := make([]bool, len(u.pages))
	for _, h := range u.segments {
		for _, n := range h.Numbers {
			if n != index.Dropped {
				done[n] = true
			}
		}
	}
	var numbers []int
	for n := range u.pages {
		if !done[n] && u.problems[n] == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// dropSmall gives up the segments that are no larger than what must be indexed
// anyway, so that their pages join it. Like the carries of a counter, that keeps
// segments few when pages come one at a time, and seldom costs much.
func (u *update) dropSmall() {
	pending := 0
	for _, n := range u.missing() {
		if len(u.segments) == 0 || pending >= index.FullSegment {
			return
		}
		if info, err := u.root.Stat(u.pages[n].File); err == nil {
			pending += int(min(info.Size(), capture.MaxBytes))
		}
	}
	slices.SortFunc(u.segments, func(a, b liveSegment) int { return cmp.Compare(a.live, b.live) })
	for len(u.segments) > 0 && u.segments[0].live <= pending && pending+u.segments[0].live <= index.FullSegment {
		pending += u.segments[0].live
		u.segments = u.segments[1:]
	}
}

func (u *update) index(ctx context.Context) error {
	const pagesPerWorker = 64 // fewer are not worth a segment of their own
	missing := u.missing()
	var adding sync.Mutex
	var damaged error
	err := index.WriteSegments(ctx, len(missing), min(runtime.GOMAXPROCS(0), 1+len(missing)/pagesPerWorker),
		func(i int) (index.Document, bool) {
			page := u.pages[missing[i]]
			captured, err := page.read(u.tree)
			u.problems[missing[i]] = err
			return index.Document{Key: page.key(), Title: captured.Title, Text: captured.Body}, err == nil
		},
		func(data []byte, numbers []int) {
			files := make([]string, len(numbers))
			for at, i := range numbers {
				numbers[at], files[at] = missing[i], u.pages[missing[i]].File
			}
			name, segment, err := u.saveSegment(data, files)
			adding.Lock()
			defer adding.Unlock()
			u.segments = append(u.segments, liveSegment{Part: index.Part{Segment: segment, Numbers: numbers}, name: name})
			damaged = errors.Join(damaged, err)
		})
	return errors.Join(err, damaged)
}

// saveList saves the list of pages, and deletes the files found that it does not name.
func (u *update) saveList(of stamp, listed contents, found []string) (*loadedIndex, error) {
	e := &loadedIndex{tree: u.tree}
	for _, h := range u.segments {
		e.parts = append(e.parts, h.Part)
		listed.segments = append(listed.segments, listedSegment{h.name, h.Numbers})
		found = slices.DeleteFunc(found, func(name string) bool { return name == h.name })
	}
	for n, problem := range u.problems {
		if problem != nil {
			listed.unreadable, e.problems = append(listed.unreadable, n), append(e.problems, problem)
		}
	}
	list := formatList(of, u.pages, listed)
	if len(u.pages) > 0 || len(found) > 0 { // an empty corpus needs no cache
		u.save(listName, list)
	}
	for _, name := range found {
		u.remove(name)
	}
	var err error
	e.pages, err = openList(of, bytes.NewReader(list), int64(len(list)))
	return e, err
}
