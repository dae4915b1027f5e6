//go:build integration

package auditpage

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/citekit/citekit/pkg/internal/publish/findings"
	"github.com/citekit/citekit/pkg/stream"
)

// TestIntegrationPage uses the page in Chromium.
func TestIntegrationPage(t *testing.T) {
	tab := launch(t)
	const cardsShown = `[...document.querySelectorAll(".card")].filter(e => e.checkVisibility()).map(e => e.id.slice(5)).join()`

	t.Run("filter", func(t *testing.T) {
		visit(tab, t, "audit", 1280)
		expect(tab, t, cardsShown, "1,2,3,4,5,6,7,8,9,10,11")
		run(tab, t, chromedp.Click(chromedp.CSS("#show-grounded")))
		expect(tab, t, cardsShown, "2,8,9")
		run(tab, t, chromedp.Click(chromedp.CSS("#show-all")), chromedp.KeyEvent(kb.ArrowRight))
		expect(tab, t, cardsShown, "1,3,4,6,7,8")
	})
	t.Run("layout", func(t *testing.T) {
		const beside = `document.querySelector("#note-1").offsetTop < document.querySelector("#claim-1").getBoundingClientRect().bottom + scrollY`
		visit(tab, t, "audit", 1280)
		expect(tab, t, beside, "true")
		visit(tab, t, "audit", 360)
		expect(tab, t, beside, "false")
		expect(tab, t, `document.documentElement.scrollWidth <= 360`, "true")
	})
	t.Run("markup stays text", func(t *testing.T) {
		strays := visit(tab, t, "markup", 1280)
		expect(tab, t, `document.title.startsWith("FAIL: </title><script>")`, "true")
		expect(tab, t, `document.querySelectorAll("script, img, link, [onclick], a:not([href^='#'])").length`, "0")
		expect(tab, t, `document.querySelector("blockquote").innerText.includes('<script>document.title="ran"</script> <img')`, "true")
		expect(tab, t, `document.querySelector(".prose").innerText`, `<script>document.title="ran"</script>`)
		if n := strays.Load(); n > 0 {
			t.Errorf("the page made %d requests", n)
		}
	})
}

func launch(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	browser, quit := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(quit)
	tab, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	return tab
}

// visit opens the page of a stream, and counts any other request to its server.
func visit(tab context.Context, t *testing.T, name string, width int64) *atomic.Int64 {
	page, strays := pageOf(t, name), new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" && r.URL.Path != "/favicon.ico" {
			strays.Add(1)
		}
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(server.Close)
	run(tab, t, chromedp.EmulateViewport(width, 900), chromedp.Navigate(server.URL))
	return strays
}

func pageOf(t *testing.T, name string) string {
	file, err := os.Open("../../../../testdata/streams/" + name + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var r findings.Review
	reader := stream.NewReader(file)
	for line, err := reader.Read(); err == nil; line, err = reader.Read() {
		r.Take(line)
	}
	var page strings.Builder
	if err := Write(&r, &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func run(tab context.Context, t *testing.T, actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(tab, actions...); err != nil {
		t.Fatal(err)
	}
}

func expect(tab context.Context, t *testing.T, expression, want string) {
	t.Helper()
	if got, err := chromedp.Run(tab, chromedp.Evaluate[string]("String("+expression+")")); err != nil || got != want {
		t.Errorf("%s is %q (%v), want %q", expression, got, err, want)
	}
}
