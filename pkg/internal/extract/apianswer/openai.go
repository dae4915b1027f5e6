package apianswer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// readResponse reads the Responses API of OpenAI, and Perplexity's Agent API, which follows it.
func readResponse(response gjson.Result) ([]answer, error) {
	var a answer
	for _, item := range response.Get("output").Array() {
		switch item.Get("type").Str {
		case "message":
			if err := a.addParts(item.Get("content")); err != nil {
				return nil, err
			}
		case "search_results":
			a.addNumbered(item.Get("results").Array())
		}
	}
	return []answer{a}, nil
}

// readResponseEvents needs only the last event, which repeats the whole response.
func readResponseEvents(values []value) ([]answer, int, error) {
	for i, event := range values {
		if err := cmp.Or(requestError(event.Result), requestError(event.Get("response"))); err != nil {
			return nil, 0, err
		}
		switch kind := event.Get("type").Str; {
		case kind == "response.completed", kind == "response.incomplete":
			answers, err := readResponse(event.Get("response"))
			return answers, i + 1, err
		case kind == "response.created" && i > 0:
			return nil, 0, unfinishedStream("response.completed")
		}
	}
	return nil, 0, unfinishedStream("response.completed")
}

// readChat reads Chat Completions, to which Perplexity adds a list of sources.
func readChat(response gjson.Result) (answers []answer, err error) {
	for _, message := range response.Get("choices.#.message").Array() {
		var a answer
		a.addNumbered(listedSources(response))
		if content := message.Get("content"); content.IsArray() {
			err = a.addParts(content)
		} else {
			err = a.addAnnotated(content.Str, message.Get("annotations").Array())
		}
		if err != nil {
			return nil, err
		}
		answers = append(answers, a)
	}
	return answers, nil
}

func listedSources(response gjson.Result) []gjson.Result {
	if urls := response.Get("citations").Array(); len(urls) > 0 {
		return urls
	}
	return response.Get("search_results").Array()
}

// isChatChunk allows for Perplexity, which sends both a message and a delta, streamed or not.
func isChatChunk(v gjson.Result) bool {
	return v.Get("object").Str == "chat.completion.chunk" || v.Get("choices.0.delta.content").Str != "" ||
		v.Get("choices.0.delta").IsObject() && v.Get("choices.0.message.content").Str == ""
}

func readChatChunks(values []value) (answers []answer, used int, err error) {
	var text strings.Builder
	var annotations, sources []gjson.Result
	finished := false
	for _, chunk := range values {
		if err := requestError(chunk.Result); err != nil {
			return nil, 0, err
		}
		choice := chunk.Get("choices.0")
		if chunk.Get("id").Str != values[0].Get("id").Str || finished && (choice.Get("delta.content").Str != "" || !isChatChunk(chunk.Result)) {
			break
		} else if choice.Get("index").Int() > 0 || chunk.Get("choices.1").Exists() {
			return nil, 0, badCitation("a stream with several choices cannot be read")
		}
		text.WriteString(choice.Get("delta.content").Str)
		annotations = append(annotations, choice.Get("delta.annotations").Array()...)
		if listed := listedSources(chunk.Result); len(listed) > 0 {
			sources = listed
		}
		finished, used = finished || choice.Get("finish_reason").Str != "", used+1
	}
	if !finished {
		return nil, 0, unfinishedStream("a finish_reason")
	}
	var a answer
	a.addNumbered(sources)
	err = a.addAnnotated(text.String(), annotations)
	return []answer{a}, used, err
}

// addNumbered adds URLs, or results that have one. They count from 1 unless they have ids.
func (a *answer) addNumbered(sources []gjson.Result) {
	if a.numbered == nil {
		a.numbered = map[int]string{}
	}
	for _, source := range sources {
		number := len(a.numbered) + 1
		if id := int(source.Get("id").Int()); id > 0 {
			number = id
		}
		a.numbered[number] = cmp.Or(source.Str, field(source, "url", "url_citation.url").Str)
	}
}

func (a *answer) addParts(parts gjson.Result) error {
	for _, part := range parts.Array() {
		if kind := part.Get("type").Str; kind != "output_text" && kind != "text" {
			continue
		}
		if err := a.addAnnotated(part.Get("text").Str, part.Get("annotations").Array()); err != nil {
			return err
		}
	}
	return nil
}

// addAnnotated adds a paragraph or more. The offsets count its Unicode code points.
func (a *answer) addAnnotated(text string, annotations []gjson.Result) error {
	if a.text != "" {
		a.text += "\n\n"
	}
	var offsets []int // of each character, and of the end
	for offset := range text {
		offsets = append(offsets, len(a.text)+offset)
	}
	a.text += text
	offsets = append(offsets, len(a.text))
	if !slices.ContainsFunc(annotations, hasPlace) { // gateways pass on a list of sources so
		if len(a.numbered) == 0 {
			a.addNumbered(annotations)
		}
		return nil
	}
	for i, annotation := range annotations {
		if annotation.Get("type").Str == "file_path" { // a file that the model wrote
			continue
		}
		cited := citationOf(annotation)
		from, to := field(cited, "start_index", "index"), field(cited, "end_index", "index")
		start, end := wholeNumber(from), wholeNumber(to)
		if !from.Exists() || !to.Exists() || start < 0 || end < start || end >= len(offsets) {
			return badCitation("the offsets of annotation %d, %.20s to %.20s, do not fit a text of %d characters",
				i+1, cmp.Or(from.Raw, "none"), cmp.Or(to.Raw, "none"), len(offsets)-1)
		}
		a.citations = append(a.citations, citation{span{offsets[start], offsets[end]}, field(cited, "url", "filename", "file_id").Str})
	}
	return nil
}

// citationOf returns an annotation's fields, which Chat Completions nests.
func citationOf(annotation gjson.Result) gjson.Result {
	return field(annotation, "url_citation", "file_citation", "@this")
}

func hasPlace(annotation gjson.Result) bool {
	cited := citationOf(annotation)
	return wholeNumber(cited.Get("start_index")) != 0 || wholeNumber(cited.Get("end_index")) != 0 || cited.Get("index").Exists()
}
