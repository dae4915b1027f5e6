package fetch

import (
	"container/heap"
	"context"
	"sync"
	"time"
)

const (
	// lookAhead bounds the bytes of input that wait their turn. It is some
	// 30,000 targets, so that a list sorted by host still shows many hosts.
	lookAhead   = 16 << 20
	jobOverhead = 400
)

// A lane is the terms that the jobs of one host share.
type lane struct {
	key   string
	width int           // jobs at once
	gap   time.Duration // between two starts
	// prepare, if set, runs alone before the first job, so that a lane's jobs
	// do not all hold a place while they wait for the same thing.
	prepare func(context.Context)
}

// A job is run or, after an interrupt, skipped.
type job struct {
	size int
	run  func(context.Context)
	skip func()
}

func (j job) cost() int { return j.size + jobOverhead }

// A scheduler starts a job only when its lane has room, so that no place is
// spent waiting on a busy host while another host has work.
type scheduler struct {
	work        context.Context
	interrupted <-chan struct{}

	mu      sync.Mutex
	changed sync.Cond
	free    int // places
	backlog int // the cost of the jobs that have not ended
	opened  int // queues so far
	queues  map[string]*queue
	ready   readyQueues
}

func newScheduler(work context.Context, interrupted <-chan struct{}, places int) *scheduler {
	s := &scheduler{work: work, interrupted: interrupted, free: places, queues: map[string]*queue{}}
	s.changed.L = &s.mu
	return s
}

// add queues j, once the look-ahead has room for it.
func (s *scheduler) add(l lane, j job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.backlog >= lookAhead {
		s.changed.Wait()
	}
	q := s.queues[l.key]
	if q == nil {
		s.opened++
		q = &queue{lane: l, arrival: s.opened, index: notReady}
		s.queues[l.key] = q
	}
	q.jobs = append(q.jobs, j)
	q.total++
	s.backlog += j.cost()
	s.update(q)
}

// wait returns when every job has ended.
func (s *scheduler) wait() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.backlog > 0 {
		s.changed.Wait()
	}
}

// update takes note of a change to q, and starts what can start.
func (s *scheduler) update(q *queue) {
	switch {
	case q.index != notReady:
		heap.Fix(&s.ready, q.index)
	case q.isReady():
		heap.Push(&s.ready, q)
	case q.isIdle():
		delete(s.queues, q.key)
	}
	for s.free > 0 && len(s.ready) > 0 {
		next := s.ready[0]
		s.start(next)
		if !next.isReady() {
			heap.Pop(&s.ready)
		}
	}
}

func (s *scheduler) start(q *queue) {
	s.free--
	q.running++
	if prepare := q.prepare; prepare != nil {
		q.prepare, q.held = nil, true
		go s.prepare(q, prepare)
		return
	}
	j := q.jobs[0]
	q.jobs[0], q.jobs = job{}, q.jobs[1:]
	go s.run(q, j)
	if q.gap > 0 {
		q.held = true
		go s.rest(q)
	}
}

func (s *scheduler) prepare(q *queue, prepare func(context.Context)) {
	if !s.isInterrupted() {
		prepare(s.work)
	}
	s.change(q, func() { s.free, q.running, q.held = s.free+1, q.running-1, false })
}

func (s *scheduler) run(q *queue, j job) {
	if s.isInterrupted() {
		j.skip()
	} else {
		j.run(s.work)
	}
	s.change(q, func() { s.free, q.running, s.backlog = s.free+1, q.running-1, s.backlog-j.cost() })
}

func (s *scheduler) rest(q *queue) {
	select {
	case <-time.After(q.gap):
	case <-s.interrupted:
	}
	s.change(q, func() { q.held = false })
}

func (s *scheduler) change(q *queue, apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	s.update(q)
	s.changed.Broadcast()
}

func (s *scheduler) isInterrupted() bool {
	select {
	case <-s.interrupted:
		return true
	default:
		return false
	}
}
