package bibliography

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// entry is a reference with its corrections.
type entry struct {
	stream.Work
	key string
	// note says what was corrected, or why the work is in doubt.
	note string
}

func entriesOf(references []stream.Reference) []entry {
	entries, taken := make([]entry, len(references)), map[string]bool{}
	for i, r := range references {
		e := entry{Work: corrected(r), key: cmp.Or(r.Key, "ref"), note: noteOn(r)}
		e.Title = cmp.Or(e.Title, urls.RedactText(r.Text))
		if e.URL = urls.Redact(e.URL); !urls.IsWeb(e.URL) {
			e.URL = ""
		}
		// Two reports may both have an entry 1.
		for first, n := e.key, 2; taken[e.key]; n++ {
			e.key = first + "-" + strconv.Itoa(n)
		}
		entries[i], taken[e.key] = e, true
	}
	return entries
}

// corrected returns the cited work with its wrong fields replaced and its empty ones
// filled. What a reviewer accepted stays as it was cited.
func corrected(r stream.Reference) stream.Work {
	w := r.Cited
	if r.Found == nil || r.Accepted != "" || r.Outcome != stream.Verified && r.Outcome != stream.Mismatch {
		return w
	}
	found := *r.Found
	for _, d := range r.Differences {
		switch d.Field {
		case "title": // it may be another work, so nothing cited is mixed in
			return found
		case "authors":
			w.Authors = nil
		case "year":
			w.Year = 0
		case "venue":
			w.Type, w.Venue, w.Volume, w.Pages = "", "", "", ""
		case "doi":
			if w.DOI = ""; strings.HasSuffix(urls.Host(w.URL), "doi.org") {
				w.URL = ""
			}
		}
	}
	if len(w.Authors) == 0 || w.MoreAuthors && len(found.Authors) > len(w.Authors) {
		w.Authors, w.MoreAuthors = found.Authors, found.MoreAuthors
	}
	if w.Type == "" || w.Type == "document" {
		w.Type = found.Type
	}
	w.Title, w.Year, w.Venue = cmp.Or(w.Title, found.Title), cmp.Or(w.Year, found.Year), cmp.Or(w.Venue, found.Venue)
	w.Volume, w.Pages, w.DOI = cmp.Or(w.Volume, found.Volume), cmp.Or(w.Pages, found.Pages), cmp.Or(w.DOI, found.DOI)
	w.ArXiv, w.ISBN = cmp.Or(w.ArXiv, found.ArXiv), cmp.Or(w.ISBN, found.ISBN)
	w.PMID, w.PMCID = cmp.Or(w.PMID, found.PMID), cmp.Or(w.PMCID, found.PMCID)
	return w
}

func noteOn(r stream.Reference) string {
	var notes []string
	switch {
	case r.Accepted != "":
		notes = append(notes, "accepted: "+r.Accepted)
	case r.Outcome == stream.Mismatch && r.Found != nil:
		for _, d := range r.Differences {
			notes = append(notes, fmt.Sprintf("corrected: the %s field was “%s”", d.Field, d.Cited))
		}
	case r.Outcome != stream.Verified:
		notes = append(notes, strings.TrimSuffix(string(cmp.Or(r.Outcome, stream.ReferenceUnverifiable))+": "+r.Message, ": "))
	}
	for _, f := range r.Faults {
		notes = append(notes, f.Reason+": "+f.Message)
	}
	if len(notes) == 0 {
		return ""
	}
	// In brackets, since CSL processors read a note of "name: value" as a field.
	return cleanLine("[" + urls.RedactText(strings.Join(notes, "; ")) + "]")
}
