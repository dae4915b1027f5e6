package render

import (
	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/drafting"
	"github.com/citekit/citekit/pkg/internal/project"
)

func writeTimeline(h *handover) error {
	if _, err := h.format(command.Markdown, command.Text); err != nil {
		return err
	}
	return h.deliver(project.Timeline, []byte(drafting.Timeline(h.Research)))
}
