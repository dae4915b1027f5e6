package ledger

import "fmt"

// version1ShortNotice is the "omitted" of a page that was partial for its length
// alone, in entries that have no "merelyShort".
const version1ShortNotice = "only %d characters of text were found, under the %d of a full page"

// IsMerelyShort reports whether a page is partial for its length alone, so that
// nothing is known to be missing from it.
func (e *Entry) IsMerelyShort() bool {
	if e.MerelyShort != nil {
		return *e.MerelyShort
	}
	var length, least int
	_, err := fmt.Sscanf(e.Omitted, version1ShortNotice, &length, &least)
	return err == nil && e.Omitted == fmt.Sprintf(version1ShortNotice, length, least)
}
