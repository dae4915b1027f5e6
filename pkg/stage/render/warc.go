package render

import (
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/publish/warc"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

func writeWARC(h *exporter) error {
	if h.call.Flags.IsSet("format") || h.call.Flags.IsSet("jq") {
		return h.call.Usagef("warc has no other format")
	}
	if h.call.Out.IsTerminal() {
		return failure.New(failure.Usage, "a WARC file holds pages as they were received, so it is not printed to a terminal").
			WithRemedy("add -o research.warc.gz")
	}
	compress := strings.EqualFold(filepath.Ext(h.call.Flags.String("o")), ".gz")
	leftOut, err := warc.Write(h.call.Out.Buffer, h.Research, compress)
	if err != nil || len(leftOut) == 0 {
		return err
	}
	for _, d := range leftOut {
		h.call.Warnf("%s", d.Message)
	}
	h.call.Warnf("hint: cite check --only provenance says how to mend the corpus")
	return command.ErrNo
}
