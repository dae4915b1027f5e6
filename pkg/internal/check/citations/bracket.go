package citations

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

const (
	oneLabel  = `\^?(?:[SL]|(?i:source|ref) ?)?\d{1,3}`
	labelList = oneLabel + `(?: ?(?:[,;，]|[-–—]{1,2}) ?` + oneLabel + `)*`
)

var (
	// "[1]", "[1, 3-5]", "[2, p. 14]" or "[^note]".
	bracketed  = lazyregexp.New(`[\[【](?:(` + labelList + `)(?:, (?:pp?\.|ch\.|Sec\.) ?[\d.–-]+)?|(\^[^\s\[\]]{1,60}))[\]】]`)
	rangeOn    = lazyregexp.New(`^ ?[-–—]{1,2} ?\[(\d{1,3})\]`)
	pageNumber = lazyregexp.New(`^: ?\d+(?:[–-]\d+)?\b`)
	labelRange = lazyregexp.New(`(\^?\pL*\s?)(\d+)(?: ?[-–—]+ ?\^?\pL*(\d+))?`)
	// What stands before an index, and before an interval or a vector.
	variable = lazyregexp.New(`(?:(?:^|[ (])[a-z]|\w_\w+|\b[a-z]+\.[a-z]\w+|\b[a-z]{2,}[A-Z]\w+|\(\)|= ?\w+|\b(?:arr|argv|args|vec|buf|nums|array))$`)
	unit     = lazyregexp.New(`\d [mgslth]$`)
	interval = lazyregexp.New(`(?i)(?:\b(?:interval|range|scale|between|within|array|vector|shape|list|tuple|bounds)(?: of| is)?|[∈=×]) $`)
)

func (s *scan) findBrackets() {
	notMark := -1 // where the last index ended
	for m := range s.matches(bracketed()) {
		at, list := m[0], s.textAt(m[1])
		switch {
		case s.masked[at.start] == cutMark: // the end of a range
		case list == "":
			s.addMark(at, cutMark, s.resolveLabel(s.textAt(m[2]), s.textAt(at), at))
		case at.start == notMark || !s.isMark(at, list):
			notMark = at.end
		default:
			if last := rangeOn().FindStringSubmatch(s.after(at)); last != nil {
				list, at.end = list+"-"+last[1], at.end+len(last[0])
			}
			s.addMark(at, cutMark, s.resolveList(list, at))
		}
	}
	if s.wiki {
		s.cutPageNumbers()
	}
}

func (s *scan) cutPageNumbers() {
	for _, m := range s.marks {
		s.maskSpan(span{m.end, m.end + len(pageNumber().FindString(s.after(m.span)))}, cutMark)
	}
}

// isMark tells "weather[1]" from "a[1]" and "the interval [1, 5]".
func (s *scan) isMark(at span, list string) bool {
	labels := expand(list)
	if labels == nil {
		return false
	}
	if !unicode.IsDigit(firstRune(list)) {
		return true
	}
	before := s.before(at)
	if variable().MatchString(before) && !unit().MatchString(before) && (lastWord(before) != "js" && !s.closesClause(at) || strings.Contains(before, "= ")) ||
		strings.HasPrefix(s.after(at), " = ") {
		return false
	}
	known := slices.ContainsFunc(labels, func(label string) bool { return s.entryFor(label, at) != nil })
	return len(labels) == 1 || !interval().MatchString(before) && (known || !inWordList(lastWord(before), prepositions+"is are "))
}

// closesClause reports whether a mark that has an entry stands where marks do.
func (s *scan) closesClause(at span) bool {
	return strings.ContainsRune(".,;[\ufffd", firstRune(s.after(at))) && len(lastWord(s.before(at))) > 1 && len(s.labelled) > 0
}

// expand returns the labels of "1, 3-5", or nil if no list is numbered so.
func expand(list string) (labels []string) {
	const longestRange = 50
	for _, m := range labelRange().FindAllStringSubmatch(list, -1) {
		first, _ := strconv.Atoi(m[2]) // at most three digits
		last := first
		if m[3] != "" {
			last, _ = strconv.Atoi(m[3])
		}
		if m[2][0] == '0' || last < first || last-first > longestRange {
			return nil
		}
		for n := first; n <= last; n++ {
			labels = append(labels, strings.TrimLeft(m[1], " ")+strconv.Itoa(n))
		}
	}
	return labels
}

// resolveList reports a list of marks as written if none of it leads anywhere,
// and else only those that do not.
func (s *scan) resolveList(list string, at span) (found citations) {
	for _, label := range expand(list) {
		written := "[" + label + "]"
		if s.entryFor(label, at) == nil && len(label) > len("S999") {
			label = strings.TrimLeftFunc(label, func(r rune) bool { return !unicode.IsDigit(r) }) // "[Source 1]"
		}
		found.add(s.resolveLabel(label, written, at))
	}
	if !found.namesSource() {
		found.markers = []string{strings.TrimSpace(s.textAt(at))}
	}
	return found
}

var referenceLink = lazyregexp.New(`(!?)\[([^\[\]\x01\x02]{1,200})\](?:\[([^\[\]]{0,200})\])?`)

// findReferenceLinks reads "[text][label]" and "[label]", where a definition names the label.
func (s *scan) findReferenceLinks() {
	for m := range s.matches(referenceLink()) {
		words, label := s.textAt(m[2]), s.textAt(m[3])
		if bracketed().MatchString("["+words+"]") || s.isEvidenceMark(words, label) {
			continue
		}
		if label == "" {
			label = words
		}
		e := s.lookUp(label, s.lineAt(m[0].start))
		switch {
		case e == nil && s.isUndefinedLink(m[0], words, s.textAt(m[3])):
			role := s.roleOf(m[0], words)
			s.addMark(m[0], cutMark, citations{markers: []string{s.textAt(m[0])}})
			s.maskSpan(m[2], role)
		case e == nil:
		case s.textAt(m[1]) == "!" && !isLetterOrDigit(lastRune(s.before(m[0]))):
			s.maskSpan(m[0], cutMark)
		default:
			at := span{m[1].end, m[0].end}
			role := s.roleOf(at, words)
			s.addMark(at, cutMark, e.cited())
			s.maskSpan(m[2], role)
		}
	}
}

// isUndefinedLink tells "[text][key]" and "[text][]" from "a[i][j]", from a picture, and from
// words in brackets before a mark.
func (s *scan) isUndefinedLink(at span, words, label string) bool {
	written, previous := s.textAt(at), lastRune(s.before(at))
	isIndex := previous < utf8.RuneSelf && (isLetterOrDigit(previous) || strings.ContainsRune("_])\x00", previous)) && !strings.Contains(words, " ") ||
		len(words) < 3 || strings.ContainsAny(label, `"'`)
	return strings.Contains(written, "][") && written[0] != '!' && s.styles[at.start] != escaped && !s.wiki && !isIndex &&
		bytes.IndexByte(s.masked[at.start:at.end], cutMark) < 0 && !markText().MatchString("["+words+"]") &&
		!bracketed().MatchString("["+label+"]") && !evidenceID().MatchString(label)
}

// assistantMark matches what an assistant's own citations become when its answer is
// copied, and pandoc's citation keys. They lead nowhere, whatever the list below says.
var assistantMark = lazyregexp.New(`【[^【】]{0,80}†[^【】]{0,200}】|\x{e200}(?:file)?cite[^\x{e200}\x{e201}]{0,400}\x{e201}|` +
	`(?:file)?cite(?:\x{e202}?turn\d+[a-z]+\d+(?:L\d+-L\d+)?)+|\bturn\d+(?:search|view|news|file|fetch|academia)\d+|` +
	`:{0,2}contentReference\[oaicite:\d+\](?:\{index=\d+\})?|\[oaicite:\d+\]|\[oai_citation:[^\]]*\]|` +
	`\[(?:cite: ?[\d, -]+|(?:web|file|attached_file|page|post|citation):\d+)\]|\[(?:see )?-?@\w[^\[\]]{0,200}\]|` +
	`\\cite[pt]?\{[^{}]{1,200}\}`)

// nonCitingMarkup is markup that cites nothing. An entity keeps the name that it wraps.
var nonCitingMarkup = lazyregexp.New(`\[(?:cite_start|cite_end|edit|citation needed|clarification needed|(?:when|who|by whom|which)\?)\]|` +
	`\x{e200}entity\x{e202}\["\w+", ?"([^"]*)"[^\x{e201}]{0,200}\x{e201}|\x{e200}[^\x{e200}\x{e201}]{0,1000}\x{e201}|[\x{e200}-\x{e206}]|⁂`)

var geminiCite = lazyregexp.New(`^\[cite: ?([\d, -]+)\]$`)

func (s *scan) findAssistantMarks() {
	for m := range s.matches(assistantMark()) {
		written := s.textAt(m[0])
		if list := geminiCite().FindStringSubmatch(written); list != nil && expand(list[1]) != nil {
			s.addMark(m[0], cutMark, s.resolveList(list[1], m[0]))
		} else {
			s.addMark(m[0], cutMark, s.resolveLabel(strings.Trim(written, "[]"), written, m[0]))
		}
	}
	for m := range s.matches(nonCitingMarkup()) {
		s.maskSpan(m[0], cutMark)
		copy(s.masked[m[1].start:], s.textAt(m[1]))
	}
}

var (
	evidenceID   = lazyregexp.New(`\bE-\d{2,6}\b|\bE-\d\b`)
	evidenceList = lazyregexp.New(`\[E-\d+(?:[,; ]+E-\d+)*\]`)
)

// isEvidenceMark reports whether "[words][label]" is for findEvidence to read,
// even though a list of references has such an entry.
func (s *scan) isEvidenceMark(words, label string) bool {
	return label == "" && evidenceList().MatchString("["+words+"]") && (s.Evidence == nil || s.Evidence(words) != "")
}

// findEvidence reads the ids of a project's evidence rows. Outside a project
// "E-10" may be a road or a fuel, so there it takes brackets to make a mark.
func (s *scan) findEvidence() {
	if s.Evidence == nil {
		for m := range s.matches(evidenceList()) {
			s.addMark(m[0], cutMark, s.resolveLabel(strings.Trim(s.textAt(m[0]), "[]"), s.textAt(m[0]), m[0]))
		}
		return
	}
	for m := range s.matches(evidenceID()) {
		id := s.textAt(m[0])
		found := citations{markers: []string{id}}
		if url := s.Evidence(id); url != "" {
			found = citations{urls: []string{url}, evidence: []string{id}}
		}
		s.addMark(m[0], s.roleOf(m[0], "source"), found)
	}
}
