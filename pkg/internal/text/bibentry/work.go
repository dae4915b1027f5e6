package bibentry

import "github.com/citekit/citekit/pkg/stream"

// Work returns what the entry says of its work, for a reference record.
func (e Entry) Work() stream.Work {
	w := stream.Work{
		Type: string(e.Type), Title: e.Title, MoreAuthors: e.MoreAuthors, Year: e.Year, Venue: e.Venue, Volume: e.Volume, Pages: e.Pages,
		DOI: e.DOI, ArXiv: e.ArXiv, PMID: e.PMID, PMCID: e.PMCID, ISBN: e.ISBN, URL: e.URL,
	}
	for _, name := range e.Authors {
		w.Authors = append(w.Authors, stream.Author(name))
	}
	return w
}

// HasIdentifier reports whether the entry has a DOI, an arXiv id, a PMID, a PMCID or an ISBN.
func (e Entry) HasIdentifier() bool { return e.DOI+e.ArXiv+e.PMID+e.PMCID+e.ISBN != "" }

// IsFull reports whether the entry has authors, a title and a year.
func (e Entry) IsFull() bool { return len(e.Authors) > 0 && e.Title != "" && e.Year != 0 }
