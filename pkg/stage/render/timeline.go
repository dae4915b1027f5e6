package render

import (
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
)

func writeTimeline(h *exporter) error {
	if _, err := h.format(command.Markdown, command.Text); err != nil {
		return err
	}
	return h.deliver(project.Timeline, []byte(documents.Timeline(h.Research)))
}
