package extract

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
