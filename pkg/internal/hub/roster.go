package hub

import (
	"context"
	"encoding/json"
	"time"
)

const (
	rosterName = "CITE_WORKERS"
	// rosterMemory is how long a silent worker is still listed.
	rosterMemory = 15 * time.Second
)

// Worker is what a worker says of itself. It is not signed, and only informs.
type Worker struct {
	Name     string `json:"name"`
	Key      string `json:"key"`
	Can      []Kind `json:"can"`
	Busy     int64  `json:"busy"`
	Pages    int64  `json:"pages"`
	Failures int64  `json:"failures"`
	Draining bool   `json:"draining,omitempty"`
}

// Announce lists one run of a worker for a few seconds more.
func (h *Hub) Announce(ctx context.Context, run string, w Worker) error {
	data, _ := json.Marshal(w) // strings and integers always encode
	_, err := h.workers.Put(ctx, run, data)
	return err
}

// Leave takes that run off the list.
func (h *Hub) Leave(ctx context.Context, run string) error { return h.workers.Delete(ctx, run) }

// Workers returns those that are listed.
func (h *Hub) Workers(ctx context.Context) (workers []Worker, _ error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	watcher, err := h.workers.WatchAll(ctx)
	if err != nil {
		return nil, err
	}
	for entry := range watcher.Updates() {
		if entry == nil { // the end of what was there
			break
		}
		var w Worker
		if json.Unmarshal(entry.Value(), &w) == nil { // one that has left has no value
			workers = append(workers, w)
		}
	}
	err = ctx.Err()
	cancel()
	for range watcher.Updates() { //nolint:revive // the watcher ends only once it is emptied
	}
	return workers, err
}
