// Package references compares a cited work with what an index says of it.
//
// The ways in which people shorten a reference are no fault, and neither is a
// field that one side lacks. What cannot be told apart counts as the same
// (TestCompare).
package references

import (
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/stream"
)

// The fields that can differ.
const (
	Title   = "title"
	Authors = "authors"
	Year    = "year"
	Venue   = "venue"
	DOI     = "doi"
)

// Known is a work as an index has it.
type Known struct {
	stream.Work
	// OtherTitles, OtherYears and OtherVenues are as right as those of Work:
	// a translation, the year in print, a short name.
	OtherTitles []string
	OtherYears  []int
	OtherVenues []string
	Preprint    bool
}

// Likeness says how sure it is that a search result is the cited work.
type Likeness int

// The likenesses, weakest first.
const (
	Unrelated Likeness = iota
	// SameTitle has the cited title, and other authors.
	SameTitle
	// NearTitle has the cited authors, and most of the title.
	NearTitle
	SameWork
)

// Resemble says how like the entry a work is. An entry with no title is matched by its text.
func Resemble(ref *stream.Reference, k *Known) Likeness {
	cited := ref.Cited
	if cited.Title == "" {
		if k.titleIn(ref.Text) && k.firstAuthorIn(ref.Text) && k.yearFits(ref.Text) {
			return SameWork
		}
		return Unrelated
	}
	shared := sharesAuthors(cited.Authors, k.Authors)
	switch {
	case k.hasTitle(cited.Title) && shared, k.titleIn(ref.Text) && k.firstAuthorIn(ref.Text):
		return SameWork
	case key(cited.Title) == key(k.Title):
		return SameTitle
	case shared && len(cited.Authors) > 0 && len(k.Authors) > 0 && overlap(cited.Title, k.Title) >= 0.7:
		return NearTitle
	}
	return Unrelated
}

// CouldName reports whether the text of an entry with no title fits the work that its identifier names.
func CouldName(text string, k *Known) bool {
	const label = 6 // fewer words may be a link's label, which says nothing
	return len(words(WithoutLinks(text))) < label || k.titleIn(text) || k.firstAuthorIn(text)
}

// Compare returns the fields that the entry has wrong. A value that the entry's text
// holds is never wrong, since the text may have been split in the wrong places.
func Compare(ref *stream.Reference, k *Known) (differences []stream.Difference) {
	cited := ref.Cited
	add := func(field, cited, found string) {
		differences = append(differences, stream.Difference{Field: field, Cited: cited, Found: found})
	}
	if cited.Title != "" && k.Title != "" && IsLatin(cited.Title) == IsLatin(k.Title) && !k.hasTitle(cited.Title) && !k.titleIn(ref.Text) {
		add(Title, cited.Title, k.Title)
	}
	if !sameAuthors(cited, k) && !k.authorsIn(ref.Text, len(cited.Authors)) {
		add(Authors, nameList(cited), nameList(k.Work))
	}
	// A book has many editions, and its publisher is no venue.
	if cited.Type == "book" {
		return differences
	}
	if !k.hasYear(cited) {
		add(Year, strconv.Itoa(cited.Year), strconv.Itoa(k.Year))
	}
	if !k.Preprint && !IsPreprint(cited) && !k.hasVenue(cited.Venue) && !standsIn(k.Venue, strings.Replace(ref.Text, cited.Title, ".", 1)) {
		add(Venue, cited.Venue, k.Venue)
	}
	return differences
}

var preprintServer = lazyregexp.New(`(?i)rxiv|\bcorr\b|preprint|\bssrn\b|research square|openreview|working paper`)

// IsPreprint reports whether a work is given as a preprint.
func IsPreprint(w stream.Work) bool {
	return preprintServer().MatchString(w.Venue) || w.Venue == "" && w.ArXiv != ""
}

// hasYear allows a year either way, and the time that a preprint takes to be published.
func (k *Known) hasYear(cited stream.Work) bool {
	const toPublish = 3
	earlier, later := 1, 1
	switch {
	case cited.Year == 0 || k.Year == 0:
		return true
	case k.Preprint && !IsPreprint(cited):
		later = toPublish
	case !k.Preprint && IsPreprint(cited):
		earlier = toPublish
	}
	return slices.ContainsFunc(append([]int{k.Year}, k.OtherYears...), func(year int) bool {
		return year-earlier <= cited.Year && cited.Year <= year+later
	})
}

var yearSyntax = lazyregexp.New(`\b(?:1[6-9]|20)\d\d[a-z]?\b`)

// HasYear reports whether text holds a year, as a reference does and most notes do not.
func HasYear(text string) bool { return yearSyntax().MatchString(text) }

func (k *Known) yearFits(text string) bool {
	return slices.ContainsFunc(yearSyntax().FindAllString(text, -1), func(digits string) bool {
		year, _ := strconv.Atoi(digits[:4])
		return k.hasYear(stream.Work{Year: year})
	})
}
