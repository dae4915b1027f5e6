package rules

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

var gateIntegrity = &Check{
	Name:     "gate-integrity",
	Doc:      "The gates, which are the hooks that block code changes until the research passes, have not been switched off or bypassed.",
	PassRule: "gate",
	examined: func(s *checkInput) (int, string) {
		// The gates matter once there is research for them to guard.
		return len(s.evidence) + len(s.unknowns), "no GATE_OFF, no override logged and no hooks path set"
	},
	Rules: []*Rule{
		{
			Name:     "gate-off",
			Severity: stream.Warn,
			Doc:      "research/GATE_OFF exists, so the gates allow every commit and code edit.",
			Remedy:   "delete research/GATE_OFF",
			run: func(p *pass) {
				if _, err := corpus.ReadFile(p.Tree, project.GateOff, 0); !errors.Is(err, fs.ErrNotExist) {
					p.reportf(project.GateOff, 0, "the gates are switched off")
				}
			},
		},
		{
			Name:     "local-hooks-path",
			Severity: stream.Warn,
			Doc:      "The repository sets core.hooksPath, so git does not run the hooks in .git/hooks.",
			Remedy:   "make sure that the gate is in that folder: cite gate install",
			run: func(p *pass) {
				if p.HooksPath != "" {
					p.reportf("", 0, "core.hooksPath is %s", p.HooksPath)
				}
			},
		},
		{
			Name:     "overrides-recorded",
			Severity: stream.Warn,
			Doc:      "research/overrides.log shows that a gate allowed a change while it was switched off.",
			Remedy:   "review what was let through, then delete research/overrides.log",
			run: func(p *pass) {
				const largest = 64 << 20
				log, err := corpus.ReadFile(p.Tree, project.Overrides, largest)
				if log = strings.TrimSpace(log); log != "" {
					lines := strings.Count(log, "\n") + 1
					p.reportf(project.Overrides, lines, "the log holds %s", plain.Count(lines, "override"))
				} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
					p.reportf(project.Overrides, 0, "the log cannot be read: %v", withoutPath(err))
				}
			},
		},
	},
}
