package mask

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestEscapedSecretsAreHidden(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[a-w]7[a-w0-9/+=_-]{4,30}`).Draw(t, "secret")
		var echo strings.Builder
		for _, c := range secret {
			fmt.Fprintf(&echo, rapid.SampledFrom([]string{"%c", "%%%02x", "%%25%02X", "&#%d;", "&amp;#x%x;", `\u%04x`, `\x%02x`}).Draw(t, "escape"), c)
		}
		got := Of(urls.Credential{Name: "token", Value: url.QueryEscape(secret)}).String("It is " + echo.String() + ", 100% &c.")
		if want := "It is " + strings.Repeat("X", echo.Len()) + ", 100% &c."; got != want {
			t.Fatalf("%s gives %s", &echo, got)
		}
	})
}

func TestEncodedSecretsAreHidden(t *testing.T) {
	const secret = "k7Qp2mZr9wLt"
	set := Of(urls.Credential{Name: "token", Value: secret})
	echoes := []string{hex.EncodeToString([]byte(secret)), strings.ToUpper(secret), "k7Qp2m<wbr>Zr9wLt", strings.Join(strings.Split(secret, ""), "\x00")}
	for _, prefix := range []string{"", "a", "ab"} {
		echoes = append(echoes, base64.StdEncoding.EncodeToString([]byte(prefix+secret+"!")))
	}
	for _, echo := range echoes {
		if got := set.String(echo); len(got) != len(echo) || strings.Count(got, "X") < len(secret) {
			t.Errorf("%q gives %q", echo, got)
		}
	}
}

func TestProseIsKept(t *testing.T) {
	for _, c := range []struct{ value, text, want string }{
		{"ferry", "The ferry leaves. /a?token=ferry", "The ferry leaves. /a?token=XXXXX"},
		{"12", "The token costs 12. ?token=12&n=12 ?token=123", "The token costs 12. ?token=XX&n=12 ?token=123"},
		{"ab12", "ab12 and cab123", "XXXX and cab123"},
	} {
		if got := Of(urls.Credential{Name: "token", Value: c.value}).String(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.value, got, c.want)
		}
	}
}

func TestURL(t *testing.T) {
	got := Of(urls.Credential{Name: "token", Value: "aX12"}).URL("https://ax12.example/X/aX12?token=aX12")
	if hidden := urls.Placeholder("aX12"); got != "https://ax12.example/X/"+hidden+"?token="+hidden {
		t.Errorf("got %s", got)
	}
}
