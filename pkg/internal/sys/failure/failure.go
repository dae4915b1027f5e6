// Package failure gives an error a stable reason for scripts and a remedy for
// people.
package failure

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/citekit/citekit/pkg/stream"
)

// Reasons that every command shares.
const (
	Usage    = "usage"
	BadInput = "bad-input"
)

// Error is something that went wrong. Scripts match Reason, so it never changes.
type Error struct {
	Reason  string
	Message string
	Remedy  string
	// Status is the HTTP status behind the error, if there was one.
	Status int
	// Passage is the nearest passage to a quote that was refused.
	Passage string
	// NoArchive is why no archived copy took the place of a dead link.
	NoArchive string
}

func (e *Error) Error() string { return e.Message }

// New returns an error with a formatted message.
func New(reason, format string, args ...any) *Error {
	return &Error{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// WithRemedy sets what to do next, and returns e.
func (e *Error) WithRemedy(format string, args ...any) *Error {
	e.Remedy = fmt.Sprintf(format, args...)
	return e
}

// Is reports whether err is an [Error] with this reason.
func Is(err error, reason string) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Reason == reason
}

// Record describes any error as a failure of stage.
func Record(stage string, err error) stream.Failure {
	record := stream.Failure{Stage: stage, Reason: "error", Message: err.Error()}
	if known, ok := errors.AsType[*Error](err); ok {
		record.Reason, record.Remedy, record.Status, record.Passage = known.Reason, known.Remedy, known.Status, known.Passage
		record.NoArchive = known.NoArchive
	} else if line, ok := errors.AsType[*stream.LineError](err); ok {
		record.Reason, record.InputLine, record.Input = BadInput, line.Number, line.Start
		record.Remedy = "mend that line and run again; the other lines were processed"
	} else if errors.Is(err, syscall.ENOSPC) {
		record.Reason, record.Remedy = "disk-full", "free some space and run again"
	} else if errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)) {
		record.Reason = "file-error"
	}
	return record
}
