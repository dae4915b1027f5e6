// Package version says which build of citekit this is.
package version

import (
	"runtime/debug"
	"strings"
)

// stamped is set by the Makefile, through the linker.
var stamped string

// String returns the version, or "dev" for a build that has none.
func String() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "dev"
}
