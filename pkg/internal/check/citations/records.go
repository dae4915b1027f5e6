package citations

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// A referenceList makes the reference records of a report, each with a key of its own.
type referenceList struct {
	records []stream.Reference
	uses    map[string]int // of each key
}

// add returns the key that the work was given.
func (l *referenceList) add(work bibentry.Entry) string {
	if l.uses == nil {
		l.uses = map[string]int{}
	}
	name := cmp.Or(work.Key, nameOf(work), "ref"+strconv.Itoa(len(l.records)+1))
	key := name
	for l.uses[key] > 0 {
		l.uses[name]++
		key = name + "-" + strconv.Itoa(l.uses[name])
	}
	l.uses[key]++
	l.records = append(l.records, stream.Reference{Key: key, Line: work.Line, Text: work.Text, Cited: work.Work(), Original: work.Original})
	return key
}

// nameOf returns a key such as "Berg2020", or "".
func nameOf(work bibentry.Entry) string {
	if len(work.Authors) == 0 || work.Year == 0 {
		return ""
	}
	return strings.Join(strings.FieldsFunc(work.Authors[0].Family, func(r rune) bool { return !unicode.IsLetter(r) }), "") + strconv.Itoa(work.Year)
}

// inOrder returns the records. A work from another file takes the line that first cites it.
func (l *referenceList) inOrder(claims []stream.Claim) []stream.Reference {
	first := map[string]int{}
	for _, c := range slices.Backward(claims) {
		for _, key := range c.References {
			first[key] = c.Line
		}
	}
	for i, record := range l.records {
		l.records[i].Line = cmp.Or(record.Line, first[record.Key])
	}
	return l.records
}

// listWorks makes a record of each work that citation keys name, and lets its marks find it.
func (r *reader) listWorks(works []bibentry.Entry) {
	r.keyOf = map[string]string{}
	for _, work := range works {
		if work.Text == "" { // its line is not one of the report
			work.Line = 0
		}
		key, label := r.list.add(work), normalLabel("@"+work.Key)
		if r.labelled[label] == nil {
			r.labelled[label] = []*entry{{}}
		}
		r.labelled[label][0].keys, r.keyOf[label] = []string{key}, key
		if address := work.Address(); address != "" {
			r.keyOf[address] = key
		}
	}
}

var keyInNote = lazyregexp.New(`\[(@[^\[\]]+)\]`)

// listEntries makes a record of each entry that describes a source. A note that
// only points to other entries takes their keys.
func (r *reader) listEntries(entries []*entry) {
	var above bibentry.Entry
	for _, e := range entries {
		if e.isLinkDefinition() || e.isTitle || r.shortCitation(e) != nil {
			continue
		}
		if e.isNote {
			names := slices.Clone(e.urls)
			for _, m := range keyInNote().FindAllSubmatch(e.bytes, -1) {
				names = append(names, normalLabel(string(m[1])))
			}
			for _, name := range names {
				if key := r.keyOf[name]; key != "" {
					e.keys = append(e.keys, key)
				}
			}
		}
		work := bibentry.ParseText(e.written())
		if bibentry.RepeatsAuthors(work.Text) {
			work.Authors, work.MoreAuthors = above.Authors, above.MoreAuthors
		}
		if above = work; e.keys != nil || !e.describes(work) {
			continue
		}
		if work.Address() == "" && len(e.urls) > 0 && urls.IsWeb(e.urls[0]) {
			work.URL = e.urls[0]
		}
		work.Key, work.Line = strings.TrimPrefix(e.name, "^"), e.lineAt(0)
		e.keys = []string{r.list.add(work)}
	}
}

// describes reports whether an entry is a source, and no remark, subtitle, local file or evidence row.
func (e *entry) describes(work bibentry.Entry) bool {
	switch {
	case evidenceList().MatchString("[" + e.name + "]"):
		return false
	case work.Address() != "" || work.HasIdentifier():
		return true
	case e.urls != nil:
		return urls.IsWeb(e.urls[0])
	case e.isNote:
		return work.IsFull() && work.Type != bibentry.Other
	}
	isShaped := e.isItem || opensWithAuthor().Match(e.bytes) || opensWithInverted().Match(e.bytes)
	return work.Title != "" || isShaped && anyYear().MatchString(work.Text) || e.name != "" && strings.Contains(work.Text, " ")
}

// isLinkDefinition reports whether an entry is "[words]: URL", which a reader never sees.
func (e *entry) isLinkDefinition() bool {
	m := definition().FindSubmatch(e.trimmed())
	return m != nil && m[2] != nil && !onlyNumbers().Match(m[2])
}

var backArrows = lazyregexp.New(`^(?:[\s|]|[↑^] (?:Jump up to: ?)?(?:[a-z] )*)*|[\s|↩\x{fe0e}]*$`)

// written returns a reference without its label, as plain text that keeps its links.
func (t *text) written() string {
	start := len(t.bytes) - len(bytes.TrimLeft(t.bytes, "| \t"))
	if label := leadingLabel().Find(t.bytes[start:]); label != nil {
		start += len(label)
	} else {
		start += len(bareLabel().Find(t.bytes[start:]))
	}
	var out strings.Builder
	for _, l := range t.links {
		if !urls.IsWeb(l.dest) || l.end < start {
			continue
		}
		from := max(l.start, start)
		out.Write(t.bytes[start:from])
		if words := string(t.bytes[from:l.end]); strings.TrimSpace(words) == "" || bareURL().MatchString(words) {
			out.WriteString(" " + l.dest)
		} else {
			out.WriteString("[" + words + "](" + l.dest + ")")
		}
		start = l.end
	}
	out.Write(t.bytes[start:])
	return backArrows().ReplaceAllString(out.String(), "")
}
