package export

import (
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
)

func writeTimeline(e *exporter) error {
	if _, err := e.format(command.Markdown, command.Text); err != nil {
		return err
	}
	return e.deliver(project.Timeline, []byte(documents.Timeline(e.Research)))
}
