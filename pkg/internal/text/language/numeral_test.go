package language

import "testing"

func TestNumeral(t *testing.T) {
	for text, want := range map[string]float64{
		"150万名": 150e4, "1億2000万人": 12e7, "1.5万亿": 15e11, "二十五分": 25, "十二": 12, "三千零五": 3005,
		"２，５００": 2500, "二〇二一年": 2021, "5千米": 5, "1万5千": 15000, "万一": 0, "": 0,
	} {
		if got := Chinese.Vocabulary().Numeral(text).Value; got != want {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}
