// Package jq runs the jq programs that users bring.
package jq

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"iter"

	"github.com/itchyny/gojq"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Program is a compiled jq expression. It cannot read files or the
// environment, where keys live.
type Program struct {
	name string
	code *gojq.Code
}

// Compile parses source. Errors start with name, which says where it came from.
func Compile(name, source string) (*Program, error) {
	query, err := gojq.Parse(source)
	if err != nil {
		return nil, invalid(name, err)
	}
	code, err := gojq.Compile(query)
	if err != nil {
		return nil, invalid(name, err)
	}
	return &Program{name: name, code: code}, nil
}

// Run yields each value that the program makes of one JSON document, and stops
// at the first error.
func (p *Program) Run(ctx context.Context, document []byte) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		decoder := json.NewDecoder(bytes.NewReader(document))
		decoder.UseNumber()
		var input any
		if err := decoder.Decode(&input); err != nil {
			yield(nil, err)
			return
		}
		results := p.code.RunWithContext(ctx, input)
		for value, ok := results.Next(); ok; value, ok = results.Next() {
			if err, failed := value.(error); failed {
				if halt, ok := errors.AsType[*gojq.HaltError](err); !ok || halt.Value() != nil {
					yield(nil, invalid(p.name, err))
				}
				return
			}
			if !yield(value, nil) {
				return
			}
		}
	}
}

// First returns the first value that the program makes, or nil.
func (p *Program) First(ctx context.Context, document []byte) (any, error) {
	for value, err := range p.Run(ctx, document) {
		return value, err
	}
	return nil, nil
}

// Text returns a string as it is, and any other value as JSON.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	encoded, _ := gojq.Marshal(value) // it panics rather than fail, and only on types that jq never makes
	return string(encoded)
}

func invalid(name string, err error) error {
	return failure.New("bad-jq", "%s: %v", name, err).WithRemedy("mend the jq expression")
}
