package web

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// minSecretLength keeps values such as "true" and "en-US" from being masked in prose.
const minSecretLength = 12

// addLogin adds the user's cookies for this hop, except those that the server
// has replaced on the way.
func (c *redirectChain) addLogin(request *http.Request) {
	if c.request.Login == nil {
		return
	}
	// Not AddCookie, which would drop the quotation marks from a value in JSON.
	pairs, replaced := request.Header.Values("Cookie"), request.Cookies()
	cookies := c.request.Login.jar.Cookies(c.current)
	for _, cookie := range cookies {
		if !slices.ContainsFunc(replaced, func(newer *http.Cookie) bool { return newer.Name == cookie.Name }) {
			pairs = append(pairs, strings.TrimPrefix(cookie.Name+"="+cookie.Value, "="))
		}
	}
	if len(pairs) > 0 {
		request.Header.Set("Cookie", strings.Join(pairs, "; "))
	}
	c.loggedIn = c.loggedIn || len(cookies) > 0
	c.rememberSecrets(cookies)
}

// rememberSecrets remembers the values of a login's cookies, since a site may repeat
// them in a page, a redirect or an error. What the asked URL holds is no secret.
func (c *redirectChain) rememberSecrets(cookies []*http.Cookie) {
	for _, cookie := range cookies {
		value := strings.Trim(cookie.Value, `"`)
		decoded, _ := url.PathUnescape(value) // "" if it is not escaped text
		for _, secret := range []string{value, decoded} {
			if len(secret) >= minSecretLength && !strings.Contains(c.request.URL, secret) && !slices.Contains(c.cookieValues, secret) {
				c.cookieValues = append(c.cookieValues, secret)
			}
		}
	}
}

// maskCookies overwrites the login's cookie values in body. It keeps the length, on
// which the offsets in a PDF depend.
func (c *redirectChain) maskCookies(body []byte) []byte {
	for _, value := range c.cookieValues {
		for _, spelling := range []string{value, url.QueryEscape(value), url.PathEscape(value)} {
			if bytes.Contains(body, []byte(spelling)) {
				body = bytes.ReplaceAll(body, []byte(spelling), bytes.Repeat([]byte("X"), len(spelling)))
			}
		}
	}
	return body
}
