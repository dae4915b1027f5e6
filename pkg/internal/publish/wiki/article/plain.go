package article

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The inline marks of reStructuredText and AsciiDoc.
var (
	role       = pattern(":[a-z:]+:`[~!.]?([^`<]*[^`< ])\\s*(?:<[^`]*>)?`")
	restLink   = pattern("`([^`<]*[^`<\\s])\\s+<([^`>\\s]+)>`__?")
	macroLink  = pattern(`\b(?:link:|xref:|(https?://))([^\s\[\]]+)\[([^\[\]]+)\]`)
	manualLink = pattern(`\blink[a-z]+:([\w.-]+)\[(\d)\]`)
	admonition = pattern(`^\s*\.\. (note|warning|important|caution|tip)::\s*(.*)`)
	listItem   = pattern(`^\s*(?:[-*+]|\d+[.)])\s+\S`)
	attribute  = pattern(`^(?:\[[^\s]*\]|\+|\.\. _\S+:)$`)
)

// verse opens lines that AsciiDoc keeps as they are.
const verse = "[verse]"

// fromPlain returns plain text as Markdown. Underlined lines are headings, and
// what is ruled off or laid out by hand is code.
func fromPlain(text string) string {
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
			blocks, paragraph = append(blocks, strings.Repeat("#", levels[line[0]])+" "+inlineMarks(paragraph[0])), nil
		case isRule(line) || strings.HasPrefix(line, "```"):
			end()
			if n := listingLength(line, lines[i+1:]); n > 0 {
				blocks = append(blocks, Fenced("", strings.Join(lines[i+1:i+1+n], "\n")))
				i += n + 1
			}
		case len(paragraph) == 0 && strings.HasPrefix(strings.TrimLeft(line, "="), " ") && line[0] == '=' && !strings.HasSuffix(line, "="):
			title := strings.TrimLeft(line, "=")
			blocks = append(blocks, strings.Repeat("#", min(len(line)-len(title), 6))+inlineMarks(title))
		case strings.HasSuffix(line, "::") && len(paragraph) == 0 && line[0] != '.' && i+1 < len(lines) && lines[i+1] != "":
			blocks = append(blocks, "**"+inlineMarks(strings.TrimSpace(strings.TrimSuffix(line, "::")))+"**") // a term that is defined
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

// listingLength returns how many lines stand before the twin of an opening rule, or 0.
func listingLength(rule string, rest []string) int {
	const longest = 300
	if rule[0] == '`' {
		rule = "```"
	} else if rule[0] != '-' && rule[0] != '.' || len(rest) == 0 || rest[0] == "" {
		return 0
	}
	for n, line := range rest[:min(len(rest), longest)] {
		if strings.TrimSpace(line) == rule {
			return n
		}
	}
	return 0
}

func appendParagraph(blocks, lines []string) []string {
	text := strings.Join(lines, "\n")
	if lines[0] == verse {
		return append(blocks, Fenced("", strings.Join(lines[1:], "\n")))
	} else if found := admonition().FindStringSubmatch(lines[0]); found != nil {
		lines[0] = "**" + strings.ToUpper(found[1][:1]) + found[1][1:] + ":** " + found[2]
	} else if isLaidOut(lines, text) {
		return append(blocks, Fenced("", text))
	}
	for i, line := range lines {
		if lines[i] = strings.TrimSpace(line); strings.HasPrefix(lines[i], "<") {
			lines[i] = `\` + lines[i]
		}
	}
	between := "\n"
	if isLineByLine(lines) {
		between = hardBreak
	}
	if text = strings.Join(lines, between); strings.HasSuffix(text, "::") {
		text = text[:len(text)-1]
	}
	return append(blocks, inlineMarks(text))
}

// isLineByLine knows notes and addresses, whose lines were ended on purpose, from wrapped prose.
func isLineByLine(lines []string) bool {
	const wrapped = 56 // prose is seldom wrapped at a narrower width
	for i, line := range lines[1:] {
		if first, _ := utf8.DecodeRuneInString(line); len(lines[i]) >= wrapped || !unicode.IsUpper(first) && !unicode.IsDigit(first) {
			return false
		}
	}
	return true
}

// isLaidOut knows directives, code and tables from sentences.
func isLaidOut(lines []string, text string) bool {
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

func inlineMarks(text string) string {
	if strings.Contains(text, ":`") {
		text = strings.NewReplacer(":pep:`", "PEP :pep:`", ":rfc:`", "RFC :rfc:`").Replace(text)
		text = role().ReplaceAllString(text, "`$1`")
	}
	if strings.Contains(text, ">`_") {
		text = restLink().ReplaceAllString(text, "[$1]($2)")
	}
	if strings.Contains(text, "[") && strings.Contains(text, ":") {
		text = macroLink().ReplaceAllString(manualLink().ReplaceAllString(text, "[$1($2)]($1)"), "[$3]($1$2)")
	}
	return text
}
