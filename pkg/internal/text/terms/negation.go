package terms

import "strings"

// IsNegation reports whether a lowercase word, such as "not" or "isn't", negates
// a statement. The word must be whole and unstemmed, with a straight apostrophe.
func IsNegation(word string) bool {
	switch word {
	case "not", "no", "never", "none", "nor", "neither", "nobody", "nothing", "nowhere", "cannot", "without",
		"nicht", "kein", "keine", "keinen", "nie", "pas", "jamais", "aucun", "nunca", "não", "niet", "geen", "не", "нет":
		return true
	}
	return strings.HasSuffix(word, "n't")
}

// UnspacedNegation returns a Chinese or Japanese negation that text contains, or
// "". No space sets these apart, so [IsNegation] cannot be asked word by word.
func UnspacedNegation(text string) string {
	for _, negation := range []string{"不", "没", "沒", "无", "無", "非", "ない", "ません"} {
		if strings.Contains(text, negation) {
			return negation
		}
	}
	return ""
}
