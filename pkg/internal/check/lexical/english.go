package lexical

import (
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// sameMeaning lists forms that stemming does not join, and the commonest words
// that writers swap for one another. Each group stands for its first word.
const sameMeaning = `win won winner victory; lose lost loss losses; die died death dead dying; born birth; begin began begun start started;
	build built construct constructed construction; write wrote written writer; make made; take took taken; give gave given;
	become became; hold held; lead led; sell sold sale sales; buy bought purchase purchased; pay paid; teach taught; think thought;
	grow grew grown growth; rise rose risen increase increased increases increasing; fall fell fallen decrease decreased decreases decline declined drop dropped;
	run ran; sing sang sung; speak spoke spoken; choose chose chosen; leave left; meet met; keep kept; send sent; spend spent;
	bring brought; break broke broken; draw drew drawn; drive drove driven; fly flew flown; fight fought; know knew known;
	show shown; see saw seen; go went gone; come came; get got; say said; tell told; stand stood; strike struck; shoot shot;
	child children; man men; woman women; person people; foot feet; life lives; wife wives;
	marry married marriage; film films movie movies; large larger big bigger; largest biggest; allow allows permit permits;
	need needs require requires required; city cities town towns; percent pct; metre metres meter meters; litre litres liter liters;
	colour colours color colors; centre centres center centers; programme program; tonne tonnes ton tons; grey gray;
	january jan; february feb; april apr; august aug; september sep sept; october oct; november nov; december dec`

// lightWords say little of their own.
const lightWords = `according account across actually addition additional additionally again against almost along already although always
	among another approximately area around available based because become before call called case certain come common commonly consider
	consist currently describe despite different due during either especially etc even eventually every example fact finally follow further
	furthermore general generally get give go however important include indeed instead involve just kind know largely later lead like likely
	located made main mainly make mean meanwhile moreover mostly named nearly new note now number offer often once one ones originally
	over overall own part particular particularly per play previously primarily provide put quite rather really receive recently refer regard
	remain report result roughly said same say see serve several show significant significantly similar simply since specific specifically state
	still subsequently suggest take tell therefore thing though through throughout thus time together total toward type typically under until up
	upon use usually various via way well within work yet him out off itself themselves himself herself`

// opposites turn a statement round as a negation does.
const opposites = `rise/fall win/lose higher/lower highest/lowest more/less more/fewer most/least before/after above/below
	earlier/later large/smaller largest/smallest maximum/minimum faster/slower longer/shorter better/worse best/worst oldest/youngest
	older/younger north/south east/west open/close enable/disable allow/forbid allow/prohibit allow/ban accept/reject approve/reject
	include/exclude import/export safe/unsafe legal/illegal possible/impossible positive/negative success/failure succeed/fail
	always/never mandatory/optional public/private profit/lose raise/lower raise/cut rise/reduce improve/worsen
	synchronous/asynchronous mutable/immutable valid/invalid sensitive/insensitive true/false buy/sell
	double/triple double/halve double/quadruple triple/quadruple triple/halve majority/minority`

var (
	regularForms = sync.OnceValue(func() map[string]string {
		forms := map[string]string{}
		for group := range strings.SplitSeq(sameMeaning, ";") {
			words := strings.Fields(group)
			for _, form := range words {
				forms[form] = words[0]
			}
		}
		return forms
	})
	lightStems = sync.OnceValue(func() map[string]bool {
		stems := map[string]bool{}
		for light := range strings.FieldsSeq(lightWords) {
			stems[terms.Stem(regularForm(light))] = true
		}
		return stems
	})
	oppositeStems = sync.OnceValue(func() map[string][]string {
		stems := map[string][]string{}
		for pair := range strings.FieldsSeq(opposites) {
			a, b, _ := strings.Cut(pair, "/")
			a, b = terms.Stem(regularForm(a)), terms.Stem(regularForm(b))
			stems[a], stems[b] = append(stems[a], b), append(stems[b], a)
		}
		return stems
	})
)

func regularForm(lower string) string {
	if regular, ok := regularForms()[lower]; ok {
		return regular
	}
	return lower
}

func isLight(stem string) bool { return lightStems()[stem] }

func areOpposites(a, b *word) bool {
	return slices.Contains(oppositeStems()[a.stem], b.stem) || negates(a, b) || negates(b, a)
}

// negates reports whether one word is another with a prefix that denies it.
// Since "inform" is not "form" denied, "in" counts only before an adjective.
func negates(negative, plain *word) bool {
	prefix, ok := strings.CutSuffix(negative.lower, plain.lower)
	if !ok || len(plain.lower) < 4 {
		return false
	}
	isAdjective := slices.ContainsFunc([]string{"ble", "ent", "ant", "ate", "cure", "ive", "rect", "lete", "lar"}, func(end string) bool {
		return strings.HasSuffix(plain.lower, end)
	})
	return prefix == "un" && !plain.common || prefix == "non" || isAdjective && slices.Contains([]string{"in", "im", "ir"}, prefix)
}

// isTitle reports whether a word before a name tells nobody apart.
func isTitle(w *word) bool {
	const titles = " professor prof dr doctor mr mrs ms sir dame president senator governor mayor minister judge justice captain director chairman ceo "
	return strings.Contains(titles, " "+w.lower+" ")
}
