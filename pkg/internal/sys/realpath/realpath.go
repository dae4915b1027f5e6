// Package realpath says where a write to a path would land, even if nothing is
// there yet.
package realpath

import (
	"os"
	"path/filepath"
	"strings"
)

// maxLinks ends a loop of links. No system follows as many.
const maxLinks = 255

// From returns name, taken from the absolute folder dir, with every link
// followed. As in the kernel, ".." leaves the folder that a link led to, and a
// link to nothing is followed too.
func From(dir, name string) string {
	if !filepath.IsAbs(name) {
		name = dir + string(filepath.Separator) + name // Join would drop "link/.."
	}
	at, rest := split(name)
	for links := 0; len(rest) > 0; {
		next := filepath.Join(at, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(next)
		if err != nil || links == maxLinks {
			at = next
			continue
		}
		links++
		root, steps := split(target)
		if filepath.IsAbs(target) {
			at = root
		}
		rest = append(steps, rest...)
	}
	return at
}

func split(name string) (root string, steps []string) {
	volume := filepath.VolumeName(name)
	return volume + string(filepath.Separator), strings.Split(filepath.ToSlash(name[len(volume):]), "/")
}

// Within returns the slash-separated way from dir to name, if dir is or holds name.
func Within(dir, name string) (string, bool) {
	way, err := filepath.Rel(dir, name)
	return filepath.ToSlash(way), err == nil && filepath.IsLocal(way)
}
