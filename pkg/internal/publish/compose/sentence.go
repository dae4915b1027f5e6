package compose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

// Sentence is one claim of a draft.
type Sentence struct {
	// Text is plain, and has no markers.
	Text string
	// Cites has one given passage for each page that it cites.
	Cites []stream.Hit

	Outcome stream.SupportOutcome
	// Reason is a stable word for why it is not grounded, and Why the same for people.
	Reason, Why string

	lostMarker      bool   // it had a marker that named no given passage
	hint            string // for the repair: where it is, if it cites the wrong passage
	replacesFlagged bool   // it stands in the place of a flagged sentence
}

// IsGrounded reports whether a page that it cites carries it.
func (s Sentence) IsGrounded() bool { return s.Outcome == stream.Grounded }

const (
	labelSyntax  = `\^?(?i:passages?|sources?|id|[spe])?[ :=#-]*\d+`
	markerSyntax = `(?:[\[【]` + labelSyntax + `(?: ?[,;–-] ?` + labelSyntax + `)*(?:†[^】\]]*)?[\]】]|\((?i:passages?|sources?) \d+(?:, ?\d+)*\))`
)

var (
	// A bracket that touches a word is an index, as in a[1], unless the sentence ends there.
	markers    = regexp.MustCompile(`(?:^| +|\B)(?:` + markerSyntax + `[ ,]*)*` + markerSyntax + `|(?:` + markerSyntax + `)+[.!?]?$`)
	afterStop  = regexp.MustCompile(`([.!?。！？]["”')]*)((?: *` + markerSyntax + `)+)`)
	linkedMark = regexp.MustCompile(`(\[\^?\d+\])\([^)]*\)`)
	digits     = regexp.MustCompile(`\d+`)
	image      = regexp.MustCompile(`!\[[^\]]*\]\([^)]*\)`)
	webURL     = regexp.MustCompile(`(?i)(?:\b[a-z][a-z0-9+.-]*://|\bwww\.|\b(?:mailto|javascript):\b)[^\s<>"]*[^\s<>".,;:!?)]`)
)

// moveMarkersBeforeStops moves each marker that follows a full stop before it, into its sentence.
func moveMarkersBeforeStops(text string) string { return afterStop.ReplaceAllString(text, " $2$1") }

// sentences takes a statement apart, and counts the markers that it invented.
func (s statement) sentences(shown []Passage) (sentences []Sentence, invented int) {
	text := passage.Plain(linkedMark.ReplaceAllString(image.ReplaceAllString(printableLine(s.text), ""), "$1"))
	text = webURL.ReplaceAllStringFunc(text, func(url string) string {
		if slices.ContainsFunc(shown, func(p Passage) bool { return slices.Contains(webURL.FindAllString(p.Text, -1), url) }) {
			return url
		}
		return "(address removed)"
	})
	// A small model may copy a passage's heading, which is on the page but claims nothing.
	if slices.ContainsFunc(shown, func(p Passage) bool { return p.isHeading(text) }) {
		return nil, 0
	}
	unknown := map[string]bool{}
	for _, piece := range passage.Sentences(moveMarkersBeforeStops(text)) {
		labels := slices.Clone(s.sources)
		sentence := Sentence{Text: printableLine(markers.ReplaceAllStringFunc(piece, func(marks string) string {
			labels = append(labels, digits.FindAllString(marks, -1)...)
			return marks[len(strings.TrimRight(marks, ".!?")):]
		}))}
		for _, label := range labels {
			if n, err := strconv.Atoi(strings.Trim(label, "[]SP ")); err != nil || n < 1 || n > len(shown) {
				sentence.lostMarker, unknown[label] = true, true
			} else {
				sentence.cite(shown[n-1].Hit)
			}
		}
		if strings.ContainsFunc(sentence.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences, len(unknown)
}

func (s *Sentence) cite(hit stream.Hit) {
	if !slices.ContainsFunc(s.Cites, func(cited stream.Hit) bool { return cited.URL == hit.URL }) {
		s.Cites = append(slices.Clip(s.Cites), hit)
	}
}

// normalizedText returns a sentence without its articles, letter case, commas and
// last stop, so that two which differ only in those compare equal.
func normalizedText(text string) string {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(strings.TrimRight(text, ".!。")), ", ", " "))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "a" || word == "an" || word == "the" }), " ")
}

// isSimilar reports whether two sentences share most of their terms.
func isSimilar(a, b string) bool {
	const least = 0.7
	x, y := terms.Distinctive(a), terms.Distinctive(b)
	all := len(x.Stems) + len(y.Stems)
	return normalizedText(a) == normalizedText(b) || all > 0 && float64(2*x.In(b).Count()) >= least*float64(all)
}

// withoutRepeats keeps one of the sentences that a model says twice, with all their sources.
func withoutRepeats(sentences []Sentence) []Sentence {
	var kept []Sentence
	for _, s := range sentences {
		first := slices.IndexFunc(kept, func(other Sentence) bool { return normalizedText(other.Text) == normalizedText(s.Text) })
		if first < 0 {
			kept = append(kept, s)
			continue
		}
		for _, hit := range s.Cites {
			kept[first].cite(hit)
		}
	}
	return kept
}
