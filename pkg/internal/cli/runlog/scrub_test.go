package runlog

import (
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/stream"
)

func TestScrub(t *testing.T) {
	for _, c := range []struct{ name, record, want string }{
		{"bodies", `{"text":"x","type":"page","original_base64":"eA==","status":200}`, `{"type":"page","status":200}`},
		{"claim", `{"type":"claim","text":"and/or 1 / 2","urls":[]}`, `{"type":"claim","text":"and/or 1 / 2","urls":[]}`},
		{"own fields", `{"path":"/a/b","meta":{"path":"a/b","n":[1,null]}}`, `{"meta":{"path":"a/b","n":[1,null]}}`},
		{"password", `{"urls":["https://ann:pw@a.example/x/y?api_key=k"]}`, `{"urls":["https://a.example/x/y?api_key=REDACTED"]}`},
		{"key", `{"message":"refused sk-0123456789"}`, `{"message":"refused REDACTED"}`},
		{"path", `{"message":"open /home/ann/a.md: denied"}`, `{"message":"open …/a.md: denied"}`},
		{"file URL", `{"url":"file:///home/ann/a.md","twin":"file:docs/a.md"}`, `{"url":"file:…/a.md","twin":"file:docs/a.md"}`},
		{"drive", `{"file":"C:\\Users\\ann\\a.md"}`, `{"file":"…/a.md"}`},
	} {
		line, err := stream.NewReader(strings.NewReader(c.record)).Read()
		if err != nil {
			t.Fatal(err)
		}
		if got := string(scrub(line, []string{"sk-0123456789"})); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
