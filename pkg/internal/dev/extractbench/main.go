//go:build unix

// Extractbench runs the extractor over a benchmark: a folder that holds
// truth.jsonl, with an id and a url on each line, and html/ID.html.gz.
//
//	extractbench DIR > predictions.jsonl
//	extractbench -cpu DIR
//
// The first form writes one prediction a page, for a scorer. The second compares
// the cost of extraction with that of parsing alone.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/net/html"

	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
)

type page struct {
	id      string
	source  []byte
	options htmltext.Options
}

func main() {
	log.SetFlags(0)
	cpu := flag.Bool("cpu", false, "measure processor time instead of writing predictions")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: extractbench [-cpu] DIR")
	}
	pages, err := load(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	if *cpu {
		compare(pages)
	} else if err := predict(pages); err != nil {
		log.Fatal(err)
	}
}

func load(dir string) ([]page, error) {
	truth, err := os.ReadFile(filepath.Join(dir, "truth.jsonl"))
	if err != nil {
		return nil, err
	}
	var pages []page
	for line := range bytes.Lines(truth) {
		var entry struct{ ID, URL string }
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, err
		}
		source, err := gunzip(filepath.Join(dir, "html", entry.ID+".html.gz"))
		if err != nil {
			return nil, err
		}
		address, _ := url.Parse(entry.URL) // nil, if it is broken
		pages = append(pages, page{entry.ID, source, htmltext.Options{URL: address}})
	}
	return pages, nil
}

func gunzip(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := gzip.NewReader(f)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

type prediction struct {
	ID        string             `json:"id"`
	Title     string             `json:"title"`
	Published string             `json:"published,omitempty"`
	Suspect   htmltext.Suspicion `json:"suspect,omitempty"`
	Text      string             `json:"text"`
}

func predict(pages []page) error {
	out := json.NewEncoder(os.Stdout)
	for _, p := range pages {
		got, err := htmltext.HTML(p.source, p.options)
		if err != nil {
			log.Printf("%s: %v", p.id, err)
		}
		if err := out.Encode(prediction{p.id, got.Title, got.Published, got.Suspect, got.Text}); err != nil {
			return err
		}
	}
	return nil
}

// A cost is the processor time and the memory spent on all the pages.
type cost struct {
	cpu       time.Duration
	allocated uint64
}

// compare alternates the two jobs, so that a busy machine slows both alike.
func compare(pages []page) {
	const rounds = 5
	var parsing, extracting cost
	for range rounds {
		parsing.measure(pages, func(p page) { _, _ = html.Parse(bytes.NewReader(p.source)) })
		extracting.measure(pages, func(p page) { _, _ = htmltext.HTML(p.source, p.options) })
	}
	runs := rounds * len(pages)
	fmt.Printf("parse    %v a page\n", (parsing.cpu / time.Duration(runs)).Round(time.Microsecond))
	fmt.Printf("extract  %v a page, parse included\n", (extracting.cpu / time.Duration(runs)).Round(time.Microsecond))
	fmt.Printf("ratio    %.2f in processor time, %.2f in bytes allocated\n",
		extracting.cpu.Seconds()/parsing.cpu.Seconds(), float64(extracting.allocated)/float64(parsing.allocated))
}

func (c *cost) measure(pages []page, job func(page)) {
	runtime.GC()
	before := spent()
	for _, p := range pages {
		job(p)
	}
	after := spent()
	c.cpu += after.cpu - before.cpu
	c.allocated += after.allocated - before.allocated
}

// spent returns what the process has used so far, its garbage collector included.
func spent() cost {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return cost{time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), memory.TotalAlloc}
}
