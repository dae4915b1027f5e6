package project

import (
	"path"
	"slices"
	"strings"
)

// IsMachineLocal reports whether a file or folder is about this machine, not the
// research. It is neither sealed nor packed.
func IsMachineLocal(name string) bool {
	base := path.Base(name)
	return slices.Contains([]string{Cache, Runs, Overrides, Dossier}, name) ||
		path.Dir(name) == Raw && strings.HasPrefix(base, ".") && name != Ledger && name != Pending ||
		slices.Contains([]string{".git", ".DS_Store", "Thumbs.db"}, base) || isBackupOrLock(name)
}

// isBackupOrLock reports whether a file is a backup, or an editor's lock. It may hold
// text that its author took back.
func isBackupOrLock(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(name, Brief+".bak-") || strings.HasPrefix(base, ".#") || strings.HasSuffix(base, "~") ||
		strings.HasPrefix(base, ".") && path.Ext(base) == ".swp"
}
