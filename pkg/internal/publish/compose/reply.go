package compose

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// A statement is a claim or a paragraph, as the model wrote it.
type statement struct {
	text string
	// sources are the labels that it gave beside the text.
	sources []string
	// replaces is the number of the sentence that it mends, or 0.
	replaces int
}

// parsed is a reply's content. Nothing in it has been checked.
type parsed struct {
	statements []statement
	// queries are the queries or gaps.
	queries []string
	isProse bool
}

var (
	// Some templates open the block themselves, and a cut-off one never closes.
	thinking = regexp.MustCompile(`(?is)\A.*</think(?:ing)?>|<think(?:ing)?>.*\z`)
	jsonOpen = regexp.MustCompile(`\{\s*"`)
	// listOpen starts a model's own list of sources, which is never used.
	listOpen  = regexp.MustCompile(`(?im)^[ \t#*_]*(?:sources?|references?|citations?|bibliography|works cited)[ \t*_:]*$`)
	listEntry = regexp.MustCompile(`(?m)^[ \t*-]*\[\^?\w{1,4}\](?::|[^\n]*://)[^\n]*$`)
	finished  = regexp.MustCompile(`(?:[.!?。！？]["”')]*|\])$`)
)

// parse reads the JSON that was asked for, or the prose of a server that ignores
// schemas. Of a reply that was cut off, it keeps what is whole.
func parse(reply openai.Answer) parsed {
	const longest = 64 << 10 // far over any reply that keeps to its tokens
	text := strings.ReplaceAll(thinking.ReplaceAllString(reply.Text, ""), lessThanSubstitute, "<")
	if len(text) > longest {
		text, reply.CutOff = text[:longest], true
	}
	if at := jsonOpen.FindStringIndex(text); at != nil {
		fields := gjson.GetMany(text[at[0]:], "claims", "gaps", "queries")
		if at[0] == 0 || fields[0].Exists() || fields[1].Exists() || fields[2].Exists() {
			return parsed{statements: statementsOf(fields[0]), queries: append(stringsOf(fields[1]), stringsOf(fields[2])...)}
		}
	}
	return parseProse(text, reply.CutOff)
}

func statementsOf(claims gjson.Result) []statement {
	var statements []statement
	for _, claim := range claims.Array() {
		if !gjson.Valid(claim.Raw) {
			continue
		}
		s := statement{text: claim.Get("text").Str + claim.Str, replaces: int(claim.Get("replaces").Int())}
		for _, source := range claim.Get("sources").Array() {
			s.sources = append(s.sources, source.String())
		}
		statements = append(statements, s)
	}
	return statements
}

func stringsOf(list gjson.Result) []string {
	var texts []string
	for _, item := range list.Array() {
		if item.Type == gjson.String && gjson.Valid(item.Raw) {
			texts = append(texts, item.Str)
		}
	}
	return texts
}

func parseProse(text string, cutOff bool) parsed {
	if at := listOpen.FindStringIndex(text); at != nil {
		text, cutOff = text[:at[0]], false
	}
	p := parsed{isProse: true}
	for block := range passage.Blocks(listEntry.ReplaceAllString(text, "")) {
		if block.Kind != passage.Heading {
			p.statements = append(p.statements, statement{text: block.Text})
			p.queries = append(p.queries, strings.Split(block.Text, "\n")...)
		}
	}
	if last := len(p.statements) - 1; cutOff && last >= 0 {
		p.statements[last].text, p.queries = wholeSentences(p.statements[last].text), p.queries[:len(p.queries)-1]
	}
	return p
}

func wholeSentences(text string) string {
	sentences := passage.Sentences(moveMarkersBeforeStops(printableLine(text)))
	if last := len(sentences) - 1; last >= 0 && !finished.MatchString(sentences[last]) {
		sentences = sentences[:last]
	}
	return strings.Join(sentences, " ")
}
