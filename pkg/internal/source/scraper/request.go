package scraper

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/web"
)

func (s *Service) ask(ctx context.Context, url string) (*web.Response, error) {
	fields, header := s.api.request(url, s.timeout)
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	header.Set("Authorization", "Bearer "+s.key)
	header.Set("Content-Type", "application/json")
	header.Set("Accept", "application/json")
	return s.client.Do(ctx, web.Request{
		Method: http.MethodPost, URL: s.endpoint, Header: header, Body: body,
		Secrets: []string{s.key}, Gate: s.gate,
	})
}

// An answer is a service's JSON. Its strings are masked once they are decoded,
// so that an escape cannot carry the key through.
type answer struct {
	json gjson.Result
	key  string
}

// text returns the string at path, or the first of a list of them.
func (a answer) text(path string) string {
	value := a.json.Get(path)
	if value.IsArray() {
		value = value.Get("0")
	}
	return web.Scrub(value.Str, []string{a.key})
}

// time returns the time at path in layout, or "".
func (a answer) time(path, layout string) string {
	for _, given := range []string{time.RFC3339, time.RFC1123, time.DateOnly} {
		if at, err := time.Parse(given, a.text(path)); err == nil {
			return at.UTC().Format(layout)
		}
	}
	return ""
}
