package article

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// The inline marks of reStructuredText and AsciiDoc.
var (
	restRole   = lazyregexp.New(":[a-z:]+:`[~!.]?([^`<]*[^`< ])\\s*(?:<[^`]*>)?`")
	restLink   = lazyregexp.New("`([^`<]*[^`<\\s])\\s+<([^`>\\s]+)>`__?")
	macroLink  = lazyregexp.New(`\b(?:link:|xref:|(https?://))([^\s\[\]]+)\[([^\[\]]+)\]`)
	manualLink = lazyregexp.New(`\blink[a-z]+:([\w.-]+)\[(\d)\]`)
	admonition = lazyregexp.New(`^\s*\.\. (note|warning|important|caution|tip)::\s*(.*)`)
	listItem   = lazyregexp.New(`^\s*(?:[-*+]|\d+[.)])\s+\S`)
	attribute  = lazyregexp.New(`^(?:\[[^\s]*\]|\+|\.\. _\S+:)$`)
)

// verse opens lines that AsciiDoc keeps as they are.
const verse = "[verse]"

// plainToMarkdown returns plain text as Markdown. Underlined lines are headings, and
// what is ruled off or laid out by hand is code.
func plainToMarkdown(text string) string {
	var blocks, paragraph []string
	levels := map[byte]int{}
	end := func() {
		if len(paragraph) > 0 {
			blocks = appendParagraph(blocks, paragraph)
		}
		paragraph = nil
	}
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		switch line := strings.TrimRight(lines[i], " \t"); {
		case line == "" || line != verse && strings.ContainsAny(line[:1], "[+.") && attribute().MatchString(line):
			end()
		case isRule(line) && len(paragraph) == 1 && underlines(line, paragraph[0]):
			if levels[line[0]] == 0 {
				levels[line[0]] = min(len(levels)+1, 6)
			}
			blocks, paragraph = append(blocks, strings.Repeat("#", levels[line[0]])+" "+convertInlineMarkup(paragraph[0])), nil
		case isRule(line) || line[0] == '`' && textfile.OpeningFence(line) != "": // tildes are a rule here
			end()
			if n := codeBlockLength(line, lines[i+1:]); n > 0 {
				blocks = append(blocks, CodeBlock("", strings.Join(lines[i+1:i+1+n], "\n")))
				i += n + 1
			}
		case len(paragraph) == 0 && strings.HasPrefix(strings.TrimLeft(line, "="), " ") && line[0] == '=' && !strings.HasSuffix(line, "="):
			title := strings.TrimLeft(line, "=")
			blocks = append(blocks, strings.Repeat("#", min(len(line)-len(title), 6))+convertInlineMarkup(title))
		case strings.HasSuffix(line, "::") && len(paragraph) == 0 && line[0] != '.' && i+1 < len(lines) && lines[i+1] != "":
			blocks = append(blocks, "**"+convertInlineMarkup(strings.TrimSpace(strings.TrimSuffix(line, "::")))+"**") // a term that is defined
		default:
			paragraph = append(paragraph, line)
		}
	}
	end()
	return strings.Join(blocks, "\n\n")
}

func isRule(line string) bool {
	return len(line) >= 3 && strings.ContainsAny(line[:1], "=-~^*#+._\"") && strings.Trim(line, line[:1]) == ""
}

func underlines(rule, title string) bool {
	excess := len(rule) - utf8.RuneCountInString(title)
	return excess >= -2 && (excess <= 3 || rule[0] == '=') && !strings.HasSuffix(title, ":")
}

// codeBlockLength returns how many lines stand before the one that closes a rule or a
// fence, or 0.
func codeBlockLength(rule string, rest []string) int {
	const longest = 300
	closes := func(line string) bool { return strings.TrimSpace(line) == rule }
	if rule[0] == '`' {
		closes = textfile.OpeningFence(rule).IsClosedBy
	} else if rule[0] != '-' && rule[0] != '.' || len(rest) == 0 || rest[0] == "" {
		return 0
	}
	return max(0, slices.IndexFunc(rest[:min(len(rest), longest)], closes))
}

func appendParagraph(blocks, lines []string) []string {
	text := strings.Join(lines, "\n")
	if lines[0] == verse {
		return append(blocks, CodeBlock("", strings.Join(lines[1:], "\n")))
	} else if found := admonition().FindStringSubmatch(lines[0]); found != nil {
		lines[0] = "**" + strings.ToUpper(found[1][:1]) + found[1][1:] + ":** " + found[2]
	} else if isPreformatted(lines, text) {
		return append(blocks, CodeBlock("", text))
	}
	for i, line := range lines {
		if lines[i] = strings.TrimSpace(line); strings.HasPrefix(lines[i], "<") {
			lines[i] = `\` + lines[i]
		}
	}
	between := "\n"
	if hasHardBreaks(lines) {
		between = hardBreak
	}
	if text = strings.Join(lines, between); strings.HasSuffix(text, "::") {
		text = text[:len(text)-1]
	}
	return append(blocks, convertInlineMarkup(text))
}

// hasHardBreaks reports whether lines were ended on purpose, as in notes and addresses,
// and not by wrapping.
func hasHardBreaks(lines []string) bool {
	const wrapped = 56 // prose is seldom wrapped at a narrower width
	for i, line := range lines[1:] {
		if first, _ := utf8.DecodeRuneInString(line); len(lines[i]) >= wrapped || !unicode.IsUpper(first) && !unicode.IsDigit(first) {
			return false
		}
	}
	return true
}

// isPreformatted reports whether a paragraph is a directive, code or a table, and not
// sentences.
func isPreformatted(lines []string, text string) bool {
	first := strings.TrimSpace(lines[0])
	for _, opening := range []string{".. ", ">>>", "$ ", "+--", "{", "include::", "ifdef::", "ifndef::", "endif::"} {
		if strings.HasPrefix(first, opening) {
			return true
		}
	}
	if listItem().MatchString(first) {
		return false
	}
	isIndented := first != lines[0] || len(lines) > 1 && strings.TrimSpace(lines[1]) != lines[1]
	readsAsProse := strings.Contains(text, ". ") || strings.ContainsAny(text[len(text)-1:], ".:?") && strings.Count(first, " ") >= 2
	return isIndented && !readsAsProse || strings.Contains(first, "    ") && len(lines) > 1
}

func convertInlineMarkup(text string) string {
	if strings.Contains(text, ":`") {
		text = strings.NewReplacer(":pep:`", "PEP :pep:`", ":rfc:`", "RFC :rfc:`").Replace(text)
		text = restRole().ReplaceAllString(text, "`$1`")
	}
	if strings.Contains(text, ">`_") {
		text = restLink().ReplaceAllString(text, "[$1]($2)")
	}
	if strings.Contains(text, "[") && strings.Contains(text, ":") {
		text = macroLink().ReplaceAllString(manualLink().ReplaceAllString(text, "[$1($2)]($1)"), "[$3]($1$2)")
	}
	return text
}
