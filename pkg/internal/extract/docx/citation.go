package docx

import (
	"encoding/base64"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/text/bibentry"
)

// Noncharacters that carry the brackets of a citation key past package htmltext.
const (
	keyStart = "\uFDD3"
	keyEnd   = "\uFDD4"
)

// citedWorks gathers what the fields of a reference manager cite.
type citedWorks struct {
	works  []bibentry.Entry
	byKey  map[string]bibentry.Entry
	missed bool // a citation did not hold its works, so the printed list is needed
}

// replaceField writes the keys for a field of Zotero, Mendeley or EndNote, and
// reports whether they take the place of the field's own text.
func (w *writer) replaceField(instruction, data string) bool {
	c := w.citations
	if c == nil || !strings.HasPrefix(strings.TrimSpace(instruction), "ADDIN") {
		return false
	}
	var works []bibentry.Entry
	switch kind := instruction[:strings.IndexAny(instruction+"{", "{<")]; {
	case strings.Contains(kind, "CSL_BIBLIOGRAPHY"), strings.Contains(kind, "ZOTERO_BIBL"), strings.Contains(kind, "EN.REFLIST"):
		return !c.missed && len(c.works) > 0
	case strings.Contains(kind, "CSL_CITATION"), strings.Contains(kind, "ZOTERO_ITEM"):
		for _, item := range gjson.Get(instruction[len(kind):], "citationItems.#.itemData").Array() {
			works = append(works, bibentry.FromCSL(item))
		}
	case strings.Contains(kind, "EN.CITE") && !strings.Contains(kind, "EN.CITE.DATA"):
		decoded, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(data), "")) // what is damaged gives no works
		works = bibentry.FromEndNote(instruction[len(kind):] + string(decoded))
	default:
		return false
	}
	c.missed = c.missed || works == nil
	for _, work := range works {
		w.write(keyStart+c.keyOf(work)+keyEnd, runFormat{})
	}
	return works != nil
}

// keyOf names a work by its first author and year, since a manager's own ids mean nothing to a reader.
func (c *citedWorks) keyOf(work bibentry.Entry) string {
	name := ""
	if len(work.Authors) > 0 {
		name = strings.Join(strings.FieldsFunc(work.Authors[0].Family, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	}
	name += strconv.Itoa(work.Year)
	for _, work.Key = range []string{name, name + "-" + strconv.Itoa(len(c.works)+1)} {
		if known, taken := c.byKey[work.Key]; !taken {
			c.works, c.byKey[work.Key] = append(c.works, work), work
			break
		} else if reflect.DeepEqual(known, work) {
			break
		}
	}
	return work.Key
}
