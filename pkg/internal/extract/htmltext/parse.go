package htmltext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/net/html"
)

// ErrTooComplex reports markup that is nested too deeply, has too many tags,
// or is so tangled that repairing it would take too long.
var ErrTooComplex = errors.New("the markup is too complex")

// maxTags bounds the memory of the tree, in proportion to the size of the page.
func maxTags(size int) int {
	const least, most, bytesPerTag = 400_000, 1 << 20, len("<td>1")
	return min(max(size/bytesPerTag, least), most)
}

// parse builds the tree with scripting off, since forums put posts in noscript.
// The parser refuses nesting over 512 deep, which bounds every recursion here.
func parse(source []byte) (*html.Node, error) {
	if limit := maxTags(len(source)); bytes.Count(source, []byte("<")) > limit {
		return nil, fmt.Errorf("%w: it has over %d tags", ErrTooComplex, limit)
	}
	r := newPacer(bytes.TrimPrefix(source, []byte("\uFEFF")), workTime)
	root, err := html.ParseWithOptions(r, html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrTooComplex, err)
	}
	return root, nil
}

// A pacer feeds the parser and stops it when it falls far behind. Several of
// the repairs that HTML prescribes take quadratic time or space, and the reader
// is the only place from which the parser can be interrupted.
type pacer struct {
	rest   []byte
	credit time.Duration
	last   time.Time

	// Waiting for a core on a busy machine is not the page's doing.
	workTime func() time.Duration
	worked   time.Duration
}

func newPacer(source []byte, workTime func() time.Duration) *pacer {
	return &pacer{rest: source, credit: initialCredit, last: time.Now(), workTime: workTime, worked: workTime()}
}

const (
	chunkSize     = 1 << 10
	initialCredit = time.Second
	creditPerByte = 500 * time.Nanosecond // some fifty times what real pages need
	chargeEvery   = 10 * time.Millisecond
	// maxCharge keeps a pause of the whole process from being blamed on the page.
	maxCharge = 100 * time.Millisecond
)

func (p *pacer) Read(b []byte) (int, error) {
	if len(p.rest) == 0 {
		return 0, io.EOF
	}
	n := copy(b[:min(len(b), chunkSize)], p.rest)
	p.rest, p.credit = p.rest[n:], min(p.credit+time.Duration(n)*creditPerByte, 2*initialCredit)
	if passed := time.Since(p.last); passed >= chargeEvery {
		worked := p.workTime()
		p.credit -= min(passed, worked-p.worked, maxCharge)
		p.last, p.worked = time.Now(), worked
	}
	if p.credit < 0 {
		return 0, errors.New("repairing it takes too long")
	}
	return n, nil
}
