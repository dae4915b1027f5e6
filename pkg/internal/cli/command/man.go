package command

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v3"
)

// manPage returns the full help of a binary and its subcommands, in roff. It is
// written here because cli-docs needs text/template, which stops the linker from
// dropping unused methods and adds megabytes to every binary.
func manPage(root *cli.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH %s 1\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n", root.Name, roffEscape(root.Name), roffEscape(root.Usage))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n%s\n.SH DESCRIPTION\n", roffEscape(usageLine(root)))
	writeManCommand(&page, root, root.Name)
	return page.String()
}

// writeManCommand writes a command's help, and then a section for each subcommand.
// The library links a subcommand to its parent only on a run, so name is passed down.
func writeManCommand(page *strings.Builder, c *cli.Command, name string) {
	for paragraph := range strings.SplitSeq(c.Description, "\n\n") {
		if strings.Contains(paragraph, "  ") { // aligned columns must not be refilled
			fmt.Fprintf(page, ".PP\n.nf\n%s\n.fi\n", roffEscape(paragraph))
		} else if paragraph != "" {
			fmt.Fprintf(page, ".PP\n%s\n", roffEscape(paragraph))
		}
	}
	for _, s := range append(commandSections(c), flagSections(c)...) {
		if len(s.entries) > 0 {
			fmt.Fprintf(page, ".SS %s\n", roffEscape(s.heading))
		}
		for _, e := range s.entries {
			fmt.Fprintf(page, ".TP\n\\fB%s\\fR\n%s\n", roffEscape(e.name), roffEscape(e.text))
		}
	}
	if example := specOf(c).Example; example != "" {
		fmt.Fprintf(page, ".SS Example\n.nf\n%s\n.fi\n", roffEscape(example))
	}
	for _, sub := range c.VisibleCommands() {
		if specOf(sub).Verbatim {
			continue // a binary of its own, with its own page
		}
		subName := name + " " + sub.Name
		fmt.Fprintf(page, ".SH %s\n%s\n.PP\n%s\n", roffEscape(subName), roffEscape(subName+" [flags] "+sub.ArgsUsage), roffEscape(sub.Usage))
		writeManCommand(page, sub, subName)
	}
}

// roffEscape keeps text literal: no line of it becomes a request, and dashes and
// quotes stay the characters that a shell needs.
func roffEscape(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "\n.", "\n\\&.").Replace(text)
	if strings.HasPrefix(text, ".") {
		return `\&` + text
	}
	return text
}
