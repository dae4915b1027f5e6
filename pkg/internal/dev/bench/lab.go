package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const timePath = "/usr/bin/time"

// lab is one benchmark's own folder, in which its commands run.
type lab struct {
	options
	*manuals
	ctx context.Context
	dir string
}

func inLab(ctx context.Context, o options, m *manuals, work func(*lab) error) (err error) {
	l := &lab{options: o, manuals: m}
	if l.bin, err = filepath.Abs(o.bin); err != nil {
		return err
	}
	if l.parent, err = filepath.Abs(o.parent); err != nil {
		return err
	}
	if l.dir, err = os.MkdirTemp(l.parent, ".bench"); err != nil {
		return err
	}
	var cancel func()
	l.ctx, cancel = context.WithCancel(ctx)
	defer cancel()
	return errors.Join(work(l), os.RemoveAll(l.dir))
}

func (l *lab) scaled(n int) int        { return max(1, int(float64(n)*l.scale)) }
func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

// command has none of the user's settings or proxies. It judges by words alone, and so downloads no model.
func (l *lab) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(l.ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = l.dir, time.Second
	cmd.Env = []string{"PATH=" + l.bin + ":/usr/bin:/bin", "HOME=" + l.dir, "LC_ALL=C.UTF-8", "CITE_ALLOW_HOST=127.0.0.0/8", "CITE_ENTAILMENT_MODEL=none", "CITE_SCHOLAR_URL=http://127.0.0.1:1"}
	return cmd
}

func (l *lab) shell(script string) *exec.Cmd {
	return l.command("bash", "-e", "-o", "pipefail", "-c", script)
}

// run runs a line of bash.
func (l *lab) run(script string) error {
	_, err := wallTime(l.shell(script))
	return err
}

func wallTime(cmd *exec.Cmd) (time.Duration, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("%s: %w: %.500s", cmd, err, &complaints)
	}
	return time.Since(began), nil
}

// peak returns a program's peak resident memory in MB. GNU time measures it,
// since Linux would charge a child of ours with our own memory.
func (l *lab) peak(script string, out io.Writer) (int, error) {
	cmd := l.shell(timePath + " -f %M -o peak " + script)
	cmd.Stdout = out
	if _, err := wallTime(cmd); err != nil {
		return 0, err
	}
	text, err := os.ReadFile(l.path("peak"))
	if err != nil {
		return 0, err
	}
	kibibytes, err := strconv.Atoi(strings.TrimSpace(string(text)))
	return kibibytes << 10 / 1e6, err
}

// A trial is a line of bash to time. Neither before nor verify is timed.
type trial struct {
	before, script string
	verify         func() error
}

// medians runs the trials in turn, and returns each one's median wall time.
func (l *lab) medians(rounds int, trials ...trial) ([]time.Duration, error) {
	times := make([][]time.Duration, len(trials))
	for range rounds {
		for i, t := range trials {
			// The disk is not to be busy with what came before.
			if err := l.run(t.before + "\nsync -f ."); err != nil {
				return nil, err
			}
			took, err := wallTime(l.shell(t.script))
			if err == nil {
				err = t.verify()
			}
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], took)
		}
	}
	medians := make([]time.Duration, len(trials))
	for i := range times {
		medians[i] = median(times[i])
	}
	return medians, nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
