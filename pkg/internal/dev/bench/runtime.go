package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/dev/reference"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// modelRuntime sets the entailment model's runtime beside PyTorch.
func modelRuntime(l *lab) error {
	dir, err := reference.Download(l.ctx, settings.DefaultEntailmentModel)
	if err != nil {
		return err
	}
	pairs, err := l.modelPairs(l.scaled(16))
	if err != nil {
		return err
	}
	cores, peak := runtime.GOMAXPROCS(0), 0
	requests := []reference.Request{
		{Dir: dir, Pairs: pairs, Threads: cores, Batch: 1},
		{Dir: dir, Pairs: pairs, Threads: cores, Batch: 8},
	}
	if cores > 1 {
		requests = append(requests, reference.Request{Dir: dir, Pairs: pairs, Threads: 1, Batch: 8})
	}
	for _, request := range requests {
		megabytes, err := l.compareRuntimes(request)
		if err != nil {
			return err
		}
		peak = max(peak, megabytes)
	}
	printPeak("The entailment model", peak, 1000)
	return nil
}

// compareRuntimes prints a row, and returns our peak memory in MB.
func (l *lab) compareRuntimes(r reference.Request) (peak int, err error) {
	work := fmt.Sprintf("on %d threads", r.Threads)
	clock := func(r reference.Response) time.Duration { return r.Wall }
	if r.Threads == 1 {
		work, clock = "CPU time on one thread", func(r reference.Response) time.Duration { return r.CPU }
	}
	var ourTimes, theirTimes []time.Duration
	var tokens int
	for range l.rounds {
		ours, megabytes, err := l.runModelApart(r)
		if err != nil {
			return 0, err
		}
		theirs, err := reference.PyTorch(l.ctx, r)
		if err != nil {
			return 0, err
		}
		if _, err := reference.Compare(r, ours, theirs); err != nil {
			return 0, err
		}
		ourTimes, theirTimes, peak = append(ourTimes, clock(ours)), append(theirTimes, clock(theirs)), max(peak, megabytes)
		for _, in := range ours.Inputs {
			tokens += len(in.IDs)
		}
	}
	work = fmt.Sprintf("The entailment model, %d pairs of about %d tokens, %d at a time, %s", len(r.Pairs), tokens/l.rounds/len(r.Pairs), r.Batch, work)
	printRatio(work, median(ourTimes), median(theirTimes), "for PyTorch", 0.7)
	return peak, nil
}

// runModelApart answers a request in a process of its own, whose memory can be measured.
func (l *lab) runModelApart(r reference.Request) (response reference.Response, peak int, err error) {
	self, err := os.Executable()
	if err != nil {
		return response, 0, err
	}
	request, err := json.Marshal(r)
	if err != nil {
		return response, 0, err
	}
	if err := os.WriteFile(l.path("request"), request, 0o666); err != nil {
		return response, 0, err
	}
	var out bytes.Buffer
	if peak, err = l.peak(plain.ShellWord(self)+" -run-model <request", &out); err != nil {
		return response, 0, err
	}
	err = json.Unmarshal(out.Bytes(), &response)
	return response, peak, err
}

// runModel is the process that runModelApart starts.
func runModel() error {
	var request reference.Request
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		return err
	}
	response, err := reference.Citekit(context.Background(), request)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(response)
}

// modelPairs makes n premises of at least 160 words from the manuals, each with the next sentence as its hypothesis.
func (l *lab) modelPairs(n int) (pairs [][2]string, err error) {
	sentences, err := l.sentences()
	if err != nil {
		return nil, err
	}
	var premise []string
	for i := 0; len(pairs) < n; i++ {
		sentence := sentences[i%len(sentences)]
		if len(premise) < 160 {
			premise = append(premise, strings.Fields(sentence)...)
			continue
		}
		pairs, premise = append(pairs, [2]string{strings.Join(premise, " "), sentence}), nil
	}
	return pairs, nil
}
