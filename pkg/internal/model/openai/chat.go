package openai

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Prompt is one question to a chat model, which gets no tools.
type Prompt struct {
	Model        string
	System, User string
	// Schema, when set, is the JSON Schema that the answer should follow.
	Schema json.RawMessage
	// MaxTokens bounds the answer, and must be set.
	MaxTokens int
	// Private says that the prompt holds text of a private document, or text made from it.
	Private bool
}

// Answer is what a model said, without its reasoning. Trust none of it.
type Answer struct {
	Text string
	// CutOff says that it ran into the limit of tokens.
	CutOff bool
}

type chatRequest struct {
	Model               string          `json:"model"`
	Messages            []message       `json:"messages"`
	Format              *responseFormat `json:"response_format,omitempty"`
	MaxTokens           int             `json:"max_tokens,omitempty"`
	MaxCompletionTokens int             `json:"max_completion_tokens,omitempty"`
	Temperature         *float64        `json:"temperature,omitempty"`
	ReasoningEffort     string          `json:"reasoning_effort,omitempty"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type responseFormat struct {
	Type   string      `json:"type"`
	Schema namedSchema `json:"json_schema"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Schema json.RawMessage `json:"schema"`
}

type chatResponse struct {
	Choices []struct {
		Message      message `json:"message"`
		FinishReason string  `json:"finish_reason"`
	} `json:"choices"`
}

// Chat asks at temperature 0. It refuses a prompt for which [Client.Room] is
// negative, since Ollama would cut it without a word.
func (c *Client) Chat(ctx context.Context, prompt Prompt) (Answer, error) {
	if err := c.checkPrivacy(ctx, prompt.Model, prompt.Private); err != nil {
		return Answer{}, err
	}
	if c.TokensLeft(prompt) < 0 {
		return Answer{}, failure.New(TooLong, "the prompt and its answer do not fit in %d tokens", c.contextSize).
			WithRemedy("raise the server's context size, and --model-context with it")
	}
	response, err := c.complete(ctx, newChatRequest(prompt))
	if err != nil {
		return Answer{}, err
	}
	if len(response.Choices) == 0 {
		return Answer{}, c.notAnAPIError()
	}
	choice := response.Choices[0]
	text := withoutReasoning(choice.Message.Content)
	if text == "" {
		return Answer{}, failure.New(BadAnswer, "%s gave an empty answer", prompt.Model).
			WithRemedy("use a model that does not spend its answer on reasoning")
	}
	return Answer{Text: text, CutOff: choice.FinishReason == "length"}, nil
}

// ChatJSON is Chat for a prompt with a schema. Some servers ignore the schema,
// so the caller must still check the values.
func (c *Client) ChatJSON(ctx context.Context, prompt Prompt, into any) error {
	answer, err := c.Chat(ctx, prompt)
	if err != nil {
		return err
	}
	start := strings.IndexAny(answer.Text, "{[") // past a code fence or a greeting
	if start < 0 || json.NewDecoder(strings.NewReader(answer.Text[start:])).Decode(into) != nil {
		return failure.New(BadAnswer, "%s did not answer with the JSON that was asked for", prompt.Model).
			WithRemedy("try a larger model")
	}
	return nil
}

func newChatRequest(prompt Prompt) *chatRequest {
	request := &chatRequest{
		Model:     prompt.Model,
		Messages:  []message{{"system", prompt.System}, {"user", prompt.User}},
		MaxTokens: prompt.MaxTokens, Temperature: new(float64), ReasoningEffort: "none",
	}
	if prompt.Schema != nil {
		request.Format = &responseFormat{"json_schema", namedSchema{"answer", prompt.Schema}}
	}
	return request
}

// complete sends a chat request, and again without each parameter that the
// server rejects. Hosted models differ in which they accept.
func (c *Client) complete(ctx context.Context, request *chatRequest) (response chatResponse, _ error) {
	for {
		reply, err := c.post(ctx, "chat/completions", request)
		if err != nil {
			return response, err
		}
		err = c.decode(reply, request.Model, &response)
		if !HasReason(err, Failed) || reply.Status != http.StatusBadRequest || !request.dropRejected(serverMessage(reply)) {
			return response, err
		}
	}
}

// dropRejected drops a parameter that a server's error message names, and reports
// whether there was one.
func (r *chatRequest) dropRejected(serverMessage string) bool {
	switch {
	case r.Temperature != nil && strings.Contains(serverMessage, "temperature"):
		r.Temperature = nil
	case r.ReasoningEffort != "" && strings.Contains(serverMessage, "reasoning"):
		r.ReasoningEffort = ""
	case r.MaxTokens != 0 && strings.Contains(serverMessage, "max_completion_tokens"):
		r.MaxTokens, r.MaxCompletionTokens = 0, r.MaxTokens
	default:
		return false
	}
	return true
}

func withoutReasoning(content string) string {
	content = strings.TrimSpace(content)
	if strings.HasPrefix(content, "<think>") {
		_, content, _ = strings.Cut(content, "</think>")
	}
	return strings.TrimSpace(content)
}

// TokensLeft returns how many more [Tokens] the prompt can take and still leave room for its answer.
func (c *Client) TokensLeft(prompt Prompt) int {
	const template = 64 // what a server wraps round the messages
	return c.contextSize - template - prompt.MaxTokens - Tokens(prompt.System) - Tokens(prompt.User)
}

// Tokens estimates the size of text for a model, erring on the high side.
func Tokens(text string) int {
	const whole = 4
	quarters := 0
	for _, r := range text {
		switch {
		case r > unicode.MaxASCII:
			quarters += 6
		case r == ' ' || unicode.IsLetter(r):
			quarters++
		default: // a digit or a mark is often a token of its own
			quarters += whole
		}
	}
	return (quarters + whole - 1) / whole
}
