package queue

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	queueName = "CITE_QUEUE"

	// DefaultLease is how long a job stays with a worker that has fallen silent.
	DefaultLease = 30 * time.Second
	// ShortestLease outlasts a request for jobs, so that a frozen worker is not
	// given again what it has just lost.
	ShortestLease = 3 * pullWait
	pullWait      = time.Second
)

// Enqueue queues a job, unless it is queued.
func (h *Hub) Enqueue(ctx context.Context, job Job) error {
	return h.storeOnce(ctx, &nats.Msg{Subject: job.subject(), Data: job.encode()})
}

// Holds reports whether a job is waiting, or with a worker.
func (h *Hub) Holds(ctx context.Context, job Job) (bool, error) {
	found, err := h.last(ctx, h.queue, job.subject())
	return found != nil, err
}

// Withdraw removes a job that no worker has taken, and reports whether it did.
func (h *Hub) Withdraw(ctx context.Context, job Job) (bool, error) {
	found, err := h.last(ctx, h.queue, job.subject())
	if found == nil {
		return false, err
	}
	consumer, err := h.queue.Consumer(ctx, string(job.Kind))
	if err == nil && consumer.CachedInfo().Delivered.Stream >= found.Sequence {
		return false, nil
	} else if err != nil && !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return false, err
	}
	return true, h.queue.DeleteMsg(ctx, found.Sequence)
}

// Depth returns how many jobs are waiting, and how many are with workers.
func (h *Hub) Depth(ctx context.Context) (waiting, taken int, err error) {
	queue, err := h.js.Stream(ctx, queueName)
	if err != nil {
		return 0, 0, err
	}
	consumers := queue.ListConsumers(ctx)
	for consumer := range consumers.Info() {
		taken += consumer.NumAckPending
	}
	return max(0, int(queue.CachedInfo().State.Msgs)-taken), taken, consumers.Err()
}

// Source hands out the jobs of one kind.
type Source struct {
	// Term is the length of a lease.
	Term     time.Duration
	consumer jetstream.Consumer
}

// Source joins the workers of a kind. A term other than zero becomes that of them all.
func (h *Hub) Source(ctx context.Context, kind Kind, term time.Duration) (*Source, error) {
	var consumer jetstream.Consumer
	err := h.persist(ctx, func(ctx context.Context) (err error) {
		if consumer, err = h.queue.Consumer(ctx, string(kind)); err == nil && term == 0 || err != nil && !errors.Is(err, jetstream.ErrConsumerNotFound) {
			return err
		}
		// There is no MaxDeliver: JetStream would stop in silence, and the job would have no result.
		consumer, err = h.queue.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: string(kind), FilterSubject: "cite.job." + string(kind) + ".>",
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: cmp.Or(term, DefaultLease), MaxAckPending: -1, MaxWaiting: 1 << 14,
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Source{Term: consumer.CachedInfo().Config.AckWait, consumer: consumer}, nil
}

// Lease is a job that is one worker's for as long as it is renewed.
type Lease struct {
	Job
	// Delivery is 1 the first time that the job is handed out.
	Delivery int
	message  jetstream.Msg
}

// Take yields up to n jobs as they come, for about a second. What is not a job
// is removed from the queue, and yielded as an error.
func (s *Source) Take(n int) iter.Seq2[Lease, error] {
	return func(yield func(Lease, error) bool) {
		began, came := time.Now(), false
		if batch, err := s.consumer.Fetch(n, jetstream.FetchMaxWait(pullWait)); err == nil {
			for message := range batch.Messages() {
				if came = true; !yield(leaseOf(message)) {
					return
				}
			}
		}
		if !came {
			time.Sleep(pullWait - time.Since(began)) // a server that is away refuses at once
		}
	}
}

func leaseOf(message jetstream.Msg) (Lease, error) {
	job, err := decodeJob(message.Data())
	if err == nil && job.subject() != message.Subject() {
		err = errors.New("it is not what its subject names")
	}
	if err != nil {
		return Lease{}, errors.Join(err, message.Ack())
	}
	about, err := message.Metadata()
	if err != nil {
		return Lease{}, err
	}
	return Lease{Job: job, Delivery: int(about.NumDelivered), message: message}, nil
}

// Renew starts the lease's term again. If that is lost, the job may go to another worker.
func (l Lease) Renew() { _ = l.message.InProgress() }

// End takes the job off the queue. If that is lost, the next worker finds it answered.
func (l Lease) End() { _ = l.message.Ack() }
