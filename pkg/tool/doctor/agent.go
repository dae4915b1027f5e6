package doctor

import (
	"context"
	"strings"

	"github.com/citekit/citekit/pkg/internal/guard/agentsetup"
	"github.com/citekit/citekit/pkg/internal/guard/diagnose"
	"github.com/citekit/citekit/pkg/internal/sys/findbin"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

func (p projectChecker) checkAgent(_ context.Context, c *diagnose.Check) error {
	var titles []string
	for _, part := range agentsetup.Examine(agentsetup.Machine{Root: p.Root, GateTimeout: p.Settings.GateTimeout}) {
		titles = append(titles, part.Title)
		edit := p.Shell.Commandf("${EDITOR:-vi} %s", part.File)
		if part.Err != nil {
			c.Addf(stream.Fail, part.Name+"-invalid", part.File, "%v", part.Err).Remedy = edit
		} else if !part.Present {
			c.Addf(stream.Warn, part.Name+"-missing", part.File, "%s is not there", part.Title).Remedy = p.Shell.Commandf("cite init --agent")
		}
		for _, fault := range part.Faults {
			d := c.Addf(fault.Severity, fault.Rule, part.File, "%s", fault.Message)
			if d.Remedy = edit; fault.OffPath != "" {
				d.Remedy = pathRemedy(fault.OffPath)
			}
		}
	}
	if len(titles) > 0 {
		c.Passf("agent", "in place: %s", strings.Join(titles, ", "))
	}
	return nil
}

func pathRemedy(program string) string {
	if _, isOurs := findbin.Find(program); isOurs {
		return "export PATH=" + plain.ShellWord(findbin.Home()) + `:"$PATH"`
	}
	return "install " + program + ", and put its folder on PATH"
}
