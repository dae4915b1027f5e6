// Package settings declares every setting once. The table feeds the flags, the
// CITE_* variables, the user's config file and the docs.
//
// A flag beats the environment, which beats the config file, which beats the
// default. No setting is read from a project, so a cloned project cannot widen
// what citekit may reach.
package settings

import (
	"slices"
	"time"
)

// Stages is a set of stages.
type Stages uint

// The stages that take settings.
const (
	Plan Stages = 1 << iota
	Search
	Select
	// Ranking is the part of select that only a search's hits need.
	Ranking
	Fetch
	Record
	Check
	Render
	// Verdict is the commands that judge a whole corpus. Seal and Gate are those tools.
	Verdict
	Seal
	Gate
	// Claims is the commands that judge a report.
	Claims
	// Requests is the command that serves builders' requests.
	Requests
	// Draft is the commands that write a report.
	Draft
	// Model is the commands that may ask a language model.
	Model
	// Embedding is the commands that can search by meaning, and Judging those that can ask for an opinion.
	Embedding
	Judging
	// Fleet is the commands that talk to a fleet's server.
	Fleet

	// Pipeline is every stage.
	Pipeline = Plan | Search | Select | Ranking | Fetch | Record | Check | Render

	readers = Pipeline &^ Plan
	network = Search | Fetch
	// requests is the commands that make any request: plan asks for sitemaps.
	requests = network | Plan
)

// Values holds the value of each setting.
type Values struct {
	Providers []string
	Limit     int
	Widen     int

	Keep        int
	Prefer      []string
	Budget      Optional
	RefreshDays Optional
	Force       bool
	Where       string
	Score       string

	Jobs         int
	PerHost      int
	Delay        time.Duration
	Timeout      time.Duration
	Retries      int
	UserAgent    string
	IgnoreRobots bool
	KeepOrder    bool
	NoOriginal   bool
	Selector     string
	KeepSuspect  bool

	AllowHosts []string
	AllowDirs  []string

	MaxBytes         int64
	MaxDocumentBytes int64
	MaxRedirects     int
	MaxLineBytes     int64
	MaxDepth         int

	Services
	Policy
	RequestCaps
	Agent
	Models
	Hub

	settings []*Setting
}

func (v *Values) table() []*Setting {
	return slices.Concat(v.pipelineTable(), v.Services.table(), v.Policy.table(), v.RequestCaps.table(), v.Agent.table(), v.Models.table(), v.Hub.table())
}

func (v *Values) pipelineTable() []*Setting {
	return []*Setting{
		{
			Name: "provider", Arg: "NAME[:ARG]", Stages: Search, Default: "duckduckgo\nwikipedia", value: list{&v.Providers},
			Doc: "where to search, such as local:DIR, corpus, searxng:URL, duckduckgo or wikipedia",
		},
		{
			Name: "limit", Arg: "N", Stages: Search, Default: "8", value: integer{&v.Limit, 1},
			Doc: "results to ask for, where a query does not say",
		},
		{
			Name: "widen", Arg: "N", Stages: Search, Default: "0", value: integer{&v.Widen, 0},
			Doc: "passages to add on each side of a hit from a folder or the corpus",
		},
		{
			Name: "keep", Arg: "N", Stages: Ranking, Default: "3", value: integer{&v.Keep, 1},
			Doc: "results to fetch for each query, where the query does not say",
		},
		{
			Name: "prefer", Arg: "HOST[/PATH]", Stages: Ranking, value: list{&v.Prefer},
			Doc: "a host or subtree whose hits come first and are never off topic",
		},
		{
			Name: "budget", Arg: "N", Stages: Select, value: optional{&v.Budget},
			Doc: "the most pages to fetch, in place of the plan's budget",
		},
		{
			Name: "refresh-days", Arg: "N", Stages: Select, value: optional{&v.RefreshDays},
			Doc: "the greatest age of a capture that is not fetched again, in place of the plan's or 30",
		},
		{
			Name: "force", Stages: Select | Record, Default: "false", value: boolean{&v.Force},
			Doc: "fetch pages even if they are fresh, were recently gone or were redacted",
		},
		{
			Name: "where", Arg: "JQ", Stages: Select, value: text{&v.Where},
			Doc: "keep only the hits and targets for which this is true",
		},
		{
			Name: "score", Arg: "JQ", Stages: Ranking, value: text{&v.Score},
			Doc: "order each query's hits by this number, highest first",
		},
		{
			Name: "jobs", Arg: "N", Stages: network, Default: "16", value: integer{&v.Jobs, 1},
			Doc: "pages or queries to work on at once",
		},
		{
			Name: "per-host", Arg: "N", Stages: Fetch, Default: "4", value: integer{&v.PerHost, 1},
			Doc: "requests to one host at once",
		},
		{
			Name: "delay", Arg: "TIME", Stages: Fetch, Default: "0s", value: duration{&v.Delay, 0},
			Doc: "the least time between two requests to one host",
		},
		{
			Name: "timeout", Arg: "TIME", Stages: requests, Default: "30s", value: duration{&v.Timeout, time.Millisecond},
			Doc: "the most time for one request",
		},
		{
			Name: "retries", Arg: "N", Stages: requests, Default: "2", value: integer{&v.Retries, 0},
			Doc: "further tries after a passing fault, such as status 429 or 503",
		},
		{
			Name: "user-agent", Arg: "TEXT", Stages: requests, value: text{&v.UserAgent},
			Doc: "the User-Agent header, in place of citekit's name and version",
		},
		{
			Name: "ignore-robots", Stages: Fetch, Default: "false", value: boolean{&v.IgnoreRobots},
			Doc: "fetch pages that robots.txt disallows",
		},
		{
			Name: "keep-order", Stages: Fetch, Default: "false", value: boolean{&v.KeepOrder},
			Doc: "write results in the order of the input, not as they finish",
		},
		{
			Name: "no-original", Stages: Fetch, Default: "false", value: boolean{&v.NoOriginal},
			Doc: "leave out the body as received",
		},
		{
			Name: "selector", Arg: "CSS", Stages: Fetch, value: text{&v.Selector},
			Doc: "take these elements as an HTML page's content",
		},
		{
			Name: "keep-suspect", Stages: Fetch, Default: "false", value: boolean{&v.KeepSuspect},
			Doc: "keep what looks like a bot check, a wall, a soft 404 or a cut-off body, as a partial page",
		},
		{
			Name: "allow-host", Arg: "HOST|CIDR", Stages: Fetch | Plan, value: list{&v.AllowHosts},
			Doc: "a loopback or private host that may be fetched",
		},
		{
			Name: "allow-dir", Arg: "DIR", Stages: Fetch, value: list{&v.AllowDirs},
			Doc: "a folder whose files may be read",
		},
		{
			Name: "max-bytes", Arg: "SIZE", Stages: requests, Default: "16MiB", value: size{&v.MaxBytes},
			Doc: "the largest page, after decoding",
		},
		{
			Name: "max-document-bytes", Arg: "SIZE", Stages: network, Default: "64MiB", value: size{&v.MaxDocumentBytes},
			Doc: "the largest PDF or DOCX",
		},
		{
			Name: "max-redirects", Arg: "N", Stages: requests, Default: "10", value: integer{&v.MaxRedirects, 0},
			Doc: "the most redirects to follow",
		},
		{
			Name: "max-line-bytes", Arg: "SIZE", Stages: readers, Default: "128MiB", value: size{&v.MaxLineBytes},
			Doc: "the longest line of input",
		},
		{
			Name: "max-depth", Arg: "N", Stages: readers, Default: "256", value: integer{&v.MaxDepth, 1},
			Doc: "the deepest nesting of JSON input",
		},
	}
}
