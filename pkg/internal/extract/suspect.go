package extract

import "strings"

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

// suspect judges a page by its length first: no wall is long. A phrase alone
// never condemns a page that has a heading of its own.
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

func (t *testimony) isBotCheck() bool {
	titled := t.titled(botHeadlines)
	says := botPhrases.in(t.text + fold(t.scriptNotice))
	// A challenge stands in front of the site, without its menus.
	alone := t.links < maxBare
	bare := alone && t.size < maxBare
	switch {
	case t.loads(challengeMarks) && (titled || says || bare && t.heading == ""):
		return true
	case t.explains():
		return false
	case titled:
		return says || bare
	case says && alone && t.size < maxNotice:
		return t.heading == "" || t.loads(captchaMarks) && !t.hasMessageField
	}
	return false
}

func (t *testimony) isSoft404() bool {
	titled, says := t.titled(missingHeadlines), missingPhrases.in(t.text)
	switch {
	case t.size < maxBare && titled:
		return !explanations.in(t.text)
	case t.explains() || t.size > 2*maxNotice:
		return false
	case t.size > maxNotice:
		return titled && says
	}
	return titled || missingPhrases.in(t.heading) || says && t.heading == "" && t.size < maxBare
}

func (t *testimony) isLoginWall() bool {
	titled, says := t.titled(loginHeadlines), loginPhrases.in(t.text)
	switch {
	case t.technical || t.size > maxNotice:
		return false
	case loginPhrases.in(t.heading), titled && (says || t.hasAccountField):
		return !t.explains()
	case t.hasPasswordField:
		onlyForm := t.heading == "" && t.size < minParagraph && loginHeadlines.in(t.text)
		return titled || says || onlyForm || loginHeadlines.opens(t.heading)
	}
	return says && t.heading == "" && t.size < maxBare
}

func (t *testimony) isScriptShell() bool {
	asks := !t.technical && t.size < maxBare && scriptPhrases.in(t.heading+t.text)
	switch {
	case asks && (t.heading == "" || t.hasEmptyMount || scriptPhrases.in(t.heading) && !t.explains()):
		return true
	case len(t.scripts) == 0 && t.scriptNotice == "":
		return false
	case t.onlyFrame:
		blank := t.size == 0 && t.links == 0
		return t.hasEmptyMount || t.notices == "" && (blank || t.scriptNotice != "")
	}
	return loadingPhrases.has(strings.Join(strings.Fields(t.heading+t.text), " ")) ||
		t.hasEmptyMount && t.scriptNotice != "" && t.size < minParagraph
}

func (t *testimony) isConsentWall() bool {
	asks := func(text string) bool { return consentTopics.in(text) && consentAnswers.in(text) }
	switch {
	case t.titled(consentHeadlines) && t.hasButton:
		return asks(t.text) || t.heading == "" && asks(t.notices)
	case t.onlyFrame:
		return asks(t.notices)
	}
	return t.heading == "" && t.notices == "" && t.hasButton && t.size < maxNotice && asks(t.text)
}
