package references

import (
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// nicknames gives the words of venues whose short name is more usual than the full one.
var nicknames = map[string]string{
	"aaai": "aaai artificial intelligence", "acl": "association computational linguistics",
	"aistats": "artificial intelligence statistics", "chi": "human factors computing systems",
	"colt": "learning theory", "coling": "computational linguistics", "corl": "robot learning",
	"cvpr": "computer vision pattern recognition", "eccv": "european computer vision",
	"emnlp": "empirical methods natural language processing", "focs": "foundations computer science",
	"iccv": "computer vision", "iclr": "learning representations", "icml": "machine learning",
	"icra": "robotics automation", "ijcai": "joint artificial intelligence", "iros": "intelligent robots systems",
	"kdd": "knowledge discovery data mining", "miccai": "medical image computing computer assisted intervention",
	"naacl":   "north american chapter association computational linguistics",
	"neurips": "neural information processing systems", "nips": "neural information processing systems",
	"sigir": "research development information retrieval", "sigmod": "management data", "stoc": "theory computing",
	"uai": "uncertainty artificial intelligence", "www": "web",
}

var (
	// filler is the words that a venue's name has or lacks at the writer's whim.
	filler = lazyregexp.New(`^(?:\d.*|of|the|on|in|and|for|de|der|proc|proceedings|advances|adv|annual|annu|international|intl?|conference|conf|` +
		`meeting|meet|symposium|symp|ieee|cvf|acm|vol|volume|pp|(?:twen|thir|for|fif|six)t(?:y|ieth)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen)th)$`)
	// series holds many venues, or is a publisher, so it contradicts none.
	series    = lazyregexp.New(`(?i)lect(?:ure|\.)? notes|\blncs\b|\bpmlr\b|proc\S* (?:of )?mach\S* learn\S* res|\bceur\b|communications in computer and information|ebooks|^(?:springer|elsevier|wiley|curran|mit press)`)
	meeting   = lazyregexp.New(`(?i)\b(?:conf|proc|symp|workshop|meeting|congress)`)
	country   = lazyregexp.New(`\s(?:of the United States of America|U\.? ?S\.? ?A\.?)$`)
	venuePart = lazyregexp.New(`[:,;()\[\]=]|\s[-–]\s`)
)

func (k *Known) hasVenue(cited string) bool {
	return k.Venue == "" || slices.ContainsFunc(append([]string{k.Venue}, k.OtherVenues...), func(found string) bool { return sameVenue(cited, found) })
}

func sameVenue(a, b string) bool {
	if len(core(a)) == 0 || len(core(b)) == 0 || IsLatin(a) != IsLatin(b) || key(a) == key(b) {
		return true
	}
	a, b = country().ReplaceAllString(a, ""), country().ReplaceAllString(b, "")
	// Each side may add its own place or date to the name of a meeting.
	bareA, bareB := venuePart().Split(a, 2)[0], venuePart().Split(b, 2)[0]
	return series().MatchString(a) || series().MatchString(b) || names(a, b) || names(b, a) ||
		bareA != a && bareB != b && meeting().MatchString(a) && names(bareA, bareB)
}

// core returns the words that tell a venue from others.
func core(venue string) []string { return slices.DeleteFunc(words(venue), filler().MatchString) }

// names reports whether short, or a part of it such as "(CVPR)", is a name for the venue.
func names(short, venue string) bool {
	full := core(venue)
	for _, part := range append(venuePart().Split(short, -1), short) {
		own := core(part)
		if len(own) == 0 {
			continue
		}
		nickname, isKnown := nicknames[strings.Join(own, "")]
		switch {
		case len(own) == 1 && isAcronym(part) && (slices.Contains(full, own[0]) || (!isKnown || !isNicknamed(full)) && spells(own[0], words(venue))):
			return true
		case len(own) == 2 && isAcronym(part) && nicknames[own[0]] != "" && names(strings.ToUpper(own[0]), venue):
			return true // a track, as in "NAACL-HLT"
		case isKnown:
			own = strings.Fields(nickname)
			// Crossref cuts some names short, as in "Conference of the North".
			if len(full) == 1 && (nicknames[full[0]] == nickname || full[0] == own[0] && meeting().MatchString(venue)) {
				return true
			}
		case len(own) <= 2 && isAcronym(part) && part == short && meeting().MatchString(venue) && !isNicknamed(full):
			return true // many meetings go by a name that is not their initials
		}
		// The name of a meeting often goes on with a place, a date or a track.
		if abbreviates(own, full) && (len(own) == len(full) || len(own) >= 4 || len(own) >= 3 && meeting().MatchString(venue)) {
			return true
		}
	}
	return false
}

func isNicknamed(full []string) bool {
	for _, name := range nicknames {
		if strings.HasPrefix(strings.Join(full, " "), name) {
			return true
		}
	}
	return false
}

func isAcronym(name string) bool {
	return slices.ContainsFunc(strings.Fields(name), func(word string) bool {
		return len(word) > 1 && !filler().MatchString(strings.ToLower(word)) && strings.ContainsFunc(word[1:], unicode.IsUpper) && word[0] <= 'Z'
	})
}

// spells reports whether the first letters of some of the words make the acronym.
func spells(acronym string, among []string) bool {
	var initials strings.Builder
	for _, word := range among {
		initials.WriteByte(word[0])
	}
	return len(acronym) > 1 && isSubsequence(acronym, initials.String())
}

// abbreviates reports whether each short word stands for the next of a run of the full ones, as "Natl" for "National".
func abbreviates(short, full []string) bool {
	for from := 0; from+len(short) <= len(full); from++ {
		if slices.EqualFunc(short, full[from:from+len(short)], func(a, b string) bool {
			return a[0] == b[0] && (isSubsequence(a, b) || isSubsequence(b, a) || key(a) == key(b))
		}) {
			return true
		}
	}
	return false
}

func isSubsequence(short, long string) bool {
	for i := 0; i < len(long) && short != ""; i++ {
		if long[i] == short[0] {
			short = short[1:]
		}
	}
	return short == ""
}
