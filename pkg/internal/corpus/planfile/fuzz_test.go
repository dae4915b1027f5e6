package planfile

import (
	"bytes"
	"slices"
	"testing"

	"github.com/citekit/citekit/pkg/internal/text/urls"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"topic": "t", "depth": "Deep", "maxScrapes": 3, "refreshDays": 0, "limit": 2, "prefer": "a.example/b, c.example",
		"queries": ["q", {"q": "r", "prefer": ["d.example"]}], "urls": ["example.com", {"url": "http://e.example", "type": "s"}]}`))
	f.Add([]byte("\uFEFF{\r\n\"topik\": 1, \"urls\": [7, \"file:a\"],\r\n\"limit\": -1e99}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		plan, problems := Parse(data)
		lines := 1 + bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r"))
		for _, problem := range slices.Concat(problems, plan.Slips) {
			if problem.Message == "" || problem.Line < 0 || problem.Line > lines {
				t.Errorf("%+v is no problem of a file of %d lines", problem, lines)
			}
		}
		if len(problems) > 0 {
			return
		}
		if plan.Budget < 0 || plan.RefreshDays < 0 {
			t.Errorf("accepted %+v", plan)
		}
		for _, target := range plan.Targets {
			if !urls.IsWeb(target.URL) || !target.SourceType.Valid() {
				t.Errorf("accepted %+v", target)
			}
		}
		for _, query := range plan.Queries {
			if query.Q == "" || query.Limit < 0 || query.Keep < 0 {
				t.Errorf("accepted %+v", query)
			}
		}
	})
}
