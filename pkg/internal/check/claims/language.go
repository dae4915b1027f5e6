package claims

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

// languagesOf returns the language of each report, since one sentence is too
// little to tell by.
func languagesOf(claims []*stream.Claim) map[string]string {
	const mostClaims = 100
	samples, languages := map[string][]string{}, map[string]string{}
	for _, claim := range claims {
		if len(samples[claim.File]) < mostClaims {
			samples[claim.File] = append(samples[claim.File], claim.Text)
		}
	}
	for file, sample := range samples {
		languages[file] = cmp.Or(languageOf(strings.Join(sample, " "), 1), english)
	}
	return languages
}

const english = "English"

type language struct {
	name string
	// stopWords are frequent words that the others seldom use.
	stopWords string
}

var latinLanguages = []language{
	{english, "the and of is was that with for are by has have from were which this to"},
	{"German", "der die das und ist nicht mit von den dem ein eine für auf wurde sich im zu"},
	{"French", "le les et est des une du dans pour qui sur avec au été sont aux"},
	{"Spanish", "el los las y del por con una para es fue más se su al"},
	{"Italian", "il gli della di che è per non sono nel alla dei delle"},
	{"Portuguese", "os da não em uma foi com ao são mais na pelo pela"},
	{"Dutch", "het een van zijn voor niet op met werd aan ook"},
	{"a Nordic language", "och og att är er på som för till til av af det"},
	{"Polish", "się nie jest na że przez oraz jako od w z"},
}

// languagesByWord gives the places in latinLanguages of each word's languages.
var languagesByWord = sync.OnceValue(func() map[string][]int {
	languages := map[string][]int{}
	for i, l := range latinLanguages {
		for word := range strings.FieldsSeq(l.stopWords) {
			languages[word] = append(languages[word], i)
		}
	}
	return languages
})

// languageOf names the language or the script of a text, or returns "" when
// fewer than least words tell.
func languageOf(text string, least int) string {
	const sampleBytes = 4000
	text = strings.ToLower(text[:min(len(text), sampleBytes)])
	if script := scriptOf(text); script != "" {
		return script
	}
	hits := make([]int, len(latinLanguages))
	for word := range terms.Words(text) {
		for _, i := range languagesByWord()[word] {
			hits[i]++
		}
	}
	// English is the default, so another language must clearly outweigh it.
	if most := slices.Max(hits); most >= least && most > 2*hits[0] {
		return latinLanguages[slices.Index(hits, most)].name
	} else if hits[0] >= least {
		return latinLanguages[0].name
	}
	return ""
}

// isEnglish reports whether a sentence or two may be English. A short text tells
// little, so the language of the whole that it is from counts too, if that is known.
func isEnglish(text, whole string) bool {
	if own := languageOf(text, 2); own != "" {
		return own == english
	}
	return (whole == "" || whole == english) && !isUnlistedLanguage(text)
}

// isUnlistedLanguage reports whether a text has no common English word, though it
// has many words in lower case, or several with accents.
func isUnlistedLanguage(text string) bool {
	const manyWords, severalAccented = 12, 2
	lower, accented := 0, 0
	for i, word := range strings.Fields(text) {
		if word = strings.TrimFunc(word, unicode.IsPunct); len(word) > 2 && terms.IsCommon(strings.ToLower(word)) {
			return false
		}
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) || i == 0 {
			if lower++; strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) }) {
				accented++
			}
		}
	}
	return lower >= manyWords || accented >= severalAccented
}

// scriptOf returns "" for text that is mostly in Latin letters.
func scriptOf(text string) string {
	latin, others := 0, map[string]int{}
	for _, r := range text {
		switch {
		case r < 0x250 && unicode.IsLetter(r):
			latin++
		case r < 0x250:
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			others["Chinese or Japanese"] += 3 // a character says as much as several letters
		case unicode.Is(unicode.Hangul, r):
			others["Korean"] += 3
		case unicode.Is(unicode.Cyrillic, r):
			others["a Cyrillic script"]++
		case unicode.IsLetter(r):
			others["another script"]++
		}
	}
	script, most := "", latin
	for name, letters := range others {
		if letters > most || letters == most && name < script {
			script, most = name, letters
		}
	}
	return script
}
