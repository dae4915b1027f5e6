package claims

import (
	"net/url"
	"strings"
)

// fragmentQuotes returns a quote for each text directive of a URL, which is
// "#:~:text=[prefix-,]start[,end][,-suffix]". The prefix and the suffix only
// say where to look.
func fragmentQuotes(link string) []string {
	_, fragment, _ := strings.Cut(link, "#")
	_, directives, _ := strings.Cut(fragment, ":~:")
	var quotes []string
	for directive := range strings.SplitSeq(directives, "&") {
		value, isText := strings.CutPrefix(directive, "text=")
		terms := strings.Split(value, ",")
		var ends []string
		for i, term := range terms {
			isContext := len(terms) > 1 && (i == 0 && strings.HasSuffix(term, "-") || i == len(terms)-1 && strings.HasPrefix(term, "-"))
			if decoded, err := url.PathUnescape(term); err == nil {
				term = decoded
			}
			if !isContext && strings.TrimSpace(term) != "" {
				ends = append(ends, strings.TrimSpace(term))
			}
		}
		if isText && len(ends) > 0 {
			quotes = append(quotes, strings.Join(ends, " … "))
		}
	}
	return quotes
}
