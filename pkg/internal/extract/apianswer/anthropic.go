package apianswer

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// A contentBlock is a piece of an Anthropic message. Its citations are for all of its text.
type contentBlock struct {
	isText    bool
	text      []byte
	citations []gjson.Result
}

func newContentBlock(v gjson.Result) contentBlock {
	return contentBlock{v.Get("type").Str == "text", []byte(v.Get("text").Str), v.Get("citations").Array()}
}

// readMessage reads a message of Anthropic, or one item of the output of OpenAI's Responses.
func readMessage(message gjson.Result) ([]answer, error) {
	content := message.Get("content")
	if content.Get("0.type").Str == "output_text" || content.Get("#.annotations|@flatten|0").Exists() {
		var a answer
		err := a.addParts(content)
		return []answer{a}, err
	}
	var blocks []contentBlock
	for _, v := range content.Array() {
		blocks = append(blocks, newContentBlock(v))
	}
	return []answer{joinBlocks(blocks)}, nil
}

func readAnthropicEvents(values []value) ([]answer, int, error) {
	var blocks []contentBlock
	for i, event := range values[1:] {
		if err := requestError(event.Result); err != nil {
			return nil, 0, err
		}
		switch event.Get("type").Str {
		case "content_block_start":
			blocks = append(blocks, newContentBlock(event.Get("content_block")))
		case "content_block_delta":
			index := wholeNumber(event.Get("index"))
			if index < 0 || index >= len(blocks) {
				return nil, 0, badCitation("the event on line %d adds to a block that has not started", event.line)
			}
			b := &blocks[index]
			b.text = append(b.text, event.Get("delta.text").Str...)
			b.citations = append(b.citations, event.Get("delta.citation").Array()...)
		case "message_stop":
			return []answer{joinBlocks(blocks)}, i + 2, nil
		case "message_start":
			return nil, 0, unfinishedStream("message_stop")
		}
	}
	return nil, 0, unfinishedStream("message_stop")
}

// joinBlocks runs text blocks together, since they may part within a sentence.
// The use of a tool ends a paragraph.
func joinBlocks(blocks []contentBlock) (a answer) {
	var text strings.Builder
	for _, b := range blocks {
		if !b.isText {
			if !strings.HasSuffix(text.String(), "\n\n") {
				text.WriteString("\n\n")
			}
			continue
		}
		if endsAtStop().MatchString(text.String()[max(0, text.Len()-4):]) && opensSentence().Match(b.text) {
			text.WriteByte(' ')
		}
		at := span{text.Len(), text.Len() + len(b.text)}
		text.Write(b.text)
		for _, c := range b.citations {
			source := cmp.Or(field(c, "url", "source", "document_title", "file_id").Str, strconv.Itoa(int(c.Get("document_index").Int())))
			a.citations = append(a.citations, citation{at, source})
		}
	}
	a.text = text.String()
	return a
}

// Two blocks may hold two sentences with no space between them.
var (
	endsAtStop    = lazyregexp.New(`[.!?]["”)]?\z`)
	opensSentence = lazyregexp.New(`\A\p{Lu}`)
)
