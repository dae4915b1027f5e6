package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

// writePages writes the file "pages": those numbered from first to before end,
// each of twelve sentences and with an original.
func (l *lab) writePages(sentences []string, first, end int) error {
	random := rand.New(rand.NewPCG(1, uint64(first)))
	return l.writeRecords("pages", func(yield func(stream.Record) bool) {
		for i := first; i < end; i++ {
			paragraphs := []string{fmt.Sprint("Page ", i)}
			for range 12 {
				paragraphs = append(paragraphs, sentences[random.IntN(len(sentences))])
			}
			if !yield(stream.Page{
				Response: stream.Response{URL: madeURL(i), Status: 200, ContentType: "text/html", Transport: "http", Title: paragraphs[0], Completeness: "full"},
				Text:     strings.Join(paragraphs, "\n\n"),
				Original: []byte("<p>" + strings.Join(paragraphs, "<p>")),
			}) {
				return
			}
		}
	})
}

// cost is the time for each page to be recorded, and for each capture to be checked.
type cost struct{ record, check time.Duration }

// grow takes the corpus from one size to another.
func (l *lab) grow(sentences []string, from, to int) (cost, error) {
	if err := l.writePages(sentences, from, to); err != nil {
		return cost{}, err
	}
	recorded, err := l.medians(1, trial{
		script: "cite-record -C p <pages >out",
		verify: all(l.holds(to-from, stream.TypeCapture), l.quoteEveryRow),
	})
	if err != nil {
		return cost{}, err
	}
	checked, err := l.medians(l.rounds, trial{script: checkAll, verify: l.chainHolds(to)})
	if err != nil {
		return cost{}, err
	}
	return cost{recorded[0] / time.Duration(to-from), checked[0] / time.Duration(to)}, nil
}

func growth(l *lab) error {
	sentences, err := l.sentences()
	if err != nil {
		return err
	}
	if err := l.run(newProject); err != nil {
		return err
	}
	small := l.scaled(10_000)
	large := 10 * small
	before, err := l.grow(sentences, 0, small)
	if err != nil {
		return err
	}
	after, err := l.grow(sentences, small, large)
	if err != nil {
		return err
	}
	beside := "at " + count(small)
	printRatio("`cite-record`, for each page up to "+count(large), after.record, before.record, beside, 1.3)
	printRatio("`cite-check`, for each capture of "+count(large), after.check, before.check, beside, 1.3)

	peak, err := l.peak(checkAll, os.Stderr)
	if err == nil {
		err = l.chainHolds(large)()
	}
	if err != nil {
		return err
	}
	printPeak("`cite-check`, "+count(large)+" captures", peak, 500)

	if err := l.writePages(sentences, large, large+l.rounds); err != nil {
		return err
	}
	added, err := l.medians(l.rounds, trial{
		before: "head -n 1 pages >page; sed -i 1d pages",
		script: "cite-record -C p <page >out",
		verify: l.says(1, `"outcome":"new"`),
	})
	if err == nil {
		printTime("`cite-record`, one more page", "onto "+count(large), added[0], time.Second)
	}
	return err
}
