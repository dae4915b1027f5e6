// Package workflow is "cite workflow", which hands out the GitHub workflows.
package workflow

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/recipes"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "workflow",
		Summary: "print or add a workflow for GitHub Actions",
		Args:    "NAME",
		Description: `check    checks the corpus on each pull request, with annotations
audit    audits the Markdown files that a pull request changes
refresh  fetches every source again each week, and looks for the quotes
collect  collects a topic or URLs on demand, and uploads the package

Each one builds citekit from the commit of this build, which it clones from
where this build's source was cloned.`,
		Example: "cite workflow refresh\ncite workflow audit --write --from https://example.com/citekit.git",
		Flags: []cli.Flag{&cli.BoolFlag{
			Name: "write", Usage: "save it as the repository's .github/workflows/citekit-NAME.yml, never over another", HideDefault: true,
		}, &cli.StringFlag{
			Name: "from", Usage: "clone citekit from this `GIT-URL`",
		}},
		Formats: command.NoFormats,
		Run:     run,
	}
}

func names() []string {
	files, _ := fs.Glob(recipes.Workflows, "workflows/*.yml") // the pattern is valid
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".yml")
	}
	return files
}

func run(ctx context.Context, call *command.Call) error {
	if len(call.Args) != 1 {
		return call.Usagef("name one workflow: %s", strings.Join(names(), ", "))
	}
	name := call.Args[0]
	text, err := recipes.Workflows.ReadFile("workflows/" + name + ".yml")
	if err != nil {
		return failure.New("no-such-workflow", "there is no workflow %q", name).WithRemedy("%s", suggest.Hint(name, names()))
	}
	if text, err = fillSource(call, text); err != nil {
		return err
	}
	if call.Flags.Bool("write") {
		said, err := save(ctx, ".github/workflows/citekit-"+name+".yml", text)
		if err != nil {
			return err
		}
		text = []byte(said + "\n")
	}
	_, err = call.Out.Buffer.Write(text)
	return err
}

// save writes a file at the top of the repository, and says what it did.
func save(ctx context.Context, name string, text []byte) (string, error) {
	worktree, err := git.Open(ctx, ".")
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(worktree.Dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return "", err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return "kept " + name + ", which was there already", nil
	} else if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	return "created " + name, errors.Join(err, file.Close())
}
