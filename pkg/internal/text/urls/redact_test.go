package urls

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

// In these, @@ stands for a secret of any length, and ## for a long random one.
var secretURLs = strings.Fields(`
	a.example/p;jsessionid=@@?x=1  a.example/d;v=1;JSESSIONID=@@/p  a.example/?tempauth=@@  a.example/?rlkey=@@&dl=0
	a.example/?resourcekey=@@  a.example/?hmac=@@  a.example/?token=@@  a.example/?x=1;sig=@@  a.example/?x=1&amp;token=@@
	a.example/?%74oken=@@  a.example/?user[password]=@@  a.example/?oauth_token=@@  a.example/?AWSAccessKeyId=@@
	a.example/?__token__=exp=1~hmac=@@  a.example/#access_token=@@  a.example/#/r?token=@@  a.example/token=@@/p
	a.example/?next=/p?token=@@  a.example/?u=https://me:@@@b.example/  a.example/web/1/https://me:@@@b.example/
	a.example/?u=%2Fp%3Ftoken%3D@@%26x%3D1  a.example/?u=%252Fp%253Ftoken%253D@@  a.example/r/https%3A%2F%2Fb.example%2F%3Fpwd%3D@@
	a.example/?code=##  a.example/?key=##  a.example/?key=4z4@@  a.example/reset-password/##  a.example/(S(##))/p  a.example/f/ghp_##
	a.example/?x=eyJhbGciOiJIUzI1NiJ9.e30.##  hooks.slack.com/services/T01/B01/##  www.dropbox.com/s/##/a.pdf
	x.sharepoint.com/:w:/g/personal/ann/##  mega.nz/file/a#k##  a.example/#/invite/##`)

func TestCredentialsAreRedacted(t *testing.T) {
	for _, pattern := range secretURLs {
		for _, short := range []string{"Z", "Z9q7", "Z9q7Z9q7Z9q7Z9q7Z9"} {
			secret := short
			if strings.Contains(pattern, "##") {
				secret = "Z9q7Lm2Xc8Vb4Nk6Hj1Gf3Ds5Aa0Pw7R"
			}
			asked := "https://" + strings.NewReplacer("@@", secret, "##", secret).Replace(pattern)
			got := Redact(asked)
			isListed := slices.ContainsFunc(Credentials(asked), func(c Credential) bool { return strings.Contains(c.Value, secret) })
			if strings.Contains(got, secret) || !isListed || Redact(got) != got || Key(got) != Key(asked) || IsShareable(asked) {
				t.Errorf("%s gives %s, key %s, credentials %v", asked, got, Key(asked), Credentials(asked))
			}
			if !HasRedaction(got) && !strings.Contains(pattern, "me:") {
				t.Errorf("%s shows no redaction", got)
			}
		}
	}
}

func TestOrdinaryURLsAreKept(t *testing.T) {
	for rest := range strings.FieldsSeq(`
		?key=title&sort_key=name  ?pageToken=CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA  ?next_page_token=a1  ?$skiptoken=9  ?code=DE&session=2023&sid=12
		?q=token&author=ann&keyword=sig  ?auth=false  ?cursor=eyJhbGciOiJIUzI1NiJ9.e30.abc  docs/token/getting-started-with-oauth2  a;v=2
		commit/9ec15b5a7c3d4e5f60718293a4b5c6d7e8f90a1b  token/0xdac17f958d2ee523a2206206994597c13d831ec7  @ann/post?to=a@b.example
		?u=https%3a%2f%2fb.example%2f%3fq%3da+b  100%  #:~:text=token  REDACTED-report.pdf  auth/OAuth2Authentication`) {
		if asked := "https://a.example/" + rest; Redact(asked) != asked || HasRedaction(asked) {
			t.Errorf("%s gives %s", asked, Redact(asked))
		}
	}
}

// What format version 1 stored for a URL must still be that URL's page, and no other's.
func TestStoredURLsKeepTheirIdentity(t *testing.T) {
	var keys []string
	for asked, stored := range map[string]string{
		"?token=0123456789abcdef": "?token=REDACTED-9f9f5111", "?api_key=k": "?api_key=REDACTED",
		"?key=a-long-title-in-words": "?key=" + Placeholder("a-long-title-in-words"),
		"?token=a":                   "?token=a", "?token=b": "?token=b", "?rlkey=a": "?rlkey=a", "?rlkey=b": "?rlkey=b",
	} {
		key := Key("https://a.example/" + asked)
		if key != Key("https://a.example/"+stored) || slices.Contains(keys, key) {
			t.Errorf("%s has the key %s", asked, key)
		}
		keys = append(keys, key)
	}
}

func TestRedactIsStable(t *testing.T) {
	pieces := strings.Fields(`/ ? & ; # = a token= pwd= key= u= %3D %3F %26 %25 % https://b.example u:p@ Z9q7Lm2Xc8Vb4Nk6 share/`)
	soak.Check(t, func(t *rapid.T) {
		rest := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "pieces"), "")
		for _, asked := range []string{"https://a.example/" + rest, "https://a.example/?u=" + url.QueryEscape(rest)} {
			if once := Redact(asked); Redact(once) != once || Key(once) != Key(asked) {
				t.Fatalf("%s gives %s and then %s; keys %s and %s", asked, once, Redact(once), Key(asked), Key(once))
			}
		}
	})
}
