package selection

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/terms"
)

// preferredStanding lifts a preferred host above any other.
const preferredStanding = 10

// standing rates a page by its address alone: the owner of what the query asks
// about above others, documentation above the rest, and opinion last.
func standing(url string, query terms.Set) float64 {
	host, site := address.Host(url), address.Site(url)
	if host == "" {
		return 0 // the user's own files are equals
	}
	// Only the first segments say what part of a site a page is in.
	segments := strings.SplitN(strings.ToLower(strings.TrimPrefix(address.Path(url), "/")), "/", 4)
	parts := append(strings.Split(host, "."), segments[:min(3, len(segments))]...)

	rating := 0.0
	owner, _, _ := strings.Cut(site, ".")
	names := []string{owner}
	if strings.Contains(site, "/") { // on a code host: the account and the repository
		names = segments[:min(2, len(segments))]
	}
	if slices.ContainsFunc(names, func(name string) bool { return isNamedIn(query, name) }) {
		rating += 2
	}
	switch {
	case slices.ContainsFunc(parts, isOpinion):
		rating -= 2
	case slices.ContainsFunc(parts, isDocumentation):
		rating++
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

func isDocumentation(part string) bool {
	switch part {
	case "doc", "docs", "documentation", "developer", "developers", "api", "reference", "manual", "man",
		"spec", "specs", "rfc", "learn", "readthedocs", "pkg", "gov":
		return true
	}
	return false
}

func isOpinion(part string) bool {
	switch part {
	case "blog", "blogs", "forum", "forums", "community", "discuss", "discussions", "discourse", "issues", "questions",
		"answers", "thread", "threads", "message-id", "medium", "substack", "blogspot", "hashnode", "reddit", "quora",
		"stackoverflow", "stackexchange", "ycombinator", "twitter", "facebook", "linkedin", "pinterest", "youtube", "tiktok":
		return true
	}
	return false
}
