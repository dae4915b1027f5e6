package selection

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// preferredBonus is added to the score of a preferred host, to lift it above any
// other.
const preferredBonus = 10

// A hostCache remembers what recent host names say, since hits share few hosts.
type hostCache map[string]hostInfo

type hostInfo struct {
	owner string // empty where it depends on the page
	kind  pageKind
}

// A pageKind is what a part of a URL says about the page. Of several, the greatest
// counts.
type pageKind int

const (
	ordinary pageKind = iota
	documentation
	opinion
)

func (known hostCache) lookUp(name string) hostInfo {
	const mostRemembered, longestName = 10_000, 253
	h, ok := known[name]
	if ok {
		return h
	}
	name = strings.Clone(name)
	for label := range strings.SplitSeq(name, ".") {
		h.kind = max(h.kind, kindOf(label))
	}
	if site, fixed := urls.SiteOfHost(name); fixed && !strings.Contains(site, "/") {
		h.owner, _, _ = strings.Cut(site, ".")
	}
	if len(known) >= mostRemembered {
		clear(known)
	}
	if len(name) <= longestName {
		known[name] = h
	}
	return h
}

// rank rates a page by its address alone: the owner of what the query asks
// about above others, documentation above the rest, and opinion last.
func (known hostCache) rank(url string, query terms.Set) float64 {
	name, path := urls.HostAndPath(url)
	if name == "" {
		return 0 // the user's own files are equals
	}
	h := known.lookUp(name)
	// Only the first segments say what part of a site a page is in.
	var segments [3]string
	path = strings.ToLower(strings.TrimPrefix(path, "/"))
	for i := range segments {
		segments[i], path, _ = strings.Cut(path, "/")
		h.kind = max(h.kind, kindOf(segments[i]))
	}

	owners := []string{h.owner}
	if h.owner == "" {
		site := urls.Site(url)
		if owners[0], _, _ = strings.Cut(site, "."); strings.Contains(site, "/") {
			owners = segments[:2] // on a code host: the account and the repository
		}
	}
	rating := [...]float64{documentation: 1, opinion: -2}[h.kind]
	if slices.ContainsFunc(owners, func(owner string) bool { return isNamedIn(query, owner) }) {
		rating += 2
	}
	return rating
}

// isNamedIn allows a short ending on either side, as in postgres and postgresql.
func isNamedIn(query terms.Set, name string) bool {
	const shortestPrefix, longestEnding = 4, 3
	name = strings.TrimSuffix(name, "-lang")
	return slices.ContainsFunc(query.Words, func(word string) bool {
		shared := min(len(word), len(name))
		ending := max(len(word), len(name)) - shared
		return (ending == 0 || shared >= shortestPrefix && ending <= longestEnding) && strings.EqualFold(word[:shared], name[:shared])
	})
}

func kindOf(part string) pageKind {
	switch part {
	case "doc", "docs", "documentation", "developer", "developers", "api", "reference", "manual", "man",
		"spec", "specs", "rfc", "learn", "readthedocs", "pkg", "gov":
		return documentation
	case "blog", "blogs", "forum", "forums", "community", "discuss", "discussions", "discourse", "issues", "questions",
		"answers", "thread", "threads", "message-id", "medium", "substack", "blogspot", "hashnode", "reddit", "quora",
		"stackoverflow", "stackexchange", "ycombinator", "twitter", "facebook", "linkedin", "pinterest", "youtube", "tiktok":
		return opinion
	}
	return ordinary
}
