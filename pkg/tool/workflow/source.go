package workflow

import (
	"bytes"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/version"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// The places in a workflow's install step. It fails while either is left.
const (
	urlPlace    = "FILL-IN-GIT-URL"
	commitPlace = "FILL-IN-COMMIT"
)

// fillSource writes into a workflow where it gets citekit from, and warns of what is unknown.
func fillSource(call *command.Call, text []byte) ([]byte, error) {
	from := overHTTPS(version.Origin())
	if call.Flags.IsSet("from") {
		typed := call.Flags.String("from")
		if !isGitURL(typed) {
			return nil, call.Usagef("--from needs a git URL on one line, such as https://example.com/citekit.git")
		}
		if from = withoutCredentials(typed); from != typed {
			call.Warnf("the credentials in --from were left out; give the job its own access to %s", from)
		}
	}
	if commit := version.Commit(); commit != "" {
		text = bytes.Replace(text, []byte(commitPlace), []byte(plain.ShellWord(commit)), 1)
	} else {
		call.Warnf("this build does not know its commit, so the workflow fails until you replace %s", commitPlace)
	}
	if from == "" {
		call.Warnf("this build does not know its git URL, so the workflow fails until you replace %s; or pass --from GIT-URL", urlPlace)
		return text, nil
	}
	return bytes.Replace(text, []byte(urlPlace), []byte(plain.ShellWord(from)), 1), nil
}

// isGitURL refuses what quoting cannot make safe: a line break ends the YAML, GitHub
// expands "${{" before the shell reads it, and git runs a helper for "name::".
func isGitURL(text string) bool {
	helper, _, hasHelper := strings.Cut(text, "::")
	return text != "" && text[0] != '-' && utf8.ValidString(text) && !strings.Contains(text, "${{") &&
		(!hasHelper || strings.ContainsAny(helper, "/[")) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

// withoutCredentials keeps the user name of an ssh URL, which git needs and is no secret.
func withoutCredentials(from string) string {
	if ssh, err := url.Parse(from); err == nil && ssh.Scheme == "ssh" && ssh.User != nil {
		ssh.User = url.User(ssh.User.Username())
		return ssh.String()
	}
	if strings.HasPrefix(strings.ToLower(from), "http") && strings.Contains(from, "://") {
		from, _, _ = strings.Cut(from, "?")
	}
	if scheme, rest, found := strings.Cut(from, "://"); found && !urls.IsFile(from) {
		authority, _, _ := strings.Cut(rest, "/")
		return scheme + "://" + rest[strings.LastIndexByte(authority, '@')+1:]
	}
	return from
}

// overHTTPS turns a public forge's ssh address into one that a runner with no key can clone.
func overHTTPS(origin string) string {
	for _, host := range []string{"github.com", "gitlab.com", "codeberg.org", "bitbucket.org"} {
		for _, prefix := range []string{"git@" + host + ":", "ssh://git@" + host + "/"} {
			if repository, found := strings.CutPrefix(origin, prefix); found {
				return "https://" + host + "/" + repository
			}
		}
	}
	return origin
}
