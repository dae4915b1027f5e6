package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

const mebibyte = 1 << 20

// slowReader takes nothing at first, and then at most 100 MB a second.
type slowReader struct {
	to      io.Writer
	stall   time.Duration
	pending time.Duration
}

func (s *slowReader) Write(p []byte) (int, error) {
	const perByte = 10 * time.Nanosecond
	if s.pending += time.Duration(len(p)) * perByte; s.stall+s.pending > 10*time.Millisecond {
		time.Sleep(s.stall + s.pending)
		s.stall, s.pending = 0, 0
	}
	return s.to.Write(p)
}

// behindSlowReader prints the peak memory of a stage whose output goes slowly to the file "out".
func (l *lab) behindSlowReader(work, script string, verify func() error) error {
	out, err := os.Create(l.path("out"))
	if err != nil {
		return err
	}
	peak, err := l.peak(script, &slowReader{to: out, stall: time.Duration(l.scaled(3000)) * time.Millisecond})
	if err = errors.Join(err, out.Close()); err == nil {
		err = verify()
	}
	if err == nil {
		printPeak(work+", slow reader", peak, 200)
	}
	return err
}

func memory(l *lab) error {
	queries, err := l.writeHits()
	if err != nil {
		return err
	}
	work := fmt.Sprintf("`cite-select`, %s hits", count(queries*hitsPerQuery))
	if err := l.behindSlowReader(work, "cite-select <hits", l.selected(queries)); err != nil {
		return err
	}
	site, stop, err := l.serve()
	if err != nil {
		return err
	}
	defer stop()
	// The largest pages that the bar covers come first, while the reader stalls.
	var urls []string
	for i := range l.scaled(64) {
		name := fmt.Sprintf("large-%d.html", i)
		if err := l.writeMarkup(name, prose+name, 2*mebibyte); err != nil {
			return err
		}
		urls = append(urls, site+"made/"+name)
	}
	for _, file := range l.files {
		if file.size < 2*mebibyte {
			urls = append(urls, site+file.name, site+file.name+"?again")
		}
	}
	if err := errors.Join(l.writeLines("urls", urls), l.run("rm hits;"+newProject)); err != nil {
		return err
	}
	pages := count(len(urls)) + " pages under 2 MiB"
	if err := l.behindSlowReader("`cite-fetch`, "+pages, fetch+" <urls", l.holds(len(urls), stream.TypePage)); err != nil {
		return err
	}
	if err := os.Rename(l.path("out"), l.path("pages")); err != nil {
		return err
	}
	return l.behindSlowReader("`cite-record`, "+pages, "cite-record -C p <pages", l.holds(len(urls), stream.TypeCapture))
}

const prose = `<p>High water is at <em>noon</em>, and the <a href="/ferry">ferry</a> sails an hour later, unless the wind is from the west.</p>`

// writeMarkup writes a page of one piece repeated, which is just under a size.
func (l *lab) writeMarkup(name, piece string, size int) error {
	const head = "<!doctype html><title>Tides</title><body>"
	return os.WriteFile(l.path(name), []byte(head+strings.Repeat(piece, (size-len(head))/len(piece))), 0o666)
}

func markup(l *lab) error {
	const factor = 8
	size := max(l.scaled(16*mebibyte), factor<<10)
	for _, shape := range []struct{ name, piece string }{
		{"prose", prose},
		{"nested `<div>`", "<div>High water. "},
		{"nested tables", "<table><tr><td>High water. "},
		{"unclosed `<p><b><a>`", `<p><b><a href="/ferry">High water. `},
	} {
		if err := errors.Join(l.writeMarkup("small.html", shape.piece, size/factor), l.writeMarkup("large.html", shape.piece, size)); err != nil {
			return err
		}
		refused := false
		verify := func() error {
			if refused = shape.piece != prose && l.says(1, `"reason":"bad-html"`)() == nil; refused {
				return nil
			}
			return l.holds(1, stream.TypePage)()
		}
		times, err := l.medians(l.rounds,
			trial{script: "cite-fetch small.html >out || [ $? = 1 ]", verify: verify},
			trial{script: "cite-fetch large.html >out || [ $? = 1 ]", verify: verify})
		if err != nil {
			return err
		}
		work := fmt.Sprintf("`cite-fetch`, %.3g MiB of %s", float64(size)/mebibyte, shape.name)
		if refused {
			printTime(work, "refused", times[1], time.Second)
		} else {
			printRatio(work, times[1], factor*times[0], "for eight pages of an eighth the size", 1.5)
		}
	}
	return nil
}
