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
	key      string
	cited    stream.Work
	original *stream.Original // nil for a printed entry
	// note says what was corrected, or why the work is in doubt.
	note string
}

func entriesOf(references []stream.Reference) []entry {
	entries, taken := make([]entry, len(references)), map[string]bool{}
	for i, r := range references {
		e := entry{Work: corrected(r), key: cmp.Or(r.Key, "ref"), cited: r.Cited, original: r.Original, note: noteOn(r)}
		e.Title = cmp.Or(e.Title, urls.RedactText(r.Text))
		e.URL, e.cited.URL = publicURL(e.URL), publicURL(e.cited.URL)
		// Two reports may both have an entry 1.
		for first, n := e.key, 2; taken[e.key]; n++ {
			e.key = first + "-" + strconv.Itoa(n)
		}
		entries[i], taken[e.key] = e, true
	}
	return entries
}

func publicURL(url string) string {
	if url = urls.Redact(url); urls.IsWeb(url) {
		return url
	}
	return ""
}

func (e entry) isIn(format stream.EntryFormat) bool {
	return e.original != nil && e.original.Format == format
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
		case "title":
			if len(r.Differences) > 1 { // it may be another work, so its description is not mixed with the cited one
				return found
			}
			w.Title, w.Volume, w.Pages = "", cmp.Or(found.Volume, w.Volume), cmp.Or(found.Pages, w.Pages)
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
	if w.Type == "" || w.Type == "document" && r.Original == nil {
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
