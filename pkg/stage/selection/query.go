package selection

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/spill"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// query is what guides the choice among one query's hits.
type query struct {
	text      string
	prefer    []string // as its record has them
	slotsLeft int      // how many more hits it may keep

	scopes []urls.Scope // nil until the first hit
	hits   []*candidate
}

// queryStore remembers every query, since its hits may come at any later time.
type queryStore struct {
	keep   int
	prefer []urls.Scope

	recent      map[string]*query
	recentBytes int
	spilled     *spill.Map // the places and then the preferences, a line each
}

func newQueryStore(keep int, prefer []urls.Scope) *queryStore {
	return &queryStore{keep: keep, prefer: slices.Clip(prefer), recent: map[string]*query{}, spilled: spill.NewMap(1 << 20)}
}

func (qs *queryStore) declare(record stream.Query) *query {
	const overhead = 600
	q := &query{text: record.Q, prefer: record.Prefer, slotsLeft: cmp.Or(record.Keep, qs.keep)}
	if record.Q == "" {
		q.slotsLeft = math.MaxInt // these hits answer no query, so they do not compete
	}
	qs.recent[q.text] = q
	qs.recentBytes += overhead + len(q.text)
	for _, scope := range q.prefer {
		qs.recentBytes += overhead + len(scope)
	}
	return q
}

// find returns the query that a hit answers, whether or not it had a record.
func (qs *queryStore) find(text string) (*query, error) {
	if q := qs.recent[text]; q != nil {
		return q, nil
	}
	saved, found, err := qs.spilled.Get(text)
	if !found {
		return qs.declare(stream.Query{Q: text}), err
	}
	lines := strings.Split(saved, "\n")
	q := qs.declare(stream.Query{Q: text, Prefer: lines[1:]})
	q.slotsLeft, err = strconv.Atoi(lines[0])
	return q, err
}

// parseScopes does the work that only a query with hits needs.
func (qs *queryStore) parseScopes(q *query) {
	if q.scopes != nil {
		return
	}
	q.scopes = append([]urls.Scope{}, qs.prefer...)
	for _, text := range q.prefer {
		if scope, ok := urls.ParseScope(text); ok {
			q.scopes = append(q.scopes, scope)
		}
	}
}

func (qs *queryStore) isOverLimit() bool { return qs.recentBytes >= maxRecentQueryBytes }

// trim moves the recent queries out of memory, if they are many. None of them may
// have hits there, and the caller may keep none.
func (qs *queryStore) trim() error {
	if !qs.isOverLimit() {
		return nil
	}
	for text, q := range qs.recent {
		lines := []string{strconv.Itoa(q.slotsLeft)}
		for _, scope := range q.prefer {
			lines = append(lines, strings.ReplaceAll(scope, "\n", "")) // as a URL's parser would
		}
		if err := qs.spilled.Put(text, strings.Join(lines, "\n")); err != nil {
			return err
		}
	}
	clear(qs.recent)
	qs.recentBytes = 0
	return nil
}
