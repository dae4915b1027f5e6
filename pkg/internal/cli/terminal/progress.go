package terminal

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

const eraseLine = "\r\x1b[K"

// Progress is a one-line bar on standard error. It leaves the cursor at the
// start of its line, so other processes of a pipeline can print over it.
type Progress struct {
	// Queries, Total, Done and Failed may be added to from any goroutine.
	Queries, Total, Done, Failed atomic.Int64

	verb          string
	stop, stopped chan struct{}
}

// StartProgress shows a bar for work such as "fetching" until Stop, if standard error is a terminal.
func StartProgress(verb string) *Progress {
	p := &Progress{verb: verb}
	if width := NewPrinter(os.Stderr, os.Stderr).width; width > 0 {
		p.stop, p.stopped = make(chan struct{}), make(chan struct{})
		go p.draw(width)
	}
	return p
}

// Stop erases the bar.
func (p *Progress) Stop() {
	if p.stop != nil {
		close(p.stop)
		<-p.stopped
	}
}

func (p *Progress) draw(width int) {
	defer close(p.stopped)
	ticker := time.NewTicker(150 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			line := p.line()
			overwrite(line[:min(len(line), width-1)] + "\r")
		case <-p.stop:
			overwrite("")
			return
		}
	}
}

// overwrite replaces the bar, unless that would spoil the screen of a later stage.
func overwrite(text string) {
	if !isInRawMode(os.Stderr) {
		fmt.Fprint(os.Stderr, eraseLine, text)
	}
}

func (p *Progress) line() string {
	const cells = 24
	done, failed, total := p.Done.Load(), p.Failed.Load(), p.Total.Load()
	if total == 0 {
		if queries := p.Queries.Load(); queries > 0 {
			return "searching: " + plain.Count(int(queries), "query") + " so far"
		}
		return ""
	}
	filled := int(min(done, total) * cells / total)
	line := fmt.Sprintf("%s [%s%s] %d/%d", p.verb, strings.Repeat("=", filled), strings.Repeat(" ", cells-filled), done, total)
	if failed > 0 {
		line += fmt.Sprintf(", %d failed", failed)
	}
	return line
}
