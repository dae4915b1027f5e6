package corpus

import (
	"cmp"

	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

const longestFinding = 400

// AutomaticFinding returns the sentence that says most about what a page was
// wanted for.
func AutomaticFinding(page *stream.Page) string {
	wanted := terms.Distinctive(page.Q)
	if len(wanted.Stems) == 0 {
		wanted = terms.Distinctive(page.Why + " " + page.Title)
	}
	return passage.Excerpt(cmp.Or(passage.Best(page.Text, wanted), page.Title, "(no sentence)"), longestFinding)
}

// recoverFinding returns the cell that has the ledger's hash. The query that
// picked it is not recorded, and another sentence would pass for a person's words.
func recoverFinding(c capture.Capture, hash string) string {
	for block := range passage.Blocks(c.Body) {
		for _, sentence := range block.Sentences() {
			if cell := table.Inert(passage.Excerpt(sentence, longestFinding)); digest.Of(cell) == hash {
				return cell
			}
		}
	}
	return table.Inert(AutomaticFinding(&stream.Page{Response: stream.Response{Title: c.Title}, Text: c.Body}))
}
