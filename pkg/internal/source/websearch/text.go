package websearch

import (
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

func textOfHTML(fragment string) string {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(fragment))
	if err != nil {
		return ""
	}
	return page.Text()
}

// withoutCommands drops the marks by which a word of a query would redirect
// the search or change its engines, as "!g" and ":de" do.
func withoutCommands(query, marks string) string {
	words := strings.Fields(query)
	for i, word := range words {
		words[i] = strings.TrimLeft(word, marks)
	}
	return plain.OneLine(strings.Join(words, " "))
}
