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
