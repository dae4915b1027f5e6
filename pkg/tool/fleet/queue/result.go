package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	resultHeaderName = "Cite-Result"
	maxPieceBytes    = 256 << 10
)

// A resultHeader is the header of a result's first piece, which is stored last.
type resultHeader struct {
	Receipt
	Size int64 `json:"size"`
	// Upload tells the further pieces from those of another worker with the same job.
	Upload string `json:"upload,omitempty"`
}

func pieceSubject(job Job, upload string, n int) string {
	return job.resultSubject() + "." + upload + "-" + strconv.Itoa(n)
}

// NeedsResult reports whether a job still needs a result: it has none, and its batch is there.
func (c *Conn) NeedsResult(ctx context.Context, job Job) (wanted bool, err error) {
	err = c.retry(ctx, func(ctx context.Context) error {
		stream, err := c.js.Stream(ctx, batchPrefix+job.Batch)
		if err == nil {
			_, err = stream.GetLastMsgForSubject(ctx, job.resultSubject())
		}
		if wanted = errors.Is(err, jetstream.ErrMsgNotFound); wanted || errors.Is(err, jetstream.ErrStreamNotFound) {
			return nil
		}
		return err
	})
	return wanted, err
}

// StoreResult stores a job's result, unless it has one or its batch is gone.
func (c *Conn) StoreResult(ctx context.Context, job Job, record []byte, receipt Receipt) error {
	pieces := slices.Collect(slices.Chunk(record, int(min(maxPieceBytes, c.nats.MaxPayload()/2))))
	about := resultHeader{Receipt: receipt, Size: int64(len(record))}
	if len(pieces) > 1 {
		about.Upload = rand.Text()
	}
	header, _ := json.Marshal(about) // strings and integers always encode
	for n, piece := range slices.Backward(pieces) {
		message := &nats.Msg{Subject: job.resultSubject(), Data: piece, Header: nats.Header{resultHeaderName: {string(header)}}}
		if n > 0 {
			message.Subject, message.Header = pieceSubject(job, about.Upload, n), nil
		}
		if err := c.storeOnce(ctx, message); err != nil {
			return err
		}
	}
	_ = c.nats.Publish(doneSubject(job.Batch, job.ID()), nil) // the client also looks for itself
	return nil
}

// Result is a stored result, of which only the first piece has been read. Nothing in it is verified.
type Result struct {
	resultHeader
	batch     *Batch
	job       Job
	first     []byte
	sequences []uint64
}

// Result returns a job's result, or nil.
func (b *Batch) Result(ctx context.Context, job Job) (*Result, error) {
	found, err := b.conn.last(ctx, b.stream, job.resultSubject())
	if found == nil {
		return nil, err
	}
	r := &Result{batch: b, job: job, first: found.Data, sequences: []uint64{found.Sequence}}
	if json.Unmarshal([]byte(found.Header.Get(resultHeaderName)), &r.resultHeader) != nil || r.Size < 0 || !IsName(r.Upload) {
		r.Size = int64(len(r.first)) // there is no more to read
	}
	return r, nil
}

// Record joins the pieces, in Size bytes of memory. If one is missing, the receipt does not cover it.
func (r *Result) Record(ctx context.Context) ([]byte, error) {
	record := slices.Grow(r.first, max(0, int(r.Size)-len(r.first)))
	for n := 1; int64(len(record)) < r.Size; n++ {
		piece, err := r.batch.conn.last(ctx, r.batch.stream, pieceSubject(r.job, r.Upload, n))
		if piece == nil || len(piece.Data) == 0 {
			return record, err
		}
		record, r.sequences = append(record, piece.Data...), append(r.sequences, piece.Sequence)
	}
	return record, nil
}

// Discard frees the server of what has been read. What it cannot delete goes with the batch.
func (r *Result) Discard(ctx context.Context) {
	for _, sequence := range r.sequences {
		if r.batch.stream.DeleteMsg(ctx, sequence) != nil {
			return
		}
	}
}
