package references

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/stream"
)

var (
	groupWord  = lazyregexp.New(`(?i)\b(?:group|team|consortium|collaborat\w+|committee|investigators|et al|network|organi[sz]ation|association|institute|society)\b`)
	nameSuffix = lazyregexp.New(`(?i)[ ,]+(?:jr|sr|ii|iii|iv)\b\.?`)
)

func fullName(a stream.Author) string { return strings.TrimSpace(a.Given + " " + a.Family) }

func nameList(w stream.Work) string {
	var names []string
	for _, a := range w.Authors {
		names = append(names, fullName(a))
	}
	if w.MoreAuthors {
		names = append(names, "et al.")
	}
	return strings.Join(names, ", ")
}

// people leaves out groups, which indexes and citations list as they please, and names in other scripts.
func people(authors []stream.Author) []stream.Author {
	return slices.DeleteFunc(slices.Clone(authors), func(a stream.Author) bool {
		return groupWord().MatchString(fullName(a)) || !IsLatin(a.Family) || surname(a) == ""
	})
}

// surname returns the last word of a family name, which is the same with or without "van" or "de".
func surname(a stream.Author) string {
	parts := words(nameSuffix().ReplaceAllString(a.Family, ""))
	if len(parts) == 0 {
		return ""
	}
	return parts[len(parts)-1]
}

// samePerson looks for either's surname in the other's whole name, since names are split and ordered in many ways.
func samePerson(a, b stream.Author) bool {
	return hasName(words(fullName(a)), surname(b)) && (hasName(words(fullName(b)), surname(a)) || len(words(a.Family)) > 1) ||
		hasName(words(fullName(b)), surname(a)) && (len(words(fullName(b))) > 2 || a.Given == "" || b.Given == "") ||
		key(a.Family) == key(b.Family)
}

// hasName allows for "ue" as "ü", and for one letter's difference in a long name.
func hasName(among []string, name string) bool {
	plain := func(s string) string { return spellings().Replace(strings.ReplaceAll(s, "ue", "u")) }
	return slices.ContainsFunc(among, func(word string) bool {
		return word == name || len(name) > 3 && plain(word) == plain(name) || len(name) > 5 && levenshtein.ComputeDistance(word, name) <= 1
	})
}

// missing counts the authors that the other list lacks.
func missing(authors, from []stream.Author) (n int) {
	for _, a := range authors {
		if !slices.ContainsFunc(from, func(b stream.Author) bool { return samePerson(a, b) }) {
			n++
		}
	}
	return n
}

// sharesAuthors reports whether half of the cited authors are the work's, or either side names none.
func sharesAuthors(cited, found []stream.Author) bool {
	cited, found = people(cited), people(found)
	return len(found) == 0 || 2*missing(cited, found) <= len(cited) || samePerson(cited[0], found[0])
}

func sameAuthors(w stream.Work, k *Known) bool {
	// Styles cut a list from this length on, and long lists change between versions.
	const long = 10
	cited, found := people(w.Authors), people(k.Authors)
	if len(cited) == 0 || len(found) == 0 {
		return true
	}
	strangers := missing(cited, found)
	switch {
	case len(cited) == 1 && cited[0].Given == "" && !w.MoreAuthors && len(found) >= long:
		return true // a company, cited for its staff
	case k.MoreAuthors, k.Preprint != IsPreprint(w) && strangers <= 1, w.Type == "book":
		return sharesAuthors(cited, found)
	case strangers > len(cited)/long:
		return false
	case len(cited) >= long:
		return true
	case w.MoreAuthors:
		return missing(cited[:1], found[:min(2, len(found))]) == 0 // joint first authors swap places
	}
	return len(cited) >= len(found) || len(w.Authors) > len(cited)
}

func (k *Known) firstAuthorIn(text string) bool {
	return len(k.Authors) > 0 && hasName(words(text), surname(k.Authors[0]))
}

// authorsIn reports whether text names all of the work's authors, and no more than them were read from it.
func (k *Known) authorsIn(text string, read int) bool {
	among := words(text)
	return read <= len(k.Authors) && !slices.ContainsFunc(people(k.Authors), func(a stream.Author) bool { return !hasName(among, surname(a)) })
}
