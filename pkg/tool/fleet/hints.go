package fleet

import (
	"regexp"
	"slices"

	"github.com/citekit/citekit/pkg/stream"
)

var flagPattern = regexp.MustCompile(`\B--[a-z][a-z-]*`)

// workersFlags returns the flags in a remedy that a client would pass in vain.
func workersFlags(remedy string) []string {
	return slices.DeleteFunc(flagPattern.FindAllString(remedy, -1), func(flag string) bool { return isClients(flag[2:]) })
}

// placeFlags says, once for each, where such flags go. The record stays as cite-fetch wrote it.
func (c *client) placeFlags(failed stream.Failure) {
	if failed.Worker == "" {
		return
	}
	for _, flag := range workersFlags(failed.Remedy) {
		if _, err := c.call.Settings.Lookup(flag[2:]); err != nil {
			continue
		}
		if _, said := c.placed.LoadOrStore(flag, true); !said {
			c.call.Warnf("where a hint names %s, give it to cite-fleet work, on the workers", flag)
		}
	}
}
