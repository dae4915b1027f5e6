// Package trust is "cite trust", which pins other people's public keys.
package trust

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	role := func(standard string) cli.Flag {
		return &cli.StringFlag{Name: "role", Usage: "`ROLE`: what the key may sign: seal, collector or worker", DefaultText: standard}
	}
	return command.Spec{
		Name:    "trust",
		Summary: "manage the public keys whose signatures you accept",
		Args:    "COMMAND [ARG...]",
		Description: `A pinned key is one that you trust. Get it from its owner, who prints it with
cite seal --print-key. Never take it from the project that it signed: whoever
altered the project could replace the key too. Pins are kept beside your config
file.`,
		Example: "cite trust add ci.pub --name ci\ncite check --require-seal",
		Formats: command.NoFormats,
		Commands: []command.Spec{
			{
				Name: "add", Summary: "pin a key, given as itself or as a file", Args: "KEY",
				Flags:   []cli.Flag{role(string(keyring.Seal)), &cli.StringFlag{Name: "name", Usage: "`NAME`: what to call it", DefaultText: "the key's own"}},
				Example: "cite trust add ci.pub --name ci", Run: add,
			},
			{
				Name: "list", Summary: "show the pinned keys", Flags: []cli.Flag{role("all")},
				Example: "cite trust list --jq .key", Run: list,
			},
			{
				Name: "remove", Summary: "unpin a key", Args: "KEY|NAME", Flags: []cli.Flag{role("all")},
				Example: "cite trust remove ci", Formats: command.NoFormats, Run: remove,
			},
		},
	}
}

type keyRecord struct{ keyring.Pin }

func (keyRecord) RecordType() stream.Type { return "key" }

// open returns the pins, and the role that was asked for or "".
func open(call *command.Call) (*keyring.Pins, keyring.Role, error) {
	role := keyring.Role(strings.ToLower(call.Flags.String("role")))
	if role != "" && !slices.Contains(keyring.Roles(), role) {
		var names []string
		for _, known := range keyring.Roles() {
			names = append(names, string(known))
		}
		return nil, "", failure.New(failure.Usage, "there is no role %q", role).WithRemedy("%s", suggest.Hint(string(role), names))
	}
	pins, err := keyring.OpenPins()
	return pins, role, err
}

func add(_ context.Context, call *command.Call) error {
	if len(call.Args) != 1 {
		return call.Usagef("give one key")
	}
	pins, role, err := open(call)
	if err != nil {
		return err
	}
	pin := keyring.Pin{Role: cmp.Or(role, keyring.Seal)}
	if pin.Key, err = keyring.Resolve(call.Args[0], pin.Role); err != nil {
		return err
	}
	ownName, _, _ := strings.Cut(pin.Key, "+")
	for _, other := range keyring.Roles() {
		// One forgotten flag must not make a worker's key good for seals.
		if role == "" && other != pin.Role && strings.HasPrefix(ownName, "citekit/"+string(other)+"/") {
			return failure.New(failure.Usage, "%s is a %s's key, and would be trusted for seals", ownName, other).WithRemedy("add --role %s", other)
		}
	}
	pin.Name = cmp.Or(strings.TrimSpace(call.Flags.String("name")), ownName)
	if err := pins.Add(pin); err != nil {
		return err
	}
	if err := pins.Save(); err != nil {
		return err
	}
	return show(call, pin)
}

func list(_ context.Context, call *command.Call) error {
	pins, role, err := open(call)
	if err != nil {
		return err
	}
	if len(pins.Keys) == 0 && call.Out.Format == command.Text {
		call.Warnf("no key is pinned")
	}
	for _, pin := range pins.Keys {
		if err == nil && (role == "" || pin.Role == role) {
			err = show(call, pin)
		}
	}
	return err
}

func remove(_ context.Context, call *command.Call) error {
	if len(call.Args) != 1 {
		return call.Usagef("give one key, or its name")
	}
	pins, role, err := open(call)
	if err != nil {
		return err
	}
	key, _ := keyring.Resolve(call.Args[0], "") // it may be a name
	if !pins.Remove(cmp.Or(key, call.Args[0]), role) {
		return failure.New("bad-key", "no such key is pinned").WithRemedy("see cite trust list")
	}
	return pins.Save()
}

func show(call *command.Call, pin keyring.Pin) error {
	if call.Out.Format != command.Text {
		return call.Out.Write(keyRecord{pin})
	}
	call.Out.Text.Line(terminal.Label(terminal.Green, string(pin.Role)), terminal.Bold.Of("%s ", pin.Name), terminal.Faint.Of("%s", pin.Key))
	return call.Out.Text.Err()
}
