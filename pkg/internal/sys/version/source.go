package version

import (
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"
)

// origin and commit are set by the Makefile, through the linker.
var origin, commit string

// Origin returns the git URL that this build's source was cloned from, or "". The
// module's path is only a name, and is never taken for that address.
func Origin() string { return origin }

// Commit returns the hash of this build's commit, or at least its first twelve
// digits, or "".
func Commit() string {
	info, ok := debug.ReadBuildInfo()
	if commit != "" || !ok {
		return commit
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return setting.Value
		}
	}
	if short, err := module.PseudoVersionRev(info.Main.Version); err == nil && strings.Trim(short, "0") != "" {
		return short
	}
	return ""
}
