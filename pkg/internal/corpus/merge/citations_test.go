package merge

import "testing"

func TestTranslateRanges(t *testing.T) {
	theirs := &side{ids: map[string]string{"E-01": "E-01", "E-02": "E-07", "E-03": "E-08", "S-1": "S-4"}}
	for text, want := range map[string]string{
		"E-01..E-03":             "E-01, E-07, E-08",
		"E-02–E-03, e-02-e-03":   "E-07–E-08, e-07-e-08",
		"E-02–03":                "E-07, E-08",
		"E-04–06, E-04..E-06":    "E-04–06, E-04..E-06",
		"E-03..E-02, E-02-S-1":   "E-08..E-07, E-07-S-4",
		"E-02..E-999999":         "E-07..E-999999",
		"audits/S-1-v001.md S-1": "audits/S-1-v001.md S-4",
		"UTF-8, 2e-02":           "UTF-8, 2e-02",
	} {
		if got := theirs.translate(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
