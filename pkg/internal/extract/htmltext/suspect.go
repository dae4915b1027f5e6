package htmltext

import "slices"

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
	maxLabel   = 40   // less than a sentence
)

// suspect judges a page by its length first: no wall is long. Under a heading
// of the page's own, a phrase counts only with a second sign or as the first words.
func suspect(f *facts, o outline, content int32) Suspicion {
	if isPadded404(f, o) {
		return Soft404
	}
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

// isPadded404 knows the one false page that is long: a notice, then teasers.
func isPadded404(f *facts, o outline) bool {
	isMissing := func(s string) bool { return missingHeadlines.has(withoutFiller(fold(s))) }
	if !slices.ContainsFunc(titleParts(f.title), isMissing) {
		return false
	}
	for i := range o {
		if o[i].is(roleTitle) && isMissing(label(o[i].Node)) {
			notice := fold(excerpt(o[i].Parent, maxBare))
			return missingPhrases.in(notice) && !explanations.in(notice)
		}
	}
	return false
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
	case alone && t.size < 2*maxNotice && t.opensWith(refusals):
		return true
	case t.explains():
		return false
	case titled && t.titled(commonHeadlines):
		return says || bare && (t.size < maxLabel+int32(len(t.heading)) || t.heading == "" || t.loads(captchaMarks))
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
	return titled || missingPhrases.in(t.heading) || t.size < maxBare && (says && (t.heading == "" || absences.in(t.text)) || missingOpenings.opens(t.text))
}

func (t *testimony) isLoginWall() bool {
	titled, says := t.titled(loginHeadlines), loginPhrases.in(t.text)
	switch {
	case t.technical || t.size > maxNotice:
		return false
	case loginPhrases.in(t.heading), titled && (says || t.hasAccountField),
		t.size < maxBare && t.opensWith(gates),
		loginHeadlines.opens(t.heading) && t.hasButton && signOnButtons.in(t.text):
		return !t.explains()
	case t.hasPasswordField:
		onlyForm := t.heading == "" && t.size < minParagraph && loginHeadlines.in(t.text)
		return titled || says || onlyForm || loginHeadlines.opens(t.heading) ||
			t.size < maxBare && slices.ContainsFunc(t.titles, func(s string) bool { return loginHeadlines.opens(s) || signUpHeadlines.opens(s) })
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
	case t.unfilled, t.hasEmptyMount && t.size == 0 && t.heading == "" && t.links < maxLabel:
		return true
	case t.onlyFrame:
		blank := t.size == 0 && t.links == 0
		return t.hasEmptyMount || t.notices == "" && (blank || t.scriptNotice != "")
	}
	return loadingPhrases.has(collapse(t.heading+t.text)) || loadingPhrases.has(collapse(t.text)) ||
		t.size < maxBare && loaderPhrases.in(t.text) ||
		t.hasEmptyMount && t.scriptNotice != "" && t.size < minParagraph
}

func (t *testimony) isConsentWall() bool {
	asks := func(text string) bool { return consentTopics.in(text) && consentAnswers.in(text) }
	switch {
	case t.titled(consentHeadlines) && t.hasButton:
		return asks(t.text) || t.heading == "" && asks(t.notices)
	case t.onlyFrame:
		return asks(t.notices)
	case t.size < maxNotice && !t.explains() && t.titled(cookielessHeadlines):
		return true
	case t.size < 2*maxNotice && t.links < maxBare && t.notices == "" && t.hasButton && paidAlternatives.in(t.text):
		return asks(t.text)
	}
	return t.heading == "" && t.notices == "" && t.hasButton && t.size < maxNotice && asks(t.text)
}
