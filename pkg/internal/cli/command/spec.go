// Package command is what every citekit command shares: its flags, help,
// output, signals and exit codes.
package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/sys/version"
)

// Spec declares a command.
type Spec struct {
	// Name is "cite-fetch" for a binary, and "collect" for a subcommand.
	Name        string
	Summary     string
	Args        string // the arguments in help; empty when it takes none
	Description string
	Example     string
	// Group is the heading that lists a subcommand in its parent's help.
	Group string

	// Settings picks the settings that become flags.
	Settings settings.Stages
	Flags    []cli.Flag
	// TopFlags names the handful of flags that --help shows, in that order.
	// --help-all shows the rest by topic. Without it, --help shows every flag.
	TopFlags []string
	// Formats are the values of --format, the default first. Nil means
	// [Records]; [NoFormats] means the command has no --format or --jq.
	Formats []Format
	// Strict describes --strict. A command without it has no such flag.
	Strict string
	// Verbatim hands Run its arguments unparsed, for another program.
	Verbatim bool
	// OwnSettings leaves the settings at their defaults, for a command that
	// must run even when they are broken.
	OwnSettings bool

	// Run does the work. Its context ends at the first interrupt.
	Run      func(context.Context, *Call) error
	Commands []Spec
}

// generalHeading lists in help the flags that most commands have.
const generalHeading = "General"

// Main runs the command and exits.
func Main(spec Spec) {
	call := newCall(spec)
	ctx := watchInterrupts()
	cli.HelpPrinter = printHelp
	cli.HelpFlag = &cli.BoolFlag{Name: "help", Aliases: []string{"h"}, Usage: "print this help", Category: generalHeading, HideDefault: true, Local: true}

	root := spec.build(call)
	args := enableCompletion(root, os.Args)
	root.ExitErrHandler = func(context.Context, *cli.Command, error) {}
	root.Flags = append(root.Flags,
		&cli.StringFlag{Name: "C", Usage: "run as if started in `DIR`", Category: generalHeading, TakesFile: true},
		&cli.BoolFlag{Name: helpAllFlag, Usage: "print the help with every flag", Category: generalHeading, HideDefault: true},
		// The library's own flag is not inherited by subcommands.
		&cli.BoolFlag{Name: "version", Usage: "print the version", Category: generalHeading, HideDefault: true},
		&cli.BoolFlag{Name: "man", Hidden: true, Local: true},
	)
	call.exit(call.finish(ctx, root.Run(ctx, args)))
}

// enableCompletion serves "--completion SHELL". The library makes that a
// subcommand, which in a stage would take the place of a query or a file's name.
func enableCompletion(root *cli.Command, args []string) []string {
	if len(args) == 3 && args[1] == "--completion" {
		root.EnableShellCompletion = true
		return []string{args[0], "completion", args[2]}
	}
	root.EnableShellCompletion = len(root.Commands) > 0 || slices.Contains(args, "--generate-shell-completion")
	return args
}

func (s Spec) build(call *Call) *cli.Command {
	c := &cli.Command{
		Name:                      s.Name,
		Usage:                     s.Summary,
		ArgsUsage:                 s.Args,
		Description:               s.Description,
		Category:                  s.Group,
		Metadata:                  map[string]any{specKey: s},
		Flags:                     s.flags(),
		SkipFlagParsing:           s.Verbatim,
		HideHelp:                  s.Verbatim,
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true,
		OnUsageError: func(_ context.Context, c *cli.Command, err error, _ bool) error {
			call.setName(c)
			call.Out.Format = defaultFormat(s.formats()) // so that a pipe gets the failure from a subcommand too
			return usageError(c, err)
		},
		Action: func(ctx context.Context, c *cli.Command) error { return s.run(ctx, c, call) },
	}
	for _, sub := range s.Commands {
		c.Commands = append(c.Commands, sub.build(call))
		c.StopOnNthArg = new(1) // what follows an unknown name is not ours to judge
	}
	return c
}

func (s Spec) formats() []Format {
	if s.Formats == nil {
		return Records
	}
	return s.Formats
}

func (s Spec) flags() []cli.Flag {
	flags := slices.Clone(s.Flags)
	for _, setting := range settings.Defaults().All() {
		// A command's own flag of the same name sets the setting too, and may do more.
		isOwn := slices.ContainsFunc(s.Flags, func(flag cli.Flag) bool { return flag.Names()[0] == setting.Name })
		if setting.Stages&s.Settings != 0 && !setting.Secret && !isOwn {
			flags = append(flags, settingFlag(setting))
		}
	}
	if s.Strict != "" {
		flags = append(flags, &cli.BoolFlag{Name: "strict", Usage: s.Strict, HideDefault: true})
	}
	if formats := s.formats(); len(formats) > 0 {
		flags = append(flags,
			&cli.StringFlag{Name: "format", Usage: formatUsage(formats), Category: generalHeading, Local: true},
			&cli.StringFlag{Name: "jq", Usage: "filter each record through a jq `EXPR`; strings are printed raw", Category: generalHeading, Local: true},
		)
	}
	return flags
}

func settingFlag(s *settings.Setting) cli.Flag {
	if s.IsSwitch() {
		return &cli.BoolFlag{Name: s.Name, Usage: s.Doc, Category: string(s.Section), HideDefault: true}
	}
	usage, shown := "`"+s.Arg+"`: "+s.Doc, strings.ReplaceAll(s.Default, "\n", ", ")
	if s.IsList() {
		return &cli.StringSliceFlag{Name: s.Name, Usage: usage, Category: string(s.Section), DefaultText: shown}
	}
	return &cli.StringFlag{Name: s.Name, Usage: usage, Category: string(s.Section), DefaultText: shown}
}

func (s Spec) run(ctx context.Context, c *cli.Command, call *Call) error {
	if c.Root().Bool("version") {
		_, err := fmt.Println(c.Root().Name, version.String())
		return err
	}
	if c.Root().Bool("man") {
		_, err := fmt.Print(manPage(c.Root()))
		return err
	}
	if c.Root().Bool(helpAllFlag) {
		printHelp(os.Stdout, "", c)
		return nil
	}
	if err := call.prepare(s, c); err != nil {
		return err
	}
	switch {
	case s.Run == nil && len(call.Args) == 0:
		return call.ShowHelp()
	case s.Run == nil:
		return call.UnknownCommand()
	case s.Args == "" && len(call.Args) > 0:
		return call.Usagef("unexpected argument %q", call.Args[0])
	}
	return s.Run(ctx, call)
}

func usageError(c *cli.Command, err error) error {
	if known, ok := errors.AsType[*failure.Error](err); ok {
		return known
	}
	typed, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
		return failure.New(failure.Usage, "%v", err).WithRemedy("see %s --help", c.FullName())
	}
	var names []string
	for _, flag := range flagsOf(c) {
		names = append(names, flag.Names()[0])
	}
	problem := failure.New(failure.Usage, "there is no flag %s", dashed(typed))
	if meant, found := suggest.Close(typed, names); found && len(typed) > 1 {
		return problem.WithRemedy("did you mean %s?", dashed(meant))
	}
	return problem.WithRemedy("see %s --help", c.FullName())
}
