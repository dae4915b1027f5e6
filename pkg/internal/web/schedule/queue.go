package schedule

import "cmp"

const notReady = -1

// A queue is the jobs of one lane.
type queue struct {
	Lane
	jobs    []Job
	running int
	paused  bool // by its preparation, or for the gap after a start

	total   int // jobs ever added
	arrival int
	index   int // in readyQueues, or notReady
}

func (q *queue) isReady() bool { return len(q.jobs) > 0 && q.running < q.Width && !q.paused }

func (q *queue) isIdle() bool { return len(q.jobs) == 0 && q.running == 0 && !q.paused }

// readyQueues is a heap of the queues that could start a job. The largest comes
// first, since it decides when the run ends. Size counts jobs already done, so
// a host is finished while its connections are warm.
type readyQueues []*queue

func (r readyQueues) Len() int { return len(r) }

func (r readyQueues) Less(i, j int) bool {
	return cmp.Or(r[j].total-r[i].total, r[i].arrival-r[j].arrival) < 0
}

func (r readyQueues) Swap(i, j int) {
	r[i], r[j] = r[j], r[i]
	r[i].index, r[j].index = i, j
}

func (r *readyQueues) Push(item any) {
	q := item.(*queue)
	q.index = len(*r)
	*r = append(*r, q)
}

func (r *readyQueues) Pop() any {
	last := len(*r) - 1
	q := (*r)[last]
	(*r)[last], *r = nil, (*r)[:last]
	q.index = notReady
	return q
}
