// Package model is "cite model", which manages the models that run on this machine.
package model

import (
	"context"
	"fmt"
	"slices"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/model/hub"
	"github.com/citekit/citekit/pkg/internal/model/local"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "model",
		Summary: "list, download and remove the models that run on this machine",
		Args:    "COMMAND [ARG...]",
		Description: `A small model judges claims by their meaning, and another ranks passages. Each is
downloaded into your cache folder at its first use, and no text that it reads
leaves this machine. HF_ENDPOINT names a mirror to download from.`,
		Example: "cite model list\ncite model pull",
		Formats: command.NoFormats,
		Commands: []command.Spec{
			{
				Name: "list", Summary: "show the known and the downloaded models",
				Example: "cite model list --jq 'select(.downloaded) | .dir'", Run: list,
			},
			{
				Name: "pull", Summary: "download models now, or check and mend those that are here", Args: "[NAME...]",
				Description: `NAME is one from cite model list, or OWNER/NAME on the hub. With no NAME, it pulls
the models that audit, ask and research would use.`,
				Example: "cite model pull\ncite model pull mDeBERTa-v3-base-xnli-multilingual-nli-2mil7", Run: pull,
			},
			{
				Name: "remove", Summary: "delete downloaded models, and their cached results", Args: "NAME...",
				Example: "cite model remove " + settings.DefaultEmbedModel, Run: remove,
			},
		},
	}
}

// record is a line of output about one model.
type record struct {
	Name       string `json:"name"`
	Repository string `json:"repository"`
	Revision   string `json:"revision,omitempty"`
	Purpose    string `json:"purpose,omitempty"`
	Bytes      int64  `json:"bytes"`
	Downloaded bool   `json:"downloaded"`
	Dir        string `json:"dir"`
}

func (record) RecordType() stream.Type { return "model" }

// show writes a model's record. As text, it is labelled ready or else with absence.
func show(call *command.Call, m *hub.Model, absence string) error {
	dir, err := m.Dir()
	if err != nil {
		return err
	}
	r := record{m.Name(), m.Repository, m.Revision, m.Purpose, m.Size(), m.IsDownloaded(), dir}
	if call.Out.Format != command.Text {
		return call.Out.Write(r)
	}
	label, note := terminal.Label(terminal.Plain, absence), fmt.Sprintf("%d MB", r.Bytes/hub.Megabyte)
	if r.Downloaded {
		label = terminal.Label(terminal.Green, "ready")
	}
	if r.Purpose != "" {
		note += ", " + r.Purpose
	}
	call.Out.Text.Line(label, terminal.Bold.Of("%s", r.Name), terminal.Aside(note))
	return call.Out.Text.Err()
}

func list(_ context.Context, call *command.Call) error {
	models, err := hub.List()
	if err != nil {
		return err
	}
	for _, m := range models {
		if err := show(call, m, "absent"); err != nil {
			return err
		}
	}
	return nil
}

func pull(ctx context.Context, call *command.Call) (err error) {
	names := call.Args
	if len(names) == 0 {
		if names, err = inUse(call.Settings); err != nil {
			return err
		} else if len(names) == 0 {
			call.Warnf("the settings name no model to download")
		}
	}
	for _, name := range names {
		m, err := hub.Find(name)
		if err != nil {
			return err
		}
		m.ForgetHashes()
		if _, err := m.Ensure(ctx, call.Settings); err != nil {
			return err
		}
		if err := show(call, m, "absent"); err != nil {
			return err
		}
	}
	return nil
}

// inUse returns the models of the settings that come from the hub.
func inUse(s *settings.Values) ([]string, error) {
	if err := s.EmbedByDefault(); err != nil {
		return nil, err
	}
	names := []string{s.EntailmentModel}
	if local.IsLocal(s.EmbedModel) {
		names = append(names, s.EmbedModel)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || local.IsFolder(name) }), nil
}

func remove(ctx context.Context, call *command.Call) error {
	if len(call.Args) == 0 {
		return call.Usagef("name a model from cite model list")
	}
	for _, name := range call.Args {
		m, err := hub.Find(name)
		if m == nil { // one with a damaged pin can still be removed
			return err
		}
		dir, err := m.Dir()
		if err != nil {
			return err
		}
		if err := local.RemoveResults(dir); err != nil {
			return err
		}
		removed, err := m.Remove(ctx)
		if err != nil {
			return err
		}
		if !removed {
			call.Warnf("%s is not on this machine", m.Name())
		} else if err := show(call, m, "removed"); err != nil {
			return err
		}
	}
	return nil
}
