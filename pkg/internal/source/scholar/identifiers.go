package scholar

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

const arXivPrefix = "10.48550/arxiv."

var (
	doiSyntax   = lazyregexp.New(`^10\.[^\s/]+/\S+$`)
	arXivSyntax = lazyregexp.New(`^(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z]{2})?(/\d{7}))(?:v\d+)?$`)
	pmidSyntax  = lazyregexp.New(`^\d+$`)
	pmcidSyntax = lazyregexp.New(`^PMC\d+$`)
	isbnSyntax  = lazyregexp.New(`97[89]\d{10}|\d{9}[\dX]`)
)

// identifiers are those of an entry that are well formed, and so safe in a query.
type identifiers struct {
	doi, arXiv, pmid, pmcid, isbn string
	// isGuess says that the DOI was cut out of a publisher's URL, so that it need not exist.
	isGuess bool
}

func (i identifiers) isEmpty() bool { return i == identifiers{} }

func identify(w stream.Work) (ids identifiers) {
	// What looks like an identifier in a private address is a part of that address.
	if w.URL != "" && !urls.IsShareable(w.URL) && !isPaper(w) {
		for _, id := range []*string{&w.DOI, &w.ArXiv, &w.PMID, &w.PMCID} {
			if strings.Contains(w.URL, *id) {
				*id = ""
			}
		}
	}
	doi := strings.TrimRight(strings.ToLower(w.DOI), ".,;")
	if urls.HasCredentials(w.URL) {
		doi, _, _ = strings.Cut(doi, "?")
	}
	if strings.Count(doi, ")") > strings.Count(doi, "(") {
		doi = strings.TrimRight(doi, ").,;")
	}
	ids.doi = doiSyntax().FindString(doi)
	if linked := citedwork.DOI(w.URL); linked != "" && (ids.doi == "" || strings.HasPrefix(ids.doi, linked) && strings.Contains(strings.ToLower(w.URL), ids.doi)) {
		ids.doi, ids.isGuess = linked, !strings.HasSuffix(urls.Host(w.URL), "doi.org")
	}
	ids.arXiv = bareArXiv(w.ArXiv)
	if id, ok := strings.CutPrefix(ids.doi, arXivPrefix); ok && bareArXiv(id) != "" {
		ids.doi, ids.arXiv, ids.isGuess = "", bareArXiv(id), false
	}
	ids.pmid, ids.pmcid = pmidSyntax().FindString(w.PMID), pmcidSyntax().FindString(w.PMCID)
	// The ISBN of a chapter or a paper is that of the volume.
	if w.Type == typeBook || w.Venue == "" && w.Type != "chapter" && !isPaper(w) {
		ids.isbn = isbnSyntax().FindString(strings.NewReplacer("-", "", " ", "", "x", "X").Replace(w.ISBN))
	}
	return ids
}

// bareArXiv returns an arXiv id without its version, or "" if it is malformed.
func bareArXiv(id string) string {
	if m := arXivSyntax().FindStringSubmatch(strings.ToLower(id)); m != nil {
		return m[1] + m[2] + m[3]
	}
	return ""
}

// hasCheckDigit reports whether the last digit of an ISBN fits the others.
func hasCheckDigit(isbn string) bool {
	old, current := 0, 0
	for at, digit := range isbn {
		value := min(int(digit-'0'), 10) // X is ten
		old += (10 - at) * value
		current += (1 + 2*(at%2)) * value
	}
	return len(isbn) == 10 && old%11 == 0 || len(isbn) == 13 && current%10 == 0
}
