package citations

import (
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// A blockQuote is shared by the blocks that stand in it.
type blockQuote struct {
	// callout says that it sets off the writer's own words, and quotes nobody.
	callout bool
}

var (
	calloutLabel = lazyregexp.New(`(?i)^(?:\[![a-z]+\]|(?:note|n\.?b\.?|tip|hint|warning|caution|important|caveat|disclaimer|summary|in short|` +
		`tl;?dr|bottom line|update|example|(?:key )?(?:takeaway|point|finding|insight)s?|hinweis|remarque|nota|注意?) ?[:：])`)
	attribution = lazyregexp.New(`^(?:[—–―]|--? |(?i:source): )`)
)

// markQuote notes that blocks are one block quotation. It is a callout if it opens
// with a heading, a symbol, or a label such as "Note:" or any in bold.
func markQuote(blocks []*block) {
	if len(blocks) == 0 {
		return
	}
	first := blocks[0]
	opening, boldEnd := first.trimmed(), len(first.bytes)-len(strings.TrimLeft(string(first.bytes), " "))
	boldStart := boldEnd
	for boldEnd < len(first.bytes) && first.styles[boldEnd] == bold {
		boldEnd++
	}
	labelled := boldEnd > boldStart && strings.ContainsAny(string(first.bytes[boldStart:min(boldEnd+1, len(first.bytes))]), ":：")
	quote := &blockQuote{callout: first.level > 0 || labelled || calloutLabel().Match(opening) ||
		len(opening) > 0 && unicode.Is(unicode.So, firstRune(string(opening)))}
	for _, b := range blocks {
		b.quote = quote
	}
}

// isAttribution reports whether a sentence names who spoke the block quotation before it.
func isAttribution(all []sentence, i int) bool {
	return i > 0 && all[i-1].block.quote != nil && attribution().MatchString(all[i].text)
}

// markQuoted finds the sentences that are someone else's words.
func markQuoted(all []sentence) {
	var attributed *block
	for i := range all {
		s := &all[i]
		if isAttribution(all, i) {
			attributed = s.block
		}
		s.quoted = s.block.quote != nil && !s.block.quote.callout && !s.block.row && !s.heading && s.block != attributed
	}
}
