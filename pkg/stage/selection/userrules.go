package selection

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/jq"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// userRules are --where, --score and --prefer. A program is nil when not given.
type userRules struct {
	where, score *jq.Program
	prefer       []urls.Scope
}

func compileRules(s *settings.Values) (r userRules, err error) {
	for _, text := range s.Prefer {
		scope, ok := urls.ParseScope(text)
		if !ok {
			return r, failure.New("bad-setting", "--prefer cannot be %q", text).WithRemedy("use a host, or host/path")
		}
		r.prefer = append(r.prefer, scope)
	}
	if s.Where != "" {
		r.where, err = jq.Compile("--where", s.Where)
	}
	if s.Score != "" && err == nil {
		r.score, err = jq.Compile("--score", s.Score)
	}
	return r, err
}

// evaluate ignores an interrupt, after which the stage still reads to the end.
func evaluate(program *jq.Program, line stream.Line) (any, error) {
	value, err := program.First(context.Background(), line.Raw)
	if err != nil {
		err = fmt.Errorf("line %d: %w", line.Number, err)
	}
	return value, err
}

func (r userRules) wants(line stream.Line) (bool, error) {
	if r.where == nil {
		return true, nil
	}
	value, err := evaluate(r.where, line)
	return value != nil && value != false, err
}

// scoreOf puts a hit that has no score last.
func (r userRules) scoreOf(line stream.Line) (float64, error) {
	value, err := evaluate(r.score, line)
	if value == nil {
		return math.Inf(-1), err
	}
	score, err := strconv.ParseFloat(jq.Text(value), 64)
	if err != nil {
		return 0, failure.New("bad-jq", "line %d: --score gave %.80q, which is not a number", line.Number, jq.Text(value)).
			WithRemedy("mend the jq expression")
	}
	return score, nil
}
