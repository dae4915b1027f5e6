package fetch

import (
	"net/http"

	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

const (
	saveFromBrowser = "save the page from a browser and pass FILE --as URL (in an audit, --source URL=FILE)"
	bringCookies    = "pass your browser's cookies with --cookies FILE, or " + saveFromBrowser
)

// vet fails a response that is not the page asked for or, with keep, marks it
// as partial.
func (f *fetched) vet(keep bool) error {
	if f.Suspect == "" {
		return nil
	}
	finding, remedy := describe(f.Suspect)
	if keep {
		f.Omit(string(f.Suspect) + ": " + finding)
		return nil
	}
	return failure.New(string(f.Suspect), "%s", finding).WithRemedy("%s; --keep-suspect keeps it as it is", remedy)
}

func describe(suspicion htmltext.Suspicion) (finding, remedy string) {
	switch suspicion {
	case htmltext.BotCheck:
		return "the site sent a bot check in place of the page", bringCookies
	case htmltext.ConsentWall:
		return "the site sent a consent prompt in place of the page", bringCookies
	case htmltext.LoginWall:
		return "the site asks for a login in place of the page", "log in, then " + bringCookies
	case htmltext.Soft404:
		return "the page says only that it does not exist", "check the URL, or look for the page's new address"
	case htmltext.ScriptShell:
		return "the page has no content until its scripts run", "pass --transport auto, or " + saveFromBrowser
	case htmltext.Empty:
		return "the page has no text", "check that it is the page you meant"
	}
	return "the response does not look like the page asked for", saveFromBrowser
}

// isChallenge reports whether a firewall has marked the response as its own.
func isChallenge(header http.Header) bool {
	action := header.Get("X-Amzn-Waf-Action")
	return header.Get("Cf-Mitigated") == "challenge" || action == "challenge" || action == "captcha"
}

// stillEmpty is the failure of a script shell that a browser did not fill.
func stillEmpty(doubt string) error {
	message := "the page has no content even after its scripts ran"
	if doubt != "" {
		message += "; " + doubt
	}
	return failure.New(string(htmltext.ScriptShell), "%s", message).WithRemedy(saveFromBrowser)
}
