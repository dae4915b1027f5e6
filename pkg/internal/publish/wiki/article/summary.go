package article

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

const summaryLength = 200

var (
	synopsisLine = lazyregexp.New(`(?m)^ +:synopsis: +(.+(?:\n {4,}[^:\s].*)*)`)
	nameLine     = lazyregexp.New(`^[\w./-]+ (?:-|--|—) (.+)`)
	// footnoteNumber matches a footnote's number after a sentence, once it has lost its superscript.
	footnoteNumber = lazyregexp.New(`(\p{Ll}{3}\.)\d{1,2}( \p{Lu}|$)`)
	// boilerplate matches a sentence that is about the page's making, or leans on another.
	boilerplate = lazyregexp.New(`(?i)^(source code|copyright|©|last (updated|modified|edited)|(new in|changed in|deprecated since) version|(author|from|date|subject|status|owner|availability|content-type)s?:|see |note[: ]|warning:|written by|posted |we use cookies|however|but |also |for (example|more)|it |they )|all rights reserved`)
)

// synopsis returns the summary that a reStructuredText module declares.
func synopsis(text string) string {
	if head := text[:min(len(text), 1024)]; strings.Contains(head, ":synopsis:") {
		if found := synopsisLine().FindStringSubmatch(head); found != nil {
			return found[1]
		}
	}
	return ""
}

// summarise prefers what the document says it is, then its first statement, then its outline.
func summarise(stated, title string, prose, headings []string) string {
	if stated == "" && len(prose) > 0 && slices.Contains(headings[:min(len(headings), 2)], "NAME") {
		if found := nameLine().FindStringSubmatch(CleanLine(prose[0])); found != nil {
			stated = found[1]
		}
	}
	if entries := definedTerms(prose); stated == "" && len(headings) == 0 && len(entries) > 0 {
		stated = outline(title, entries, nil)
	}
	if stated == "" {
		stated = firstStatement(prose)
	}
	if stated == "" {
		stated = outline(title, prose, headings)
	}
	if stated = strings.TrimRight(passage.Excerpt(stated, summaryLength), ":;, "); !needsNoStop(stated) {
		stated += "."
	}
	return stated
}

// definedTerms returns the terms of a document that is a list of definitions, or nil. Its
// first statement is about one term only, so it would be a poor summary.
func definedTerms(prose []string) []string {
	isText := func(paragraph string) bool { return strings.Count(paragraph, " ") > 2 || needsNoStop(paragraph) }
	entries := slices.DeleteFunc(slices.Clone(prose), isText)
	if len(entries) < 3 || isText(prose[0]) || 4*len(entries) < len(prose) {
		return nil
	}
	return entries
}

// needsNoStop reports whether text ends a sentence, or is an excerpt that was cut short.
func needsNoStop(text string) bool {
	return passage.EndsSentence(text) || strings.HasSuffix(strings.TrimRight(text, `)"”’`), "…")
}

func firstStatement(prose []string) string {
	for _, paragraph := range prose[:min(len(prose), 30)] {
		sentences := passage.Sentences(footnoteNumber().ReplaceAllString(CleanLine(passage.Excerpt(paragraph, 1200)), "$1$2"))
		for _, sentence := range sentences[:min(len(sentences), 2)] {
			if isStatement(sentence) {
				return sentence
			}
		}
	}
	return ""
}

func isStatement(sentence string) bool {
	words, letters := len(slices.Collect(terms.Words(sentence))), 0
	for _, r := range sentence {
		if isWordRune(r) || r == ' ' {
			letters++
		}
	}
	isWhole := needsNoStop(sentence) && !strings.HasSuffix(strings.TrimRight(sentence, `"”`), "?") || words >= 9 && strings.HasSuffix(sentence, ":")
	return isWhole && words >= 4 && letters*100 >= 85*utf8.RuneCountInString(sentence) && !boilerplate().MatchString(sentence)
}

func outline(title string, prose, headings []string) string {
	var topics []string
	for _, topic := range slices.Concat(headings[min(1, len(headings)):], prose) {
		if topic = strings.TrimRight(CleanLine(topic), ".:"); topic != "" && topic != title && !slices.Contains(topics, topic) {
			topics = append(topics, passage.Excerpt(topic, 80))
		}
		if len(topics) == 4 {
			break
		}
	}
	switch len(topics) {
	case 0:
		return title + " holds data or code, and no prose"
	case 1:
		return topics[0]
	}
	return "Covers " + strings.Join(topics, "; ")
}
