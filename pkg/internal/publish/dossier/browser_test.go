//go:build integration

package dossier

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	focusedRow    = `document.activeElement.closest(".unknown, .source").id`
	focusInSight  = `(r => r.top >= 0 && r.top < innerHeight)(document.activeElement.getBoundingClientRect())`
	resultsListed = `[...document.querySelectorAll("#results a")].map(a => a.hash).join()`
)

func TestIntegrationFromUnknownToQuote(t *testing.T) {
	tab := open(t)
	tab.expect(`document.querySelectorAll(".text").length`, "0")
	tab.click("#U-1 .quote")
	tab.expect(`[...document.querySelectorAll(":target mark")].map(m => m.innerText).join("|")`, "The crossing takes 42|calm weather")
	tab.expect(focusInSight, "true")
	tab.expect(`/SHA-256\s+[0-9a-f]{64}\s+Ledger\s+entry 1,/.test(document.querySelector("#E-01 dl").innerText)`, "true")

	tab.click(":target button")
	tab.expect(`document.activeElement.matches(".text mark") && document.activeElement.innerText`, "The crossing takes 42")
	tab.expect(focusInSight, "true")

	tab.do(chromedp.EmulateViewport(360, 800))
	tab.expect(`document.documentElement.scrollWidth <= 360`, "true")
}

func TestIntegrationWithoutScript(t *testing.T) {
	tab := open(t)
	_, err := chromedp.Call(tab.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	tab.do(chromedp.Reload())
	tab.expect(`document.querySelector("#query").checkVisibility()`, "false")
	tab.click("#U-1 .quote")
	tab.expect(`document.querySelector(":target mark").checkVisibility()`, "true")
}

func TestIntegrationSearchByKeyboard(t *testing.T) {
	tab := open(t)
	tab.search("tides")
	tab.expect(resultsListed, "#E-05,#E-06")
	tab.press(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	tab.expect(focusedRow, "E-06")

	// These words are in a capture alone.
	tab.search("free bicycles")
	tab.expect(resultsListed, "#E-01")
	tab.press(kb.Enter)
	tab.expect(`document.activeElement.innerText`, "Bicycles")
	tab.expect(focusInSight, "true")

	tab.press("kk")
	tab.expect(focusedRow, "U-1")
	tab.press("j" + kb.Tab)
	tab.expect(focusedRow, "U-2")

	for _, absent := range []string{`"free bicycles"`, "forged", "cycles", "(.*"} {
		tab.search(absent)
		tab.expect(`document.querySelector("[role=status]").innerText`, "0 matches")
		tab.press(kb.Escape + kb.Escape)
	}
}

// A browser reports a change of hash some time later, and a fast typist's next key comes first.
func TestIntegrationLinkIsFollowedAtOnce(t *testing.T) {
	tab := open(t)
	tab.expect(`(() => {
		window.reported = new Promise(done => addEventListener("hashchange", done));
		document.querySelector("#U-1 .quote").click();
		const row = `+focusedRow+`;
		document.querySelector("#query").focus();
		return row;
	})()`, "E-01")
	tab.expect(`reported.then(() => document.activeElement.id)`, "query")

	tab.press("tides" + kb.Enter)
	tab.expect(focusedRow, "E-05")
	tab.expect(`new Promise(done => {
		addEventListener("hashchange", () => location.hash !== "#E-05" && done(`+focusedRow+`));
		history.back();
	})`, "E-01")
}

func TestIntegrationMarkupStaysText(t *testing.T) {
	tab := open(t)
	tab.click("#E-02 button")
	tab.search("onerror")
	for _, selector := range []string{".intent", "#U-2 h3", "#E-02 summary b", "#E-02-q1 mark", "#E-02 .text mark", "#E-02 .text .code", "#results b"} {
		tab.expect(`document.querySelector("`+selector+`").textContent`, markup)
	}
	tab.expect(`document.title`, "Dossier: Untitled research")
	tab.expect(`document.querySelectorAll("img, [onerror], script:not([type='application/json'])").length`, "1")
}

// tab is the fixture's dossier, open in Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

// open fails the test if the page asks its server for anything.
func open(t *testing.T) tab {
	page := fixture(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" && r.URL.Path != "/favicon.ico" {
			t.Errorf("the page asked for %s", r.URL)
		}
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(server.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	browser, quit := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	opened := tab{t, ctx}
	opened.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(server.URL))
	return opened
}

func (t tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	must(t.T, chromedp.Do(t.ctx, actions...))
}

func (t tab) click(selector string) { t.do(chromedp.Click(chromedp.CSS(selector))) }

func (t tab) press(keys string) { t.do(chromedp.KeyEvent(keys)) }

func (t tab) expect(expression, want string) {
	t.Helper()
	if got, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise)); err != nil || got != want {
		t.Errorf("%s is %q (%v), want %q", expression, got, err, want)
	}
}

// search sends the shortcut as one event, as a keyboard does. KeyEvent would type
// its character although the page has taken the key.
func (t tab) search(words string) {
	_, err := chromedp.Call(t.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"})
	must(t.T, err)
	t.press(words)
}
