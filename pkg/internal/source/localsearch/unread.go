package localsearch

import (
	"fmt"
	"strings"

	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// warnUnread names, in one warning, the documents that a search had to leave out.
func warnUnread(o source.Options, where string, problems []error) {
	if unread, shown := summarize(problems); unread > 0 {
		o.Warnf("%s in %s could not be searched: %s", plain.Count(unread, "file"), where, shown)
	}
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
