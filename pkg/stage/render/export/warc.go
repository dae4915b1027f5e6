package export

import (
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/publish/warc"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

func writeWARC(e *exporter) error {
	if e.call.Flags.IsSet("format") || e.call.Flags.IsSet("jq") {
		return e.call.Usagef("warc has no other format")
	}
	if e.call.Out.IsTerminal() {
		return failure.New(failure.Usage, "a WARC file holds pages as they were received, so it is not printed to a terminal").
			WithRemedy("add -o research.warc.gz")
	}
	compress := strings.EqualFold(filepath.Ext(e.call.Flags.String("o")), ".gz")
	leftOut, err := warc.Write(e.call.Out.Buffer, e.Research, compress)
	if err != nil || len(leftOut) == 0 {
		return err
	}
	for _, d := range leftOut {
		e.call.Warnf("%s", d.Message)
	}
	e.call.Warnf("hint: cite check --only provenance says how to mend the corpus")
	return command.ErrNo
}
