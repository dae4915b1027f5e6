package main

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/stream"
)

type labelledCase struct {
	ID, Claim, Source, Label string
	Passages                 []string
}

// A dataSet is labelled cases, and how much they count in a fit.
type dataSet struct {
	name   string
	weight float64
	cases  []labelledCase
}

// readSet reads DIR[:WEIGHT[:MOST]]. A sample is the cases whose ids have the lowest hashes.
func readSet(arg string) (set dataSet, err error) {
	dir, options, _ := strings.Cut(arg, ":")
	weight, most, _ := strings.Cut(options, ":")
	set.name = filepath.Base(dir)
	if set.weight, err = strconv.ParseFloat(cmp.Or(weight, "1"), 64); err != nil {
		return set, fmt.Errorf("%s: %w", arg, err)
	}
	if set.cases, err = readCases(dir); err != nil || most == "" {
		return set, err
	}
	size, err := strconv.ParseUint(most, 10, 31)
	if err != nil {
		return set, fmt.Errorf("%s: %w", arg, err)
	}
	slices.SortFunc(set.cases, func(a, b labelledCase) int { return strings.Compare(digest.Of(a.ID), digest.Of(b.ID)) })
	set.cases = set.cases[:min(int(size), len(set.cases))]
	return set, nil
}

func (c labelledCase) isSupported() bool { return c.Label == "supported" }

func readCases(dir string) ([]labelledCase, error) {
	file, err := os.Open(filepath.Join(dir, "cases.jsonl.gz"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var cases []labelledCase
	for decoder := json.NewDecoder(unzipped); decoder.More(); {
		var c labelledCase
		if err := decoder.Decode(&c); err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func writeStream(cases []labelledCase) error {
	out := stream.NewWriter(os.Stdout)
	for i, c := range cases {
		url := fmt.Sprintf("https://example.com/%d", i)
		for _, record := range []stream.Record{
			stream.Claim{ID: c.ID, Text: c.Claim, URLs: []string{url}},
			stream.Page{Response: stream.Response{URL: url}, Text: c.Source},
		} {
			if err := out.Write(record); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
