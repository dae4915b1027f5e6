package format

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// Status is a request, and what is known of its answer.
type Status struct {
	// Request has only its ID when the file is not valid.
	Request
	State           State
	Reason, Message string
	// Asked is the digest that a result must name, and Problem why the file is not valid.
	Asked, Problem string
	// Result is nil unless it is believed.
	Result *Result
}

// UnknownSigner is the reason of a result whose key is not pinned.
const UnknownSigner = "unknown-signer"

type statusReader struct {
	*corpus.Snapshot
	keys []string
	// entries is by identity, and empty when the chain is broken.
	entries func() map[string]*ledger.Entry
}

// Survey returns the status of each request, by id. The keys are the collectors'.
func Survey(snapshot *corpus.Snapshot, keys []string) ([]Status, error) {
	files, err := snapshot.Tree.List(project.Requests)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s := statusReader{snapshot, slices.Compact(slices.Sorted(slices.Values(keys))), sync.OnceValue(func() map[string]*ledger.Entry {
		if len(snapshot.Ledger.Verify(ledger.Head{})) > 0 {
			return nil
		}
		return snapshot.Ledger.ByIdentity()
	})}
	var all []Status
	for _, file := range files {
		if name := path.Base(file.Path); strings.EqualFold(path.Ext(name), ".json") {
			all = append(all, s.status(strings.TrimSuffix(name, ".json")))
		}
	}
	return all, nil
}

func (s statusReader) status(id string) Status {
	status := s.read(id)
	result, err := s.verifiedResult(id, status.Asked)
	switch {
	case err == nil:
		status.State, status.Reason, status.Message, status.Result = result.State, result.Reason, result.Message, &result
	case status.Problem != "":
		status.State, status.Reason, status.Message = Invalid, BadRequest, status.Problem
	case errors.Is(err, fs.ErrNotExist):
		status.State = Pending
	case errors.Is(err, errEdited):
		status.State, status.Reason, status.Message = Pending, "edited", err.Error()
	default:
		status.State, status.Reason, status.Message = Unverified, "bad-result", "its result is not believed: "+err.Error()
		if errors.Is(err, errUnknownSigner) {
			status.Reason = UnknownSigner
		}
	}
	return status
}

func (s statusReader) read(id string) Status {
	invalid := func(problem string) Status {
		return Status{Request: Request{ID: id}, Problem: problem, Asked: digest.Of(problem)}
	}
	if !IsID(id) {
		return invalid("the file is not named ID.json: " + IDRule)
	}
	text, err := corpus.ReadFile(s.Tree, File(id), MaxBytes)
	if errors.Is(err, corpus.ErrTooLarge) {
		return invalid(fmt.Sprintf("%s is over %d bytes", File(id), MaxBytes))
	} else if err != nil {
		return invalid(File(id) + " is not a regular file that can be read")
	}
	r, problems := Parse(id, []byte(text))
	if len(problems) > 0 {
		const mostShown = 5
		var lines []string
		for _, problem := range problems[:min(len(problems), mostShown)] {
			lines = append(lines, fmt.Sprintf("%.300s", problem.In(File(id))))
		}
		return invalid(strings.Join(lines, "\n"))
	}
	return Status{Request: r, Asked: r.Digest()}
}

var errEdited = errors.New("it was edited after it was answered")

func (s statusReader) verifiedResult(id, asked string) (Result, error) {
	const largest = 16 << 20
	text, err := corpus.ReadFile(s.Tree, ResultFile(id), largest)
	if err != nil {
		return Result{}, err
	}
	result, err := openResult(text, s.keys)
	switch {
	case err != nil:
		return result, err
	case result.ID != id:
		return result, errors.New("it answers another request")
	case result.Request != asked:
		return result, errEdited
	}
	for i := range result.Items {
		if err := s.locate(&result.Items[i]); err != nil {
			return result, err
		}
	}
	return result, nil
}

// locate fills in where an item's capture is now.
func (s statusReader) locate(item *Item) error {
	if item.Entry == "" {
		return nil
	}
	entry := s.entries()[item.Entry]
	if entry == nil {
		return fmt.Errorf("the ledger is broken, or lacks the fetch of %s", item.URL)
	}
	if s.Index().Redaction(entry.Raw) != nil {
		item.Reason = ledger.ReasonRedacted
		return nil
	}
	if _, _, intact := s.ReadVerified(entry); !intact {
		return fmt.Errorf("the capture of %s is missing or altered", item.URL)
	}
	item.Row, item.File = entry.ID, entry.Raw
	return nil
}
