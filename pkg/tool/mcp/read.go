package mcp

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	pageBytes  = 12000
	evidenceID = `^[Ee]-[0-9]+$`
)

type readArguments struct {
	ID   string `json:"id" jsonschema:"An evidence row, such as E-01."`
	Page int    `json:"page,omitempty" jsonschema:"Which part of the text, from 1."`
}

type readResult struct {
	ID      string        `json:"id"`
	URL     link          `json:"url"`
	Title   untrusted     `json:"title,omitempty"`
	Page    int           `json:"page"`
	Pages   int           `json:"pages"`
	Text    untrustedPage `json:"text"`
	Next    string        `json:"next"`
	Private bool          `json:"private,omitempty" jsonschema:"Read with a login: do not pass its text on."`
	Retired bool          `json:"retired,omitempty" jsonschema:"The file has been deleted or renamed: do not rely on it."`
}

// pageVersion is the record of "cite history --show".
type pageVersion struct {
	URL     link      `json:"url"`
	Title   untrusted `json:"title"`
	Text    string    `json:"text"`
	Private bool      `json:"private"`
	Retired bool      `json:"retired"`
}

func (pageVersion) RecordType() stream.Type { return "version" }

func addRead(s *server) {
	addTool(s, &sdk.Tool{
		Name: "read", Title: "Read a capture", Annotations: readsProject(),
		Description: "Read a collected page as Markdown, about 12 kB at a time, once it has been verified against the ledger. For one fact in a long page, find is cheaper.",
		InputSchema: schemaOf[readArguments](map[string]constraint{"id": matching(evidenceID), "page": atLeast(1)}),
	}, read)
}

func read(ctx context.Context, c *call, in readArguments) (r readResult, err error) {
	id, number := strings.ToUpper(in.ID), max(in.Page, 1)
	if !table.Evidence.ValidID(id) {
		return r, badArgument("%q is not the id of an evidence row, such as E-01", in.ID)
	}
	t, err := c.run(ctx, process{program: "cite", args: []string{"history", "--show", id, "--", id}})
	if err != nil {
		return r, err
	}
	captured, err := lastRecord[pageVersion](t)
	if err != nil {
		return r, err
	}
	// It is cleaned whole, so that no key is split between two pages.
	pages := paginate(c.sanitizer.clean(captured.Text), pageBytes)
	if number > len(pages) {
		return r, badArgument("the last page of %s is %d", id, len(pages))
	}
	r = readResult{id, captured.URL, captured.Title, number, len(pages), untrustedPage(pages[number-1]), "Call note with a finding for this id, and quotes copied exactly.", captured.Private, captured.Retired}
	if number < len(pages) {
		r.Next += fmt.Sprintf(" For more, read page %d.", number+1)
	}
	return r, nil
}

// paginate cuts text into pieces of at most size bytes, and loses none of it.
func paginate(text string, size int) (pages []string) {
	for len(text) > size {
		end := breakBefore(text, size)
		pages, text = append(pages, text[:end]), text[end:]
	}
	return append(pages, text)
}

// breakBefore returns where to cut a text that is longer than size: after a
// paragraph, a line or a word in its second half, or else between two characters.
func breakBefore(text string, size int) int {
	for _, gap := range []string{"\n\n", "\n", " "} {
		if i := strings.LastIndex(text[:size], gap); i >= size/2 {
			return i + len(gap)
		}
	}
	for !utf8.RuneStart(text[size]) {
		size--
	}
	return size
}
