package settings

import "time"

// RequestCaps holds what builders' requests may spend on a collector.
type RequestCaps struct {
	RequestPages, RequestSearches           int
	RequestDailyPages, RequestDailySearches int
	RequestInterval                         time.Duration
}

func (c *RequestCaps) table() []*Setting {
	return []*Setting{
		{
			Name: "request-pages", Arg: "N", Stages: Requests, Default: "10", value: integer{&c.RequestPages, 0},
			Section: sectionRequest,
			Doc:     "fetch at most this many pages for one request",
		},
		{
			Name: "request-searches", Arg: "N", Stages: Requests, Default: "6", value: integer{&c.RequestSearches, 0},
			Section: sectionRequest,
			Doc:     "run at most this many searches for one request; a query counts once for each provider",
		},
		{
			Name: "request-daily-pages", Arg: "N", Stages: Requests, Default: "50", value: integer{&c.RequestDailyPages, 0},
			Section: sectionRequest,
			Doc:     "fetch at most this many pages for all requests in a UTC day",
		},
		{
			Name: "request-daily-searches", Arg: "N", Stages: Requests, Default: "30", value: integer{&c.RequestDailySearches, 0},
			Section: sectionRequest,
			Doc:     "run at most this many searches for all requests in a UTC day",
		},
		{
			Name: "request-interval", Arg: "TIME", Stages: Requests, Default: "1m", value: duration{&c.RequestInterval, time.Millisecond},
			Section: sectionRequest,
			Doc:     "with --watch, how long to wait between checks for new requests",
		},
	}
}
