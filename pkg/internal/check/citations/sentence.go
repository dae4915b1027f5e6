package citations

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// A sentence is also a heading or a table row.
type sentence struct {
	citations
	text    string
	line    int
	heading bool
	block   *block
	prose   string // its text without code and formulas
	// hasSourceLine says that its marks stand on a line of their own, below it.
	hasSourceLine bool

	implied, quoted, leadIn bool // as in a [stream.Claim]
}

// A cleanText is the text of a block with its citation marks cut out.
type cleanText struct {
	text    string
	origins []int // for each byte, its offset in the block
}

// appendSentences adds a block's sentences. A block that is nothing but marks
// gives them to the sentence before it.
func (r *reader) appendSentences(all []sentence, b *block) []sentence {
	s := r.newScan(b)
	s.findAll()
	read := s.withoutMarks()
	first := len(all)
	var origins []int
	for _, at := range s.split(read) {
		words := strings.Trim(read.text[at.start:at.end], " ")
		if b.row {
			words = joinCells(words)
		}
		if strings.ContainsFunc(words, isLetterOrDigit) {
			origins = append(origins, read.origins[at.start])
			all = append(all, sentence{
				text: words, line: b.lineAt(read.origins[at.start]), heading: b.level > 0, block: b, prose: s.proseOf(read, at),
			})
		}
	}
	for _, m := range s.marks {
		after, _ := slices.BinarySearch(origins, m.end)
		if owner := first + max(after-1, 0); origins != nil {
			all[owner].add(m.citations)
		} else if first > 0 && !all[first-1].heading {
			all[first-1].add(m.citations)
			all[first-1].hasSourceLine = true
		} else if !m.isEmpty() {
			all, first = append(all, sentence{citations: m.citations, text: writtenText(b), line: b.lineAt(0), block: b}), first+1
		}
	}
	return all
}

// proseOf returns a sentence without its code and formulas.
func (s *scan) proseOf(read cleanText, at span) string {
	var prose []byte
	for i := at.start; i < at.end; i++ {
		if read.text[i] == ' ' || s.masked[read.origins[i]] != maskedCode {
			prose = append(prose, read.text[i])
		}
	}
	return strings.Trim(string(prose), " |")
}

func writtenText(b *block) string {
	if written := plain.OneLine(string(b.bytes)); written != "" || len(b.links) == 0 {
		return written
	}
	return plain.OneLine(b.links[0].dest)
}

func joinCells(row string) string {
	var cells []string
	for cell := range strings.SplitSeq(row, "|") {
		if cell = strings.TrimSpace(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, cellSeparator)
}

// withoutMarks cuts the marks, and mends the spaces and stops around the gaps.
func (s *scan) withoutMarks() cleanText {
	var out []byte
	var origins []int
	space, gap := false, false
	for i, c := range s.bytes {
		switch {
		case s.masked[i] == cutMark:
			gap = true
			continue
		case c == ' ' || c == '\t':
			space = true
			continue
		case gap && len(out) > 0:
			last, _ := utf8.DecodeLastRune(out)
			next, _ := utf8.DecodeRune(s.bytes[i:])
			if c == '.' && last == '.' || c == ',' && last == ',' {
				continue
			}
			space = !strings.ContainsRune(".,;:!?)。，", next) && last != '(' &&
				(space || last < utf8.RuneSelf && last != '-' && last != '"' && unicode.In(next, unicode.Latin))
		}
		if space && len(out) > 0 {
			out, origins = append(out, ' '), append(origins, i)
		}
		if s.styles[i] == raised && i > 0 && s.styles[i-1] != raised && !space && strings.ContainsRune("0123456789-", rune(c)) {
			out, origins = append(out, '^'), append(origins, i)
		}
		out, origins, space, gap = append(out, c), append(origins, i), false, false
	}
	return cleanText{string(out), origins}
}

// split returns the spans of the sentences.
func (s *scan) split(read cleanText) []span {
	if read.text == "" {
		return nil
	} else if s.row || s.level > 0 {
		return []span{{0, len(read.text)}}
	}
	starts := slices.Concat(sentenceStarts(read.text), s.startsAfterMarks(read))
	slices.Sort(starts)
	var spans []span
	start := 0
	for _, next := range slices.Compact(starts) {
		if origin := read.origins[next]; next > start && !s.isWithinLiteral(origin) {
			spans, start = append(spans, span{start, next}), next
		}
	}
	return append(spans, span{start, len(read.text)})
}

// isWithinLiteral reports whether a byte carries on code, a formula or the text of a link.
func (s *scan) isWithinLiteral(offset int) bool {
	c := s.masked[offset]
	return (c == maskedCode || c == keptMark) && offset > 0 && s.masked[offset-1] == c
}

// sentenceStarts keeps a short quotation of several sentences in one piece,
// since the mark after it is for all of it.
func sentenceStarts(text string) (starts []int) {
	const longestQuote = 600
	end, quoted := 0, false
	for _, piece := range passage.Sentences(text) {
		start := end + strings.Index(text[end:], piece)
		end = start + len(piece)
		continues := quoted && strings.ContainsAny(text[start:min(len(text), start+longestQuote)], `"”`) ||
			unicode.IsDigit(firstRune(piece)) && isAbbreviated(text[max(0, start-contextBytes):start])
		if !continues {
			starts, quoted = append(starts, start), false
		}
		for i, r := range piece {
			if r == '“' || r == '”' || r == '"' {
				quoted = r == '“' || r == '"' && (i == 0 || strings.ContainsRune(" (", rune(piece[i-1])))
			}
		}
	}
	return starts
}

func isAbbreviated(before string) bool {
	stem, dotted := strings.CutSuffix(strings.TrimRight(before, " "), ".")
	return dotted && inWordList(lastWord(stem), " no nos p pp g e cf vs al dr ca c est art sec ch eq jan feb mar apr jun jul aug sep sept oct nov dec ")
}

// startsAfterMarks finds the ends that only a mark gives away: "in the U.S.[1] Prices".
func (s *scan) startsAfterMarks(read cleanText) (starts []int) {
	for _, m := range s.marks {
		at, _ := slices.BinarySearch(read.origins, m.end)
		if m.start == m.end || s.masked[m.start] != cutMark {
			continue
		}
		stopped := strings.HasPrefix(read.text[at:], ". ")
		if stopped {
			at++
		}
		before := read.text[max(0, at-contextBytes):at]
		if next, spaced := strings.CutPrefix(read.text[at:], " "); spaced && passage.EndsSentence(before) &&
			(stopped || !isAbbreviated(before) && !unicode.IsLower(firstRune(next))) {
			starts = append(starts, at+1)
		}
	}
	return starts
}
