package entailment

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// joint is what stands between two clauses. Its group, if any, starts the second.
var joint = regexp.MustCompile(`; (?:and |but |however, )?` +
	`|,? (?:because of|because|whereas|although|even though|due to|thanks to|owing to) ` +
	`|, (?:and|but|while|so|yet|though|since|as well as|which|where|after|with) ` +
	`|, ([a-z]{3,}ing) ` +
	`| (?:and|but) ((?:[a-z]{3,}ed|is|are|was|were|has|have|had|will|can|it|they|he|she|also|later|then|won|became)) `)

// preposition looks like the start of a clause such as "making it dearer", but is none.
var preposition = regexp.MustCompile(`^(?:according|including|during|following|regarding) `)

// opening is a subordinate clause that comes first, up to its comma.
var opening = regexp.MustCompile(`^(?:Although|Because|Since|While|Though|Whereas) ([^,]+), `)

// clausesOf returns the statements that a claim joins, word for word, or nil if
// it makes only one.
func clausesOf(claim string) []string {
	const fewestWords, mostClauses = 4, 4
	isClause := func(text string) bool { return len(strings.Fields(text)) >= fewestWords }
	var clauses []string
	start := 0
	if at := opening.FindStringSubmatchIndex(claim); at != nil && isClause(claim[at[2]:at[3]]) && isClause(claim[at[1]:]) {
		clauses, start = append(clauses, claim[at[2]:at[3]]), at[1]
	}
	for _, at := range joint.FindAllStringSubmatchIndex(claim, -1) {
		next := at[1]
		if group := max(at[2], at[4]); group >= 0 {
			next = group
		}
		if at[0] < start || len(clauses) == mostClauses-1 || isEnclosed(claim[:at[0]]) || preposition.MatchString(claim[next:]) {
			continue
		}
		before := claim[start:at[0]]
		// A few words after a comma are an item of a list.
		endsList := strings.HasPrefix(claim[at[0]:], ", and ") && !isClause(before[strings.LastIndexByte(before, ',')+1:])
		if isClause(before) && isClause(claim[next:]) && !endsList {
			clauses, start = append(clauses, before), next
		}
	}
	if clauses == nil {
		return nil
	}
	return append(clauses, strings.TrimRight(claim[start:], ". "))
}

// isEnclosed reports whether a text ends inside brackets or quotation marks.
func isEnclosed(text string) bool {
	return strings.Count(text, "(") > strings.Count(text, ")") || strings.Count(text, "“") > strings.Count(text, "”") || strings.Count(text, `"`)%2 == 1
}

// hypothesisOf writes a clause as a sentence.
func hypothesisOf(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	return asSentence(string(unicode.ToUpper(first)) + clause[size:])
}
