package fetch

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/extract"
	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/mask"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/web"
)

const (
	phraseLength  = 60
	excerptLength = 160

	remedyWayback = "; --wayback looks for an archived copy"
)

// statusFailure describes a response that is not a success, in the server's
// own words.
func statusFailure(ctx context.Context, response *web.Response, secrets mask.Set) error {
	// A body that cannot be read has nothing to add to the status.
	doc, _ := extract.Read(ctx, secrets.Bytes(response.Body), extract.Options{ContentType: response.Header.Get("Content-Type")})
	headline := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", response.Status, passage.Excerpt(response.StatusText, phraseLength)))
	// Under status 200 a bare "403 Forbidden" is suspect. Here it is only the truth.
	isStock := doc.Title != "" && withoutStatus(doc.Title, response) == ""
	if doc.Suspect == htmltext.BotCheck && !isStock || isChallenge(response.Header) {
		finding, remedy := describeSuspicion(htmltext.BotCheck)
		return failure.New(string(htmltext.BotCheck), "%s: %s", headline, finding).WithRemedy("%s", remedy)
	}
	failed := &failure.Error{Reason: "http-status", Message: headline, Remedy: statusRemedy(response.Status, secrets.String(response.Header.Get("Retry-After")))}
	if response.Status == http.StatusNotFound || response.Status == http.StatusGone {
		failed.Reason = "dead"
	}
	if said := errorExcerpt(doc, response); said != "" {
		failed.Message += ": " + said
	}
	return failed
}

// errorExcerpt returns what an error body says beyond its status, in one short line.
func errorExcerpt(doc extract.Document, response *web.Response) string {
	text := doc.Text
	if message := jsonMessage(text); message != "" {
		text = message
	} else if strings.Contains(doc.ContentType, "html") {
		text = plainText(text)
	}
	return passage.Excerpt(withoutStatus(plain.OneLine(text), response), excerptLength)
}

// withoutStatus drops the start of text, where that only repeats the status line.
func withoutStatus(text string, response *web.Response) string {
	for _, repeated := range []string{strconv.Itoa(response.Status), "page " + response.StatusText, response.StatusText} {
		if n := len(repeated); len(text) >= n && strings.EqualFold(text[:n], repeated) && strings.ContainsAny((text + " ")[n:n+1], " .:") {
			text = strings.TrimLeft(text[n:], " .:-")
		}
	}
	return text
}

func plainText(markdown string) string {
	var lines []string
	for line := range strings.Lines(markdown) {
		if line = strings.TrimLeft(line, "#>-* \n"); line != "" {
			lines = append(lines, passage.Plain(line))
		}
	}
	return strings.Join(lines, " ")
}

// jsonMessage looks where APIs commonly put their reason.
func jsonMessage(text string) string {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return ""
	}
	for _, path := range []string{"error.message", "errors.0.message", "errors.0.detail", "error_description", "message", "detail", "error", "title"} {
		if message := gjson.Get(text, path).Str; message != "" {
			return message
		}
	}
	return ""
}

func statusRemedy(status int, pause string) string {
	switch {
	case status == http.StatusNotFound, status == http.StatusGone:
		return "check the URL, or look for the page's new address" + remedyWayback
	case status == http.StatusUnauthorized, status == http.StatusPaymentRequired, status == http.StatusForbidden:
		return "if you have access, " + remedyCookies
	case pause != "":
		return fmt.Sprintf("try again later: the server says Retry-After: %.40s", pause)
	case status == http.StatusTooManyRequests:
		return "try again later, with a --delay or a lower --per-host"
	case status >= http.StatusInternalServerError:
		return "the fault is the server's; try again later"
	}
	return "check that the URL opens in a browser"
}
