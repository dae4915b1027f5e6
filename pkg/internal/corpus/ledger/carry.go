package ledger

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// originField marks an entry that a merge carried over from another chain. It
// holds the first values of the fields that were changed: seq, prev and
// entrySha256, and id and raw if those collided. The entry as it was first
// written can so be rebuilt, and hashed again.
const originField = "mergedFrom"

// member is a name and its value as JSON, which is "" to leave it out.
type member struct{ name, value string }

// withMembers returns an object in which each of the members is set, at its end.
func withMembers(object string, members ...member) string {
	var parts []string
	isSet := map[string]bool{}
	for _, m := range members {
		isSet[m.name] = true
	}
	for key, value := range gjson.Parse(object).ForEach {
		if !isSet[key.Str] {
			parts = append(parts, key.Raw+":"+value.Raw)
		}
	}
	for _, m := range members {
		if m.value != "" {
			parts = append(parts, Quote(m.name)+":"+m.value)
		}
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// IsCarried reports whether the entry says that a merge brought it.
func (e *Entry) IsCarried() bool { return gjson.Get(e.Text, originField).IsObject() }

// IsPrior reports whether the entry is the project's prediction. That of a
// merged branch, which came too late to be so, is kept under another name.
func (e *Entry) IsPrior() bool { return e.Op == Prior && (e.Raw == project.Prior || !e.IsCarried()) }

// original returns the entry as it was first written. One whose claim does not
// hash as it says, or changes more than a merge does, is its own original.
func (e *Entry) original() *Entry {
	origin := gjson.Get(e.Text, originField)
	if !origin.IsObject() {
		return e
	}
	members := []member{{originField, ""}}
	for _, name := range []string{"seq", "prev", "id", "raw", "entrySha256"} {
		if value := origin.Get(name); value.Exists() {
			members = append(members, member{name, value.Raw})
		}
	}
	first := parseEntry(withMembers(e.Text, members...), e.Line)
	if first.Hash != Hash(first.Text) || FirstName(first.Raw) != FirstName(e.Raw) {
		return e
	}
	return first
}

// Identity is the hash that the entry had when it was first written. It is
// computed from the content, and is the same in every ledger that holds it.
func (e *Entry) Identity() string { return Hash(e.original().Text) }

// Carry chains an entry of another ledger to the head, under this id and file.
// One that follows the head as it is keeps its bytes.
func (h *Head) Carry(e *Entry, id, raw string) *Entry {
	if e.Seq != h.Seq+1 || e.Prev != h.prev() || e.ID != id || e.Raw != raw {
		first := e.original()
		origin := []member{{"seq", strconv.Itoa(first.Seq)}, {"prev", Quote(first.Prev)}, {"entrySha256", Quote(first.Hash)}}
		changes := []member{{"seq", strconv.Itoa(h.Seq + 1)}, {"prev", Quote(h.prev())}}
		if id != first.ID {
			origin, changes = append(origin, member{"id", Quote(first.ID)}), append(changes, member{"id", Quote(id)})
		}
		if raw != first.Raw {
			origin, changes = append(origin, member{"raw", Quote(first.Raw)}), append(changes, member{"raw", Quote(raw)})
		}
		text := withMembers(first.Text, append(changes, member{originField, withMembers("{}", origin...)})...)
		e = parseEntry(withMembers(text, member{"entrySha256", Quote(Hash(text))}), 0)
	}
	*h = Head{e.Seq, e.Hash}
	return e
}

var mergedMark = regexp.MustCompile(`\.m[0-9a-f]{8}(\.[^./]*)?$`)

// FirstName returns a file's name without the mark of [MergedName].
func FirstName(file string) string { return mergedMark.ReplaceAllString(file, "$1") }

// MergedName returns the name for a file, with this hash, whose own is taken.
func MergedName(file, sha256 string) string {
	file = FirstName(file)
	return fmt.Sprintf("%s.m%.8s%s", strings.TrimSuffix(file, path.Ext(file)), sha256, path.Ext(file))
}

// FirstLost returns the index of the first entry of an earlier ledger that this
// one holds neither in its place nor as a merge carries it, or -1.
func (l *Ledger) FirstLost(earlier *Ledger) int {
	var held map[string]*Entry
	for i, e := range earlier.Entries {
		if i < len(l.Entries) && l.Entries[i].Text == e.Text {
			continue
		}
		if held == nil {
			held = l.ByIdentity()
		}
		if now := held[e.Identity()]; now == nil || !now.IsCarried() && !e.IsCarried() {
			return i
		}
	}
	return -1
}

// ByIdentity returns the entries by [Entry.Identity].
func (l *Ledger) ByIdentity() map[string]*Entry {
	entries := make(map[string]*Entry, len(l.Entries))
	for _, e := range l.Entries {
		entries[e.Identity()] = e
	}
	return entries
}
