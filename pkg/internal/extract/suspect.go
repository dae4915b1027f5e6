package extract

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Suspicion names what a response is, when it is not the page asked for.
type Suspicion string

// The kinds of false page. Their values are stable failure reasons.
const (
	BotCheck    Suspicion = "bot-check"
	ConsentWall Suspicion = "consent-wall"
	LoginWall   Suspicion = "login-wall"
	Soft404     Suspicion = "soft-404"
	ScriptShell Suspicion = "script-shell"
	Empty       Suspicion = "empty-page"
)

// The less a page says, the fewer signs it takes to doubt it.
const (
	maxSuspect = 2000 // with more prose, it is a page whatever it says
	maxNotice  = 600  // an error message with its advice
	maxBare    = 200  // a sentence or two
)

// A testimony is what a short page says. Its texts are folded.
type testimony struct {
	*facts
	size      int32    // of the content, links aside
	links     int32    // text in links, on the whole page
	headlines []string // the parts of the title, and the first heading
	text      string   // the content, without that heading
	notices   string   // cookie notices and dialogs
	headed    bool     // the content has a heading
	technical bool     // the content shows code or data
	onlyFrame bool     // there is no text but the site's chrome
}

func suspect(f *facts, o outline, content int32) Suspicion {
	if o[content].total.prose > maxSuspect {
		return ""
	}
	switch t := testify(f, o, content); {
	case t.isBotCheck():
		return BotCheck
	case t.isSoft404():
		return Soft404
	case t.isLoginWall():
		return LoginWall
	case t.isScriptShell():
		return ScriptShell
	case t.isConsentWall():
		return ConsentWall
	}
	return ""
}

func testify(f *facts, o outline, content int32) *testimony {
	all := o[content].total
	t := &testimony{facts: f, size: all.text - all.linked, technical: all.structured > 0, onlyFrame: true}
	t.headlines = titleParts(f.title)
	heading := ""
	var framed, noticed int32 // where the chrome and the notice that we are in end
	for i := range o {
		b := &o[i]
		t.links += b.own.linked
		if b.is(roleChrome|roleHeader) && !b.holds(roleTitle|roleMain) || b.is(roleConsent) {
			framed = max(framed, b.end)
		}
		t.onlyFrame = t.onlyFrame && (int32(i) < framed || b.own.text == 0)
		if (b.is(roleConsent) || attr(b.Node, "role") == "dialog") && int32(i) >= noticed {
			t.notices += fold(excerpt(b.Node, maxSuspect))
			noticed = b.end
		}
		if heading == "" && !b.dropped && int32(i) >= framed && (b.is(roleTitle) || headingLevel(b.Node) > 0 && o.contains(content, int32(i))) {
			heading = label(b.Node)
		}
	}
	t.headed = heading != ""
	t.headlines = append(t.headlines, heading)
	for i, h := range t.headlines {
		t.headlines[i] = strings.Trim(fold(h), ` "`)
	}
	t.text = strings.Replace(fold(o.text(content)), fold(heading), " ", 1)
	return t
}

// text returns the start of the text of box i, without the boxes dropped from it.
func (o outline) text(i int32) string {
	dropped := map[*html.Node]bool{}
	for _, b := range o[i:o[i].end] {
		if b.dropped && !b.is(roleControl) && b.DataAtom != atom.Form {
			dropped[b.Node] = true
		}
	}
	return gather(o[i].Node, 4*maxSuspect, func(n *html.Node) bool { return !dropped[n] })
}

// fold reduces s to its words, in lower case, with a space on either side of
// each. An opening quotation mark stays on its word, so that a phrase which is
// only mentioned does not match.
func fold(s string) string {
	folded := []rune{' '}
	for _, r := range s {
		last := folded[len(folded)-1]
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			folded = append(folded, unicode.ToLower(r))
		case strings.ContainsRune(`"“„«‘'「`, r) && last == ' ':
			folded = append(folded, '"')
		case r == '\'' || r == '’':
		case last != ' ':
			folded = append(folded, ' ')
		}
	}
	return strings.TrimRight(string(folded), " ") + " "
}

// titled reports whether a headline is one of list, and nothing more.
func (t *testimony) titled(list phrases) bool {
	return slices.ContainsFunc(t.headlines, func(h string) bool { return list.has(withoutFiller(h)) })
}

// explains reports whether the page is about an error, and not an instance of it.
func (t *testimony) explains() bool {
	return t.technical || explanations.in(t.text)
}

func (t *testimony) isBotCheck() bool {
	titled, says := t.titled(botHeadlines), botPhrases.in(t.text+fold(t.scriptNotice))
	challenge := t.loads(challengeMarks)
	alone := t.links < maxBare // a challenge stands in front of the site, without its menus
	switch {
	case challenge && (titled || says || t.size < maxBare && alone && !t.headed):
		return true
	case t.explains():
		return false
	case titled:
		return says || t.size < maxBare && alone
	}
	return says && alone && t.size < maxNotice && (!t.headed || t.loads("captcha|turnstile") && !t.hasMessageField)
}

func (t *testimony) isSoft404() bool {
	titled, says := t.titled(missingHeadlines), missingPhrases.in(t.text)
	if t.size > maxNotice || t.size > maxBare && t.explains() {
		return titled && says && !t.explains() && t.size < 2*maxNotice
	}
	heading := " " + t.headlines[len(t.headlines)-1] + " "
	return titled && !explanations.in(t.text) || missingPhrases.in(heading) && !t.explains() || says && !t.headed && t.size < maxBare
}

func (t *testimony) isLoginWall() bool {
	heading := " " + t.headlines[len(t.headlines)-1] + " "
	titled, says := t.titled(loginHeadlines), loginPhrases.in(t.text) || loginPhrases.in(heading)
	switch {
	case t.technical || t.size > maxNotice:
		return false
	case t.hasPasswordField:
		return titled || says || loginHeadlines.opens(heading) || t.size < minParagraph && !t.headed && loginHeadlines.in(t.text)
	}
	return titled && (says || t.hasAccountField) || says && t.size < maxBare && (!t.headed || loginPhrases.in(heading))
}

func (t *testimony) isScriptShell() bool {
	words := strings.TrimSpace(t.text)
	switch {
	case t.size < maxBare && !t.technical && scriptPhrases.in(t.text) && (t.size < minParagraph || !t.headed || t.hasEmptyMount):
		return true
	case len(t.scripts) == 0 && t.scriptNotice == "":
		return false
	case t.onlyFrame:
		return t.hasEmptyMount || t.notices == "" && (t.size == 0 && t.links == 0 || t.scriptNotice != "")
	}
	return loadingPhrases.has(words) || loadingPhrases.has(t.headlines[len(t.headlines)-1]) && words == "" ||
		t.hasEmptyMount && t.scriptNotice != "" && t.size < minParagraph
}

func (t *testimony) isConsentWall() bool {
	asks := func(text string) bool { return consentTopics.in(text) && consentAnswers.in(text) }
	return t.titled(consentHeadlines) && asks(t.text+t.notices) || t.onlyFrame && asks(t.notices) ||
		!t.headed && t.size < maxNotice && t.notices == "" && t.hasButton && asks(t.text)
}

// loads reports whether a script, a frame or a form of the page bears one of marks.
func (t *testimony) loads(marks phrases) bool {
	bears := func(s string) bool {
		for mark := range marks.all() {
			if strings.Contains(s, mark) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(t.machinery, bears) || slices.ContainsFunc(t.scripts, func(n *html.Node) bool {
		code := rawText(n)
		return bears(attr(n, "src")) || bears(attr(n, "id")) || bears(code[:min(len(code), 4<<10)])
	})
}
