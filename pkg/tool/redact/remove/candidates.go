package remove

import (
	"regexp"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

var (
	// candidateItem matches a page in the map's list, with the lines under it.
	candidateItem = regexp.MustCompile(`(?m)^([-*+] +)(.*?)( <([^<>\s]+)>.*\n?)((?:[ \t].*\n?)*)`)
	outlineItem   = regexp.MustCompile(`(?m)^([ \t]+[-*+] +)([^\r\n]+)`)
)

// scrubCandidates takes the page's title and headings out of a list of candidates.
// The marks stay, so that a later search does not list them again.
func (p *page) scrubCandidates(text string) string {
	return candidateItem.ReplaceAllStringFunc(text, func(item string) string {
		parts := candidateItem.FindStringSubmatch(item)
		bullet, title, link, address, outline := parts[1], parts[2], parts[3], parts[4], parts[5]
		if !p.isAt(address) {
			return item
		}
		if !p.siblingWords.has(title) {
			title = redactionMark
		}
		return bullet + title + link + outlineItem.ReplaceAllStringFunc(outline, func(line string) string {
			parts := outlineItem.FindStringSubmatch(line)
			if heading := parts[2]; p.siblingWords.has(heading) || !p.unread && !p.words.has(heading) {
				return line // someone's note
			}
			return parts[1] + redactionMark
		})
	})
}

func (p *page) scrubMap(b *corpus.Batch, result *Result) error {
	text, _ := corpus.ReadFile(b.Tree(), project.Map, largestText) // findCopies names what cannot be read
	return result.replace(b, project.Map, text, p.scrubCandidates(text))
}
