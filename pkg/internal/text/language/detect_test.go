package language

import "testing"

func TestPerAloneIsNotItalian(t *testing.T) {
	for text, isItalian := range map[string]bool{
		"Cars per crossing | 12":                  false,
		"Cars per crossing | 12 | trips per day":  false,
		"Il traghetto parte per la Sicilia":       true,
		"Biglietti per gli studenti della scuola": true,
	} {
		if got := Of(text, 1); (got == Italian) != isItalian {
			t.Errorf("Of(%q) = %q", text, got)
		}
	}
}

func TestUnitsAloneNameNoLanguage(t *testing.T) {
	for text, isForeign := range map[string]bool{
		"A child's ticket costs 9 euros.":    false,
		"Ticket prices: 9 euros, 10 dollars": false,
		"O porto custou 4 milhões de euros.": true,
	} {
		if got := Of(text, 1); (got != "" && got != English) != isForeign {
			t.Errorf("Of(%q) = %q", text, got)
		}
	}
}
