package claims

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/internal/text/language"
	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

// languagesOf returns the language of each report, since one sentence is too
// little to tell by.
func languagesOf(claims []*stream.Claim) map[string]language.Language {
	const mostClaims = 100
	samples, languages := map[string][]string{}, map[string]language.Language{}
	for _, claim := range claims {
		if len(samples[claim.File]) < mostClaims {
			samples[claim.File] = append(samples[claim.File], claim.Text)
		}
	}
	for file, sample := range samples {
		languages[file] = cmp.Or(language.Of(strings.Join(sample, " "), 1), language.English)
	}
	return languages
}

// languageBeside returns the language of the claim. In doubt it is that of the page.
func (check claimCheck) languageBeside(p *page) language.Language {
	text, source := check.claim.Text, p.language()
	own := language.Of(text, 2)
	switch hint := language.Of(text, 1); {
	case own != "" && (own == language.English || check.language != language.English || !hasEnglish(text)):
	case source != "" && hint == source, hint == language.English && hasEnglish(text), hint != "" && check.language != language.English && source != check.language:
		own = hint
	default:
		own = check.language
	}
	if source.Fits(text, own) {
		return source
	}
	return own
}

// hasEnglish reports whether a text has a word that only English makes common.
func hasEnglish(text string) bool {
	for word := range terms.Words(text) {
		if len(word) > 2 && terms.IsCommon(word) {
			return true
		}
	}
	return false
}

// lexiconFor returns the lexicon in which the claim is read beside a page.
func (check claimCheck) lexiconFor(p *page) *lexical.Lexicon {
	return check.lexicon.In(check.languageBeside(p))
}

// sourceOf prepares a page. One whose language cannot be told is read in the claim's.
func (check claimCheck) sourceOf(p *page) *lexical.Source {
	if p.language() == "" && check.languageBeside(p).Vocabulary() != nil {
		return check.lexiconFor(p).Prepare(p.text, p.title)
	}
	return p.source(check.lexicon)
}

// language returns "" for a page that has too few words to tell by.
func (p *page) language() language.Language {
	const enoughToTell, shortPage = 5, 1000
	p.languageOnce.Do(func() {
		if p.languageName = language.Of(p.text, enoughToTell); p.languageName == "" && len(p.text) < shortPage {
			if p.languageName = language.Of(p.text, 2); p.languageName == "" && language.Of(p.text, 1) == language.English {
				p.languageName = language.English
			}
		}
	})
	return p.languageName
}

// isEnglish reports whether a sentence or two may be English. A short text tells
// little, so the language of the whole that it is from counts too, if that is known.
func isEnglish(text string, whole language.Language) bool {
	if own := language.Of(text, 2); own != "" {
		return own == language.English
	}
	return (whole == "" || whole == language.English) && !isUnlistedLanguage(text)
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
