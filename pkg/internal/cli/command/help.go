package command

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

const (
	specKey     = "spec"
	helpAllFlag = "help-all"
	helpWidth   = 80
)

// specOf returns the declaration that a command was built from. It is empty for
// the library's own commands.
func specOf(c *cli.Command) Spec {
	spec, _ := c.Metadata[specKey].(Spec)
	return spec
}

// section is a heading in help or a man page, with its commands or flags.
type section struct {
	heading string
	entries []entry
}

type entry struct{ name, text string }

// printHelp writes a command's help. It replaces the library's templates, which
// sort groups by name and cannot end with an example.
func printHelp(w io.Writer, _ string, data any) {
	c, ok := data.(*cli.Command)
	if !ok {
		return
	}
	var help strings.Builder
	fmt.Fprintf(&help, "%s: %s\n\nUsage:\n  %s\n", c.FullName(), c.Usage, usageLine(c))
	if c.Description != "" {
		fmt.Fprintf(&help, "\n%s\n", c.Description)
	}
	writeSections(&help, commandSections(c), 14)
	flags := flagSections(c)
	if len(specOf(c).TopFlags) > 0 && !c.Root().Bool(helpAllFlag) {
		more := fmt.Sprintf("show all %d flags, by topic", len(flagsOf(c)))
		flags = []section{{"Flags", append(flags[0].entries, entry{dashed(helpAllFlag), more})}}
	}
	writeSections(&help, flags, 26)
	if example := specOf(c).Example; example != "" {
		help.WriteString("\nExample:\n")
		for line := range strings.SplitSeq(example, "\n") {
			fmt.Fprintln(&help, strings.TrimRight("  "+line, " "))
		}
	}
	_, _ = io.WriteString(w, help.String()) // help has nowhere to report a closed pipe
}

func usageLine(c *cli.Command) string {
	return strings.TrimSpace(c.FullName() + " [flags] " + c.ArgsUsage)
}

// commandSections returns the subcommands by group, in declared order.
func commandSections(c *cli.Command) []section {
	var sections []section
	for _, sub := range c.VisibleCommands() {
		if heading := cmp.Or(sub.Category, "Commands"); len(sections) == 0 || sections[len(sections)-1].heading != heading {
			sections = append(sections, section{heading: heading})
		}
		last := &sections[len(sections)-1]
		last.entries = append(last.entries, entry{sub.Name, sub.Usage})
	}
	return sections
}

// flagSections returns all of a command's flags. With [Spec.TopFlags] the first
// section holds those, and the rest follow by topic. Otherwise there is one section.
func flagSections(c *cli.Command) []section {
	flags, top := flagsOf(c), specOf(c).TopFlags
	if len(top) == 0 {
		return []section{{"Flags", entriesOf(flags)}}
	}
	const topHeading, ownHeading = "Flags", "More flags"
	headings := []string{topHeading, ownHeading}
	for _, s := range settings.Sections() {
		headings = append(headings, string(s))
	}
	headings = append(headings, generalHeading)

	rank := func(f cli.Flag) int { return slices.Index(top, f.Names()[0]) }
	slices.SortStableFunc(flags, func(a, b cli.Flag) int { return rank(a) - rank(b) })
	byHeading := map[string][]cli.Flag{}
	for _, flag := range flags {
		heading := ownHeading
		if rank(flag) >= 0 {
			heading = topHeading
		} else if f, ok := flag.(cli.CategorizableFlag); ok && slices.Contains(headings, f.GetCategory()) {
			heading = f.GetCategory()
		}
		byHeading[heading] = append(byHeading[heading], flag)
	}
	var sections []section
	for _, heading := range headings {
		if len(byHeading[heading]) > 0 {
			sections = append(sections, section{heading, entriesOf(byHeading[heading])})
		}
	}
	return sections
}

// flagsOf returns the flags that help lists, with the inherited -C and --help
// last. It has --help-all only where that shows more than --help.
func flagsOf(c *cli.Command) []cli.Flag {
	flags := slices.Concat(c.VisibleFlags(), c.VisiblePersistentFlags())
	last := func(f cli.Flag) int { return slices.Index([]string{"C", "help", helpAllFlag, "version"}, f.Names()[0]) }
	slices.SortStableFunc(flags, func(a, b cli.Flag) int { return last(a) - last(b) })
	return slices.DeleteFunc(slices.Compact(flags), func(f cli.Flag) bool {
		return f.Names()[0] == helpAllFlag && len(specOf(c).TopFlags) == 0
	})
}

// entriesOf describes flags. A word in backquotes in a flag's usage names its value.
func entriesOf(flags []cli.Flag) []entry {
	var entries []entry
	for _, flag := range flags {
		described, ok := flag.(cli.DocGenerationFlag)
		if !ok {
			continue
		}
		var names []string
		for _, name := range flag.Names() {
			names = append(names, dashed(name))
		}
		name, usage := strings.Join(names, ", "), described.GetUsage()
		if parts := strings.SplitN(usage, "`", 3); len(parts) == 3 {
			name += " " + parts[1]
			usage = strings.TrimPrefix(strings.Join(parts, ""), parts[1]+": ")
		}
		if multiple, ok := flag.(cli.DocGenerationMultiValueFlag); ok && multiple.IsMultiValueFlag() {
			usage += "; repeatable"
		}
		if shown := described.GetDefaultText(); shown != "" {
			usage += " (default " + shown + ")"
		}
		entries = append(entries, entry{name, usage})
	}
	return entries
}

// writeSections writes each entry's name, and its text from column on.
func writeSections(help *strings.Builder, sections []section, column int) {
	for _, s := range sections {
		fmt.Fprintf(help, "\n%s:\n", s.heading)
		for _, e := range s.entries {
			name := "  " + e.name
			if len(name)+2 > column {
				fmt.Fprintln(help, name)
				name = ""
			}
			for _, line := range terminal.Wrap(e.text, helpWidth-column) {
				fmt.Fprintf(help, "%-*s%s\n", column, name, line)
				name = ""
			}
		}
	}
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
