package command

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
)

const (
	exampleKey = "example"
	helpWidth  = 80
)

func exampleOf(c *cli.Command) string {
	example, _ := c.Metadata[exampleKey].(string)
	return example
}

// printHelp stands in for the library's templates, which sort groups by name
// and cannot end with an example.
func printHelp(w io.Writer, _ string, data any) {
	c, ok := data.(*cli.Command)
	if !ok {
		return
	}
	var help strings.Builder
	fmt.Fprintf(&help, "%s: %s\n\nUsage:\n  %s\n", c.FullName(), c.Usage, strings.TrimSpace(c.FullName()+" [flags] "+c.ArgsUsage))
	if c.Description != "" {
		fmt.Fprintf(&help, "\n%s\n", c.Description)
	}
	writeCommands(&help, c)
	help.WriteString("\nFlags:\n")
	for _, flag := range flagsOf(c) {
		writeFlag(&help, flag)
	}
	if example := exampleOf(c); example != "" {
		fmt.Fprintf(&help, "\nExample:\n%s\n", indent(example, "  "))
	}
	_, _ = io.WriteString(w, help.String()) // help has nowhere to report a closed pipe
}

func writeCommands(help *strings.Builder, c *cli.Command) {
	heading := ""
	for _, sub := range c.VisibleCommands() {
		if group := cmp.Or(sub.Category, "Commands"); group != heading {
			heading = group
			fmt.Fprintf(help, "\n%s:\n", heading)
		}
		writeEntry(help, sub.Name, sub.Usage, 14)
	}
}

// flagsOf returns a command's flags, with the inherited -C and --help last.
func flagsOf(c *cli.Command) []cli.Flag {
	flags := slices.Concat(c.VisibleFlags(), c.VisiblePersistentFlags())
	last := func(f cli.Flag) int { return slices.Index([]string{"C", "help", "version"}, f.Names()[0]) }
	slices.SortStableFunc(flags, func(a, b cli.Flag) int { return last(a) - last(b) })
	return slices.Compact(flags)
}

func writeFlag(help *strings.Builder, flag cli.Flag) {
	described, ok := flag.(cli.DocGenerationFlag)
	if !ok {
		return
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
	writeEntry(help, name, usage, 26)
}

func writeEntry(help *strings.Builder, name, text string, column int) {
	name = "  " + name
	if len(name)+2 > column {
		fmt.Fprintln(help, name)
		name = ""
	}
	for _, line := range terminal.Wrap(text, helpWidth-column) {
		fmt.Fprintf(help, "%-*s%s\n", column, name, line)
		name = ""
	}
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

func indent(text, margin string) string { return margin + strings.ReplaceAll(text, "\n", "\n"+margin) }
