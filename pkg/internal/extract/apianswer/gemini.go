package apianswer

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// readGemini reads a response, or the chunks of a stream. Its fields are in
// camelCase from the API, and in snake_case from the Python SDK.
func readGemini(values []value) (answers []answer, used int, err error) {
	used = geminiChunks(values)
	if used > 1 && !isFinished(values[used-1]) {
		return nil, 0, unfinishedStream("a finishReason")
	}
	var candidates [][]gjson.Result // the chunks of each
	for _, chunk := range values[:used] {
		for i, candidate := range chunk.Get("candidates").Array() {
			if i == len(candidates) {
				candidates = append(candidates, nil)
			}
			candidates[i] = append(candidates[i], candidate)
		}
	}
	for _, chunks := range candidates {
		a, err := readCandidate(chunks)
		if err != nil {
			return nil, 0, err
		}
		answers = append(answers, a)
	}
	return answers, used, nil
}

// geminiChunks counts the values of the first response. Chunks look like whole
// responses, but share an id, and only the last says why it finished.
func geminiChunks(values []value) int {
	idOf := func(v value) string { return v.id + field(v.Result, "responseId", "response_id").Str }
	id, count := idOf(values[0]), 1
	for ; count < len(values) && !isFinished(values[count-1]); count++ {
		if idOf(values[count]) != id || !values[count].Get("candidates").Exists() ||
			id == "" && len(supportsOf(values[count-1].Get("candidates.0"))) > 0 {
			break
		}
	}
	if id == "" && !isFinished(values[count-1]) {
		return 1
	}
	return count
}

func isFinished(v value) bool {
	return field(v.Get("candidates.0"), "finishReason", "finish_reason").Exists()
}

func groundingOf(candidate gjson.Result) gjson.Result {
	return field(candidate, "groundingMetadata", "grounding_metadata")
}

func supportsOf(candidate gjson.Result) []gjson.Result {
	return field(groundingOf(candidate), "groundingSupports", "grounding_supports").Array()
}

func readCandidate(chunks []gjson.Result) (a answer, err error) {
	var text strings.Builder
	var parts []span
	var sources, supports []gjson.Result
	for _, chunk := range chunks {
		for _, part := range chunk.Get("content.parts").Array() {
			start := text.Len()
			if !part.Get("thought").Bool() {
				if len(chunks) == 1 && endsAtStop().MatchString(text.String()[max(0, start-4):]) && opensSentence().MatchString(part.Get("text").Str) {
					text.WriteByte(' ')
					start++
				}
				text.WriteString(part.Get("text").Str)
			}
			parts = append(parts, span{start, text.Len()})
		}
		sources = append(sources, field(groundingOf(chunk), "groundingChunks", "grounding_chunks").Array()...)
		supports = append(supports, supportsOf(chunk)...)
	}
	if a.text = text.String(); len(chunks) > 1 {
		parts = []span{{0, len(a.text)}}
	}
	for i, support := range supports {
		at, found := findSegment(a.text, parts, support.Get("segment"))
		if !found {
			return a, badCitation("the offsets of grounding support %d do not fit its text; they count bytes of UTF-8", i+1)
		}
		for _, index := range field(support, "groundingChunkIndices", "grounding_chunk_indices").Array() {
			n := wholeNumber(index)
			if n < 0 || n >= len(sources) {
				return a, badCitation("grounding support %d cites chunk %.20s, which is not among the %d listed", i+1, index.Raw, len(sources))
			}
			source := field(sources[n], "web", "retrievedContext", "retrieved_context", "maps")
			a.citations = append(a.citations, citation{at, cmp.Or(source.Get("uri").Str, source.Get("title").Str)})
		}
	}
	return a, nil
}

// findSegment returns the span of a segment, whose offsets count the bytes of one
// part. Where it names no part, its text may show that they count in another, or in all.
func findSegment(text string, parts []span, segment gjson.Result) (span, bool) {
	start, end := wholeNumber(field(segment, "startIndex", "start_index")), wholeNumber(field(segment, "endIndex", "end_index"))
	index, words := wholeNumber(field(segment, "partIndex", "part_index")), segment.Get("text").Str
	var within []span
	if index >= 0 && index < len(parts) {
		within = append(within, parts[index])
	}
	if words != "" {
		within = append(append(within, span{0, len(text)}), parts...)
	}
	for _, part := range within {
		at := span{part.start + start, part.start + end}
		if start < 0 || end <= start || at.end > part.end {
			continue
		}
		if found := text[at.start:at.end]; utf8.ValidString(found) && (words == "" || strings.TrimSpace(found) == strings.TrimSpace(words)) {
			return at, true
		}
	}
	return span{}, false
}
