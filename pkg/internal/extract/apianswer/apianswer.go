// Package apianswer turns the answers of model APIs into Markdown with citation marks.
//
// # Format
//
// The input is JSON, JSONL or server-sent events, from OpenAI, Anthropic, Gemini
// or Perplexity. Each sentence that a citation spans gets a footnote mark, and
// each answer is followed by its own sources. docs/guide/api-answers.md lists
// the fields that are read.
//
// # Promises
//
// A citation marks the sentences that it spans and no others, in any script
// (TestSpansMarkTheirSentences). Offsets that do not fit the text, and JSON of
// any other shape, are errors. No mark leads to the source of another answer.
package apianswer

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// An answer is the text of one reply, and what it cites.
type answer struct {
	id        string // of its request in a batch
	text      string
	citations []citation
	numbered  map[int]string // the sources of the marks, such as [1], that the text has already
}

type span struct{ start, end int } // in bytes

// A citation gives a span of the text to a source: a URL, or a document's name.
type citation struct {
	span
	source string
}

// ToMarkdown converts text for which [IsJSON] holds. What is wrong with it is a [*failure.Error].
func ToMarkdown(name, text string) (string, error) {
	values, err := splitValues(name, text)
	if err != nil {
		return "", err
	}
	var all []answer
	for len(values) > 0 {
		answers, used, err := readNext(values)
		if err != nil {
			return "", inFile(name, values[0].line, err)
		}
		for _, a := range answers {
			a.id = values[0].id
			all = append(all, a)
		}
		values = values[used:]
	}
	return write(all), nil
}

// readNext reads the first response, and says how many values it took: a stream has many.
func readNext(values []value) (answers []answer, used int, err error) {
	first := values[0].Result
	if err := requestError(first); err != nil {
		return nil, 0, err
	}
	switch kind := first.Get("type").Str; {
	case strings.HasPrefix(kind, "response."):
		return readResponseEvents(values)
	case kind == "message_start":
		return readAnthropicEvents(values)
	case isChatChunk(first):
		return readChatChunks(values)
	case first.Get("candidates.0").IsObject():
		return readGemini(values)
	case first.Get("choices.0.message").IsObject():
		answers, err = readChat(first)
	case first.Get("output.0.type").Exists():
		answers, err = readResponse(first)
	case first.Get("content.0.type").Exists() && !first.Get("content.0.text").IsObject():
		answers, err = readMessage(first)
	default:
		err = unknownShape(first)
	}
	return answers, 1, err
}

// requestError returns the error that an API sent in place of an answer, if it did.
func requestError(v gjson.Result) error {
	problem := field(v, "error.message", "promptFeedback.blockReason", "prompt_feedback.block_reason")
	why := problem.Str
	if outcome := v.Get("result.type").Str; outcome == "errored" || outcome == "canceled" || outcome == "expired" {
		why = cmp.Or(field(v, "result.error.error.message", "result.error.message").Str, outcome)
	}
	if why != "" {
		return failure.New("bad-report", "the request got no answer: %.200q", plain.OneLine(why)).
			WithRemedy("send the request again, or leave this one out")
	}
	return nil
}

func unknownShape(v gjson.Result) error {
	const mostKeys = 5
	what, remedy := "JSON that is not an object", "pass the whole response of OpenAI, Anthropic, Gemini or Perplexity, or its text as Markdown"
	switch {
	case v.Get("url_to_unified_index").Exists():
		what, remedy = "STORM's list of sources", "audit the article beside it, storm_gen_article_polished.txt"
	case v.IsObject():
		var keys []string
		v.ForEach(func(key, _ gjson.Result) bool {
			keys = append(keys, key.Str)
			return len(keys) < mostKeys
		})
		what = fmt.Sprintf("JSON with the keys %.40q", keys)
	}
	return failure.New("unsupported-format", "this is %s, not the answer of an API that citekit reads", what).WithRemedy("%s", remedy)
}

func badCitation(format string, args ...any) error {
	return failure.New("bad-report", format, args...).WithRemedy("pass the response as the API sent it, with its text unchanged")
}

func unfinishedStream(lacks string) error {
	return failure.New("bad-report", "the stream of events ends before %s", lacks).WithRemedy("save the whole stream, or the final response")
}

// inFile puts the place in front of a failure's message.
func inFile(name string, line int, err error) error {
	if failed := new(failure.Error); errors.As(err, &failed) {
		failed.Message = fmt.Sprintf("%s:%d: %s", name, line, failed.Message)
	}
	return err
}

// field returns the first of these fields that is not null. SDKs write null for what is absent.
func field(v gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if found := v.Get(path); found.Type != gjson.Null {
			return found
		}
	}
	return gjson.Result{}
}

// wholeNumber returns an offset or an index, or -1 if v is neither. Absent is 0, as Gemini writes it.
func wholeNumber(v gjson.Result) int {
	if v.Type != gjson.Null && (v.Type != gjson.Number || v.Num < 0 || v.Num != float64(int32(v.Num))) {
		return -1
	}
	return int(v.Num)
}
