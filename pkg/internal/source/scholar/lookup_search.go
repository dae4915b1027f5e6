package scholar

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/check/references"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

var (
	scholarlyVenue = lazyregexp.New(`(?i)\b(?:journal|j|proceedings|proc|conference|conf|transactions|trans|letters|annals)\b`)
	queryWord      = lazyregexp.New(`[\pL\pN\pM]+(?:['’.][\pL\pN]+)*`)
	otherScript    = lazyregexp.New(`[^\p{Latin}\pM\d'’.]`)
	sentenceEnd    = lazyregexp.New(`[.?!]\s|["“”*]`)
)

func isPaper(w stream.Work) bool { return w.Type == typeArticle || w.Type == typePaper }

// isWebPage reports whether the entry is a link, with nothing that marks a scholarly work.
// In plain text, the name of a site looks like that of a journal.
func (e *entry) isWebPage() bool {
	w := e.Cited
	switch {
	case w.Type == typeWebPage:
		return true
	case w.URL == "":
		return e.Cited.Title == "" && references.WithoutLinks(e.Text) != e.Text && e.ids.isEmpty()
	case isPaper(w):
		return e.Text != "" && w.Volume == "" && w.Pages == "" && w.Type != typePaper && !scholarlyVenue().MatchString(w.Venue)
	}
	return !urls.IsShareable(w.URL) || !slices.Contains([]string{typeBook, "chapter", "thesis"}, w.Type)
}

// isCovered reports whether the indexes would have the work if it existed.
func (e *entry) isCovered() bool {
	const since = 1950
	w := e.Cited
	return isPaper(w) && w.Title != "" && w.Venue != "" && !references.IsPreprint(w) && references.IsLatin(w.Title) && (w.Year == 0 || w.Year >= since)
}

// hasNamesakes reports whether another work often has the entry's title: a review of a book, or a paper made from a thesis.
func (e *entry) hasNamesakes() bool {
	return !isPaper(e.Cited) && !slices.Contains([]string{"", "document", typePreprint}, e.Cited.Type)
}

// bySearch asks Crossref, and the others only if that does not settle it, since OpenAlex allows few searches a day.
func (l *lookup) bySearch(ctx context.Context, e *entry) {
	const longestEntry = 1000 // a longer text is a note
	switch {
	case e.isWebPage():
		e.cannotTell(ReasonNotCovered, "the indexes do not cover web pages")
		return
	case e.Cited.Title == "" && (!references.HasYear(e.Text) || len(e.Text) > longestEntry):
		e.cannotTell(ReasonNotCovered, "the entry gives no title or identifier to look up")
		return
	}
	found, err := l.get(ctx, l.crossref, crossrefSearch(e.query()))
	if e.choose(found) == references.SameWork && e.Outcome == stream.Verified && (!e.best.Preprint || references.IsPreprint(e.Cited)) {
		return
	}
	var (
		medical    []record
		medicalErr error
		asking     sync.WaitGroup
	)
	titles := e.titleQueries()
	if len(titles) > 0 {
		asking.Go(func() { medical, medicalErr = l.get(ctx, l.europePMC, europePMCQuery(`TITLE:"`+titles[0]+`"`)) })
	}
	general, generalErr := l.searchOpenAlex(ctx, e, titles)
	asking.Wait()
	e.settle(e.choose(slices.Concat(found, general, medical)), errors.Join(err, generalErr, medicalErr))
}

// settle takes back a mismatch that may only be another work, and concludes when nothing was found.
func (e *entry) settle(likeness references.Likeness, err error) {
	const distinctive = 6 // words of a title that two works would not share by chance
	// Where the year, the venue and the title or the authors agree, no other index can hold a better match.
	isSure := likeness == references.SameWork && !e.differsIn(references.Year, references.Venue)
	switch {
	case isSure:
	case err != nil:
		e.indexDown(err)
	case likeness == references.SameWork && !e.hasNamesakes():
	case likeness == references.SameTitle && !e.hasNamesakes() && len(strings.Fields(e.Cited.Title)) >= distinctive:
	case e.Cited.Title == "":
		e.cannotTell(ReasonNotCovered, "the entry could not be read, and its text matches no work")
	case !e.isCovered():
		e.cannotTell(ReasonNotCovered, "no index has it, but they lack many works of its kind")
	case likeness == references.Unrelated:
		e.conclude(stream.NotFound, ReasonNoSuchWork, "Crossref, OpenAlex and Europe PMC have no such paper")
	}
}

// choose compares the entry with the records that are most like it.
func (e *entry) choose(found []record) (best references.Likeness) {
	var versions []record
	for _, r := range found {
		likeness := references.Resemble(&e.Reference, &r.Known)
		if likeness > best {
			best, versions = likeness, nil
		}
		if likeness == best {
			versions = append(versions, r)
		}
	}
	if best != references.Unrelated {
		e.compare(versions)
	}
	return best
}

func (l *lookup) searchOpenAlex(ctx context.Context, e *entry, titles []string) (all []record, _ error) {
	for _, title := range titles {
		found, err := l.get(ctx, l.openAlex, openAlexFilter("title.search:"+title, titleRows))
		all = append(all, found...)
		// Common words fill the page with other works.
		if year := e.Cited.Year; len(found) == titleRows && year != 0 && e.choose(all) != references.SameWork {
			found, err = l.get(ctx, l.openAlex, openAlexFilter(fmt.Sprintf("title.search:%s,publication_year:%d|%d|%d", title, year-1, year, year+1), 100))
			all = append(all, found...)
		}
		if err != nil || e.choose(all) == references.SameWork {
			return all, err
		}
	}
	return all, nil
}

// query returns the entry in words, with no URL.
func (e *entry) query() string {
	w := e.Cited
	if w.Title == "" {
		return references.WithoutLinks(e.Text)
	}
	parts := []string{w.Title}
	for _, a := range w.Authors[:min(len(w.Authors), 3)] {
		parts = append(parts, a.Family)
	}
	if parts = append(parts, w.Venue); w.Year != 0 {
		parts = append(parts, strconv.Itoa(w.Year))
	}
	return references.WithoutLinks(strings.Join(parts, " "))
}

// titleQueries returns the title and then its main part, or for a text the two sentences most likely to be the title.
func (e *entry) titleQueries() (queries []string) {
	const enough = 3
	titles := []string{e.Cited.Title, references.MainTitle(e.Cited.Title)}
	if e.Cited.Title == "" {
		weight := func(s string) int { return len(strings.Fields(s)) - 2*strings.Count(s, ",") }
		titles = sentenceEnd().Split(references.WithoutLinks(e.Text), -1)
		slices.SortStableFunc(titles, func(a, b string) int { return cmp.Compare(weight(b), weight(a)) })
	}
	for n, title := range titles[:min(len(titles), 2)] {
		// Only words are sent, in lower case, since the rest is the syntax of a query.
		words := queryWord().FindAllString(strings.ToLower(references.WithoutLinks(title)), -1)
		// Indexes spell symbols in many ways.
		if latin := slices.DeleteFunc(slices.Clone(words), otherScript().MatchString); len(latin) >= enough {
			words = latin
		}
		if len(words) >= enough || n == 0 && len(words) > 0 {
			queries = append(queries, strings.Join(words, " "))
		}
	}
	return slices.Compact(queries)
}
