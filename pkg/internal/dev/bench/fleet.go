package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

const (
	fleetPagesPerHost = 20
	leastSpeedUp      = 2.5
	mostGrowth        = 1.2
)

// rig is a fleet on this machine.
type rig struct {
	*lab
	server  string
	running []*exec.Cmd
}

// start runs cite-fleet, and returns the first line that it prints.
func (r *rig) start(args string) (string, error) {
	cmd := r.shell("exec cite-fleet " + args + " 2>&1")
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", err
	}
	r.running = append(r.running, cmd)
	lines := bufio.NewReader(output)
	first, err := lines.ReadString('\n')
	go io.Copy(io.Discard, lines) //nolint:errcheck // it is only a log
	return strings.TrimSpace(first), err
}

// growTo starts workers until there are n.
func (r *rig) growTo(n int) error {
	for len(r.running) <= n {
		said, err := r.start(fmt.Sprintf("work --server %s --name w%d", r.server, len(r.running)))
		if err != nil || !strings.Contains(said, "is ready") {
			return fmt.Errorf("a worker did not start: %s", said)
		}
	}
	return nil
}

// shrinkTo ends the processes after the first n, the server last.
func (r *rig) shrinkTo(n int) {
	for len(r.running) > n {
		last := r.running[len(r.running)-1]
		_ = last.Process.Signal(syscall.SIGTERM) // it may have exited
		_ = last.Wait()                          // an interrupt is not a success
		r.running = r.running[:len(r.running)-1]
	}
}

func (r *rig) client() string {
	return fmt.Sprintf("cite-fleet fetch --server %s --per-host %d <urls >out", r.server, perHost)
}

func fleet(l *lab) (err error) {
	r := &rig{lab: l}
	defer r.shrinkTo(0)
	if r.server, err = r.start("serve --listen 127.0.0.1:0 --store store"); err != nil {
		return err
	}
	if err := r.speedUp(); err != nil {
		return err
	}
	return r.clientMemory()
}

func (r *rig) speedUp() error {
	n, times := r.scaled(200), map[int][]time.Duration{}
	for range r.rounds {
		for _, workers := range []int{1, 3} {
			// New hosts and new workers, so that each run asks for robots.txt.
			r.shrinkTo(1)
			slow := &slowHosts{open: map[string]int{}}
			if err := r.serveHosts(slow, n, fleetPagesPerHost); err != nil {
				return err
			}
			if err := r.growTo(workers); err != nil {
				return err
			}
			took, err := r.medians(1, trial{script: r.client(), verify: all(r.holds(n*fleetPagesPerHost, stream.TypePage), slow.keptLimits)})
			if err != nil {
				return err
			}
			times[workers] = append(times[workers], took...)
		}
	}
	one, three := median(times[1]), median(times[3])
	ratio := float64(one) / float64(three)
	printRow(fmt.Sprintf("`cite-fleet`, three workers on %d slow hosts", n), fmt.Sprintf("%s, beside %s for one", show(three), show(one)),
		fmt.Sprintf("%.2f× as fast", ratio), fmt.Sprintf("at least %g×", leastSpeedUp), ratio >= leastSpeedUp)
	return nil
}

func (r *rig) clientMemory() error {
	const hosts = 200
	var targets, peaks [2]int
	for i := range peaks {
		pages := r.scaled(250) * (i + 1)
		err := r.serveHosts(http.HandlerFunc(servePage), hosts, pages)
		if targets[i] = hosts * pages; err == nil {
			peaks[i], err = r.peak(r.client(), nil)
		}
		if err == nil {
			err = r.holds(targets[i], stream.TypePage)()
		}
		if err != nil {
			return err
		}
	}
	growth := float64(peaks[1]) / float64(peaks[0])
	printRow(fmt.Sprintf("`cite-fleet fetch`, %s targets", count(targets[1])), fmt.Sprintf("a peak of %d MB, beside %d MB for %s", peaks[1], peaks[0], count(targets[0])),
		fmt.Sprintf("%.2f×", growth), fmt.Sprintf("%g×", mostGrowth), growth <= mostGrowth)
	return nil
}
