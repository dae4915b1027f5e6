package fleet

import (
	"regexp"
	"slices"

	"github.com/citekit/citekit/pkg/stream"
)

var flagPattern = regexp.MustCompile(`\B--[a-z][a-z-]*`)

// workerOnlyFlags returns the flags in a remedy that have no effect on a client.
func workerOnlyFlags(remedy string) []string {
	return slices.DeleteFunc(flagPattern.FindAllString(remedy, -1), func(flag string) bool { return isClientFlag(flag[2:]) })
}

// explainWorkerFlags warns, once for each, that such a flag belongs on the workers.
// The record stays as cite-fetch wrote it.
func (c *client) explainWorkerFlags(failed stream.Failure) {
	if failed.Worker == "" {
		return
	}
	for _, flag := range workerOnlyFlags(failed.Remedy) {
		if _, err := c.call.Settings.Lookup(flag[2:]); err != nil {
			continue
		}
		if _, said := c.explainedFlags.LoadOrStore(flag, true); !said {
			c.call.Warnf("where a hint names %s, give it to cite-fleet work, on the workers", flag)
		}
	}
}
