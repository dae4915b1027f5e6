package fleet

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/hub"
	"github.com/citekit/citekit/pkg/internal/settings"
	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

func statusCommand() command.Spec {
	return command.Spec{
		Name:     "status",
		Summary:  "show the workers, the queue and each batch's progress",
		Example:  "cite-fleet status --server nats://hub:4222\ncite-fleet status --jq 'select(.type == \"worker\") | .name'",
		Settings: settings.Fleet,
		Run:      status,
	}
}

type statusRecord interface {
	stream.Record
	print(*view.Printer)
}

func status(ctx context.Context, call *command.Call) error {
	h, err := hub.Dial(ctx, call.Settings.Hub, call.Warnf)
	if err != nil {
		return err
	}
	defer h.Close()
	records, err := survey(ctx, h)
	if err != nil {
		return err
	}
	for _, record := range records {
		if call.Out.Format == command.Text {
			record.print(call.Out.Text)
		} else if err := call.Out.Write(record); err != nil {
			return err
		}
	}
	return call.Out.Text.Err()
}

func survey(ctx context.Context, h *hub.Hub) (records []statusRecord, _ error) {
	workers, err := h.Workers(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(workers, func(a, b hub.Worker) int { return cmp.Compare(a.Name, b.Name) })
	for _, w := range workers {
		records = append(records, workerStatus{w})
	}
	queue := queueStatus{Workers: len(workers)}
	if queue.Waiting, queue.Taken, err = h.Depth(ctx); err != nil {
		return nil, err
	}
	records = append(records, queue)
	batches, err := h.Batches(ctx)
	for _, b := range batches {
		records = append(records, batchStatus{b})
	}
	return records, err
}

type workerStatus struct{ hub.Worker }

func (workerStatus) RecordType() stream.Type { return "worker" }

func (w workerStatus) print(p *view.Printer) {
	state := ""
	if w.Draining {
		state = "draining"
	}
	p.Line(view.Label(view.Green, "worker"), view.Bold.Of("%s ", w.Name),
		view.Plain.Of("does %s: %d in hand, %d fetched, %d failed", kindNames(w.Can), w.Busy, w.Pages, w.Failures), view.Aside(state))
}

func kindNames(kinds []hub.Kind) string {
	var names []string
	for _, kind := range kinds {
		names = append(names, string(kind))
	}
	return strings.Join(names, " and ")
}

type queueStatus struct {
	Waiting int `json:"waiting"`
	Taken   int `json:"taken"`
	Workers int `json:"workers"`
}

func (queueStatus) RecordType() stream.Type { return "queue" }

func (q queueStatus) print(p *view.Printer) {
	p.Line(view.Label(view.Cyan, "queue"), view.Plain.Of("%d waiting, %d taken, %s", q.Waiting, q.Taken, view.Count(q.Workers, "worker")))
}

type batchStatus struct{ hub.Summary }

func (batchStatus) RecordType() stream.Type { return "batch" }

func (b batchStatus) print(p *view.Printer) {
	p.Line(view.Label(view.Cyan, "batch"), view.Bold.Of("%s ", b.Name),
		view.Plain.Of("%d done of %d read, %d failed, %.1f MB kept", b.Done, b.Read, b.Failed, float64(b.Bytes)/1e6),
		view.Aside("last active "+b.ActiveAt.UTC().Format(time.DateTime)+" UTC"))
}
