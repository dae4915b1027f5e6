package planfile

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/stream"
)

func TestParse(t *testing.T) {
	got, problems := Parse([]byte("\uFEFF" + `{"topic":" t ","depth":"deep","maxScrapes":12,"refreshDays":0,"perQuery":2,"other":1,
		"prefer":"a.example, b.example/x","queries":[{"q":"q","why":"U-1","prefer":["c.example"]}],
		"urls":["a.example/p",{"url":"http://b.example","type":"l"}]}`))
	want := Plan{
		Topic: "t", Budget: 12, Prefer: []string{"a.example", "b.example/x"},
		Queries: []stream.Query{{Q: "q", Why: "U-1", Keep: 2, Prefer: []string{"c.example", "a.example", "b.example/x"}}},
		Targets: []stream.Target{
			{URL: "https://a.example/p", Trail: stream.Trail{SourceType: stream.Primary}},
			{URL: "http://b.example", Trail: stream.Trail{SourceType: stream.Lead}},
		},
	}
	if len(problems) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, problems, want)
	}
}

func TestDefaultsAndSlips(t *testing.T) {
	plan, problems := Parse([]byte(`{"querys":["q"],"depth":null}`))
	if len(problems) > 0 || len(plan.Slips) != 1 || plan.Budget != 4 || plan.RefreshDays != 30 {
		t.Errorf("got %+v, %v", plan, problems)
	}
}

func TestProblems(t *testing.T) {
	for member, want := range map[string]string{
		`"topic":1`:               "must be text",
		`"depth":"depe"`:          "did you mean deep?",
		`"limit":0`:               "1 or more",
		`"maxScrapes":1.5`:        "whole number",
		`"queries":"q"`:           "must be a list",
		`"queries":[{"why":"w"}]`: "item 1 of queries",
		`"urls":["file:a.md"]`:    "not an http or https URL",
		`"urls":[{"url":"a.example","type":"X"}]`: "P, S or L",
		`"prefer":["["]`:      "not a host",
		`"limit":1,"limit":2`: "twice",
	} {
		_, problems := Parse([]byte("{\n" + member + "\n}"))
		if len(problems) != 1 || problems[0].Line != 2 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s gives %v, want %q on line 2", member, problems, want)
		}
	}
}

func TestQueries(t *testing.T) {
	for topic, want := range map[string][]string{
		"API: cost, 1,000 calls; and cost": {"API cost", "API 1,000 calls"},
		"std::vector, https://a.example:":  {"std::vector, https://a.example"},
		"接口：费用、限制":                         {"接口 费用", "接口 限制"},
		" : ":                              nil,
	} {
		if got := Queries(topic); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", topic, got, want)
		}
	}
}
