package references

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

var (
	texStyle   = lazyregexp.New(`\\(?:math|text)[a-z]*|\\(?:emph|rm|it|bf)\b|\\['"^~=.]|[{}'’]`)
	texCommand = lazyregexp.New(`\\[a-zA-Z]+`)
	links      = lazyregexp.New(`(?i)(?:\b[a-z][a-z0-9+.-]*://|\bwww\.|\bdoi:|\b10\.\d{4,9}/)\S*|\]\([^)]*\)`)
	subtitle   = lazyregexp.New(`[:?!.]\s|\s[-–]\s|—|\s[(\[]`)
	stops      = lazyregexp.New(`[.,:;?!"“”‘()\[\]*_|—]|\s[-–]\s|’\s`)
	notice     = lazyregexp.New(`(?i)^(?:retracted(?: article)?|withdrawn)\s*:\s*`)

	letters = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "æ", "ae", "œ", "oe", "ı", "i", "&", " and ",
			"α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "ε", "epsilon", "κ", "kappa", "λ", "lambda", "μ", "mu",
			"π", "pi", "σ", "sigma", "τ", "tau", "θ", "theta", "φ", "phi", "ω", "omega", "ℓ", "l", `\ell`, "l", `\var`, "", "∞", "infty")
	})
	// spellings makes British and American words alike. The result need not be a word.
	spellings = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("z", "s", "our", "or", "ae", "e", "oe", "e", "ll", "l", "tre", "ter", "mme", "m")
	})
)

// words returns the words of text in lower case, without accents or TeX.
func words(text string) []string {
	text = norm.NFKD.String(texStyle().ReplaceAllString(text, ""))
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	return strings.FieldsFunc(letters().Replace(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// key is equal for texts that differ only in case, accents, spelling, articles and punctuation.
func key(text string) string {
	var b strings.Builder
	for _, word := range words(text) {
		if word != "a" && word != "an" && word != "the" {
			b.WriteString(word)
		}
	}
	return spellings().Replace(b.String())
}

// IsLatin reports whether most letters of text are Latin.
func IsLatin(text string) bool {
	balance := 0
	for _, r := range text {
		if unicode.Is(unicode.Latin, r) {
			balance++
		} else if unicode.IsLetter(r) {
			balance--
		}
	}
	return balance >= 0
}

// WithoutLinks returns text without its URLs, DOIs and the targets of Markdown links.
func WithoutLinks(text string) string { return links().ReplaceAllString(text, " ") }

// MainTitle returns a title without its subtitle.
func MainTitle(title string) string { return subtitle().Split(title, 2)[0] }

func (k *Known) titles() []string {
	title := notice().ReplaceAllString(k.Title, "")
	// A symbol that the reader of a bibliography does not know is lost.
	return append([]string{title, texCommand().ReplaceAllString(title, "")}, k.OtherTitles...)
}

func (k *Known) hasTitle(cited string) bool {
	cited = notice().ReplaceAllString(cited, "")
	return slices.ContainsFunc(k.titles(), func(title string) bool { return shortens(cited, title) || shortens(title, cited) })
}

// shortens reports whether short is the title, the title without a subtitle, or a long subtitle alone.
func shortens(short, title string) bool {
	want := key(short)
	return want == key(title) || want != "" && slices.ContainsFunc(subtitle().FindAllStringIndex(title, -1), func(at []int) bool {
		return want == key(title[:at[0]]) || want == key(title[at[1]:]) && len(words(short)) >= 4
	})
}

func (k *Known) titleIn(text string) bool {
	return slices.ContainsFunc(k.titles(), func(title string) bool { return standsIn(title, text) })
}

// standsIn reports whether text has the phrase whole, between two marks of punctuation.
func standsIn(phrase, text string) bool {
	if text == "" || key(phrase) == "" {
		return false
	}
	want, parts := key(phrase), stops().Split(text, -1)
	for from := range parts {
		for to := from + 1; to <= len(parts); to++ {
			got := key(strings.Join(parts[from:to], " "))
			if got == want {
				return true
			} else if !strings.HasPrefix(want, got) {
				break
			}
		}
	}
	return false
}

// overlap returns the share of words that two titles have in common.
func overlap(a, b string) float64 {
	x, y := words(a), words(b)
	shared := 0
	for _, word := range x {
		if slices.Contains(y, word) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(x), len(y), 1))
}
