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
	text   string
	prefer []string // as its record has them
	places int      // how many more hits it may keep

	scopes []urls.Scope // nil until the first hit
	hits   []*candidate
}

// queries remembers every query, since its hits may come at any later time.
type queries struct {
	keep   int
	prefer []urls.Scope

	recent      map[string]*query
	recentBytes int
	earlier     *spill.Map // the places and then the preferences, a line each
}

func newQueries(keep int, prefer []urls.Scope) *queries {
	return &queries{keep: keep, prefer: slices.Clip(prefer), recent: map[string]*query{}, earlier: spill.NewMap(1 << 20)}
}

func (all *queries) declare(record stream.Query) *query {
	const overhead = 600
	q := &query{text: record.Q, prefer: record.Prefer, places: cmp.Or(record.Keep, all.keep)}
	if record.Q == "" {
		q.places = math.MaxInt // these hits answer no query, so they do not compete
	}
	all.recent[q.text] = q
	all.recentBytes += overhead + len(q.text)
	for _, scope := range q.prefer {
		all.recentBytes += overhead + len(scope)
	}
	return q
}

// find returns the query that a hit answers, whether or not it had a record.
func (all *queries) find(text string) (*query, error) {
	if q := all.recent[text]; q != nil {
		return q, nil
	}
	saved, found, err := all.earlier.Get(text)
	if !found {
		return all.declare(stream.Query{Q: text}), err
	}
	lines := strings.Split(saved, "\n")
	q := all.declare(stream.Query{Q: text, Prefer: lines[1:]})
	q.places, err = strconv.Atoi(lines[0])
	return q, err
}

// prepare does the work that only a query with hits needs.
func (all *queries) prepare(q *query) {
	if q.scopes != nil {
		return
	}
	q.scopes = append([]urls.Scope{}, all.prefer...)
	for _, text := range q.prefer {
		if scope, ok := urls.ParseScope(text); ok {
			q.scopes = append(q.scopes, scope)
		}
	}
}

func (all *queries) areMany() bool { return all.recentBytes >= recentLimit }

// trim moves the recent queries out of memory, if they are many. None of them may
// have hits there, and the caller may keep none.
func (all *queries) trim() error {
	if !all.areMany() {
		return nil
	}
	for text, q := range all.recent {
		lines := []string{strconv.Itoa(q.places)}
		for _, scope := range q.prefer {
			lines = append(lines, strings.ReplaceAll(scope, "\n", "")) // as a URL's parser would
		}
		if err := all.earlier.Put(text, strings.Join(lines, "\n")); err != nil {
			return err
		}
	}
	clear(all.recent)
	all.recentBytes = 0
	return nil
}
