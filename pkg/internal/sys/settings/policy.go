package settings

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/suggest"
)

// Policy holds the settings for verdicts, seals and gates.
type Policy struct {
	MaxAgeDays     Optional
	EvidencePolicy string
	RuleTimeout    time.Duration

	FailOn      string
	AllowEmpty  bool
	Retractions bool
	CrossrefURL string

	SealKey  string
	TSA      string
	TSARoots string

	GateTimeout time.Duration
	Role        string
}

// The roles of a machine.
const (
	Collector = "collector"
	Builder   = "builder"
)

func (p *Policy) table() []*Setting {
	return []*Setting{
		{
			Name: "max-age-days", Arg: "N", Stages: Verdict, value: optional{&p.MaxAgeDays},
			Doc: "the greatest age of cited evidence, if that is less than the project allows",
		},
		{
			Name: "evidence-policy", Arg: "POLICY", Stages: Verdict, Default: "pluralist",
			value: choice{&p.EvidencePolicy, []string{"pluralist", "strict"}},
			Doc:   "strict fails weak transport, completeness and corroboration; pluralist leaves that to the project",
		},
		{
			Name: "rule-timeout", Arg: "TIME", Stages: Verdict, Default: "10s", value: duration{&p.RuleTimeout, time.Millisecond},
			Doc: "the most time for one jq rule",
		},
		{
			Name: "fail-on", Arg: "LIST", Stages: Claims, Default: "ungrounded,unresolved,dead,retracted", value: text{&p.FailOn},
			Doc: "the outcomes and reasons that fail an audit, or none",
		},
		{
			Name: "allow-empty", Stages: Claims, Default: "false", value: boolean{&p.AllowEmpty},
			Doc: "pass a report that cites nothing",
		},
		{
			Name: "retractions", Stages: Claims, Default: "false", value: boolean{&p.Retractions},
			Doc: "ask Crossref whether each cited DOI was retracted",
		},
		{
			Name: "crossref-url", Arg: "URL", Stages: Claims, value: text{&p.CrossrefURL},
			Doc: "the service to ask, in place of Crossref",
		},
		{
			Name: "seal-key", Arg: "FILE", Stages: Seal, value: text{&p.SealKey},
			Doc: "your signing key, in place of the one beside the config file",
		},
		{
			Name: "tsa", Arg: "URL", Stages: Seal, value: text{&p.TSA},
			Doc: "an RFC 3161 authority to timestamp each seal",
		},
		{
			Name: "tsa-ca", Arg: "FILE", Stages: Seal | Verdict, value: text{&p.TSARoots},
			Doc: "the root certificates of the timestamp authorities that you trust, in place of the system's",
		},
		{
			Name: "gate-timeout", Arg: "TIME", Stages: Gate, Default: "25s", value: duration{&p.GateTimeout, time.Nanosecond},
			Doc: "the most time for a gate to decide, after which it blocks",
		},
		{
			Name: "role", Arg: "ROLE", Default: Collector, value: choice{&p.Role, []string{Collector, Builder}},
			Doc: "builder makes this machine refuse to collect",
		},
	}
}

type choice struct {
	field   *string
	options []string
}

func (c choice) parse(s string) error {
	if s = strings.ToLower(s); !slices.Contains(c.options, s) {
		return errors.New(suggest.Hint(s, c.options))
	}
	*c.field = s
	return nil
}
