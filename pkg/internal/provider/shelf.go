package provider

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/retrieval"
	"github.com/citekit/citekit/pkg/internal/view"
)

// A shelf indexes documents when the first query comes, so that a stream
// without one costs nothing.
type shelf struct {
	once  sync.Once
	index *retrieval.Index
	err   error
}

func (s *shelf) open(ctx context.Context, build func(context.Context) (*retrieval.Index, error)) (*retrieval.Index, error) {
	s.once.Do(func() { s.index, s.err = build(ctx) })
	return s.index, s.err
}

// indexReadable indexes the documents that load can read, and names the others
// in one warning.
func indexReadable(ctx context.Context, o Options, where string, count int, load func(int) (retrieval.Document, error)) (*retrieval.Index, error) {
	problems := make([]error, count)
	index, err := retrieval.Build(ctx, count, func(n int) (doc retrieval.Document) {
		doc, problems[n] = load(n)
		return doc
	})
	if err != nil {
		return nil, err
	}
	if unread, shown := summarize(problems); unread > 0 {
		o.Warnf("%s in %s could not be searched: %s", view.Count(unread, "file"), where, shown)
	}
	return index, nil
}

// summarize counts the problems that are not nil, and spells out the first few.
func summarize(problems []error) (count int, shown string) {
	const few = 5
	var messages []string
	for _, problem := range problems {
		if problem != nil {
			messages = append(messages, problem.Error())
		}
	}
	if count = len(messages); count > few {
		messages = append(messages[:few], fmt.Sprintf("and %d more", count-few))
	}
	return count, strings.Join(messages, "; ")
}
