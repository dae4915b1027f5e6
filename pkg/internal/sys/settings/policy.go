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
			Section: sectionCheck,
			Doc:     "count cited evidence as stale after this many days; it can only lower the project's own limit",
		},
		{
			Name: "evidence-policy", Arg: "POLICY", Stages: Verdict, Default: "pluralist",
			value:   choice{&p.EvidencePolicy, []string{"pluralist", "strict"}},
			Section: sectionCheck,
			Doc:     "strict turns the warnings about transport, completeness and corroboration into failures; pluralist leaves that to the project",
		},
		{
			Name: "rule-timeout", Arg: "TIME", Stages: Verdict, Default: "10s", value: duration{&p.RuleTimeout, time.Millisecond},
			Section: sectionCheck,
			Doc:     "stop a custom jq rule after this long",
		},
		{
			Name: "fail-on", Arg: "LIST", Stages: Claims, Default: "ungrounded,unresolved,dead,retracted,mismatch,not-found", value: text{&p.FailOn},
			Section: sectionCheck,
			Doc:     "the outcomes and reasons that fail an audit, separated by commas, or none",
		},
		{
			Name: "allow-empty", Stages: Claims, Default: "false", value: boolean{&p.AllowEmpty},
			Section: sectionCheck,
			Doc:     "pass a report that cites nothing",
		},
		{
			Name: "retractions", Stages: Claims, Default: "false", value: boolean{&p.Retractions},
			Section: sectionCheck,
			Doc:     "give a claim the fault retraction-unknown if no index could say whether its DOI was retracted",
		},
		{
			Name: "crossref-url", Arg: "URL", Stages: Search | Claims, value: text{&p.CrossrefURL},
			Section: sectionCheck,
			Doc:     "ask this address in place of Crossref",
		},
		{
			Name: "seal-key", Arg: "FILE", Stages: Seal, value: text{&p.SealKey},
			Section: sectionSeal,
			Doc:     "sign with this key, in place of the one beside your config file",
		},
		{
			Name: "tsa", Arg: "URL", Stages: Seal, value: text{&p.TSA},
			Section: sectionSeal,
			Doc:     "have this RFC 3161 timestamp authority date each seal",
		},
		{
			Name: "tsa-ca", Arg: "FILE", Stages: Seal | Verdict, value: text{&p.TSARoots},
			Section: sectionSeal,
			Doc:     "trust timestamp authorities under these root certificates, in place of the system's",
		},
		{
			Name: "gate-timeout", Arg: "TIME", Stages: Gate, Default: "25s", value: duration{&p.GateTimeout, time.Nanosecond},
			Section: sectionCheck,
			Doc:     "block the commit or edit if the gate has not decided after this long",
		},
		{
			Name: "role", Arg: "ROLE", Default: Collector, value: choice{&p.Role, []string{Collector, Builder}},
			Doc: "collector, or builder for a machine that must not search or fetch",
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
