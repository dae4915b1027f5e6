package doctor

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/diagnose"
	"github.com/citekit/citekit/pkg/internal/guard/formatters"
	"github.com/citekit/citekit/pkg/stream"
)

// checkFormatters checks that no formatter is free to rewrite a recorded file.
func (p projectChecker) checkFormatters(ctx context.Context, c *diagnose.Check) error {
	shields, remedy := slices.Concat(formatters.Inside(), formatters.Ignores()), p.Shell.Commandf("cite init")
	if _, err := os.Stat(filepath.Join(p.Root, project.Research, ".gitattributes")); err == nil {
		shields, remedy = formatters.Inside(), p.Shell.Commandf("cite init --contained")
	}
	checkShields(c, p.Root, "", shields, remedy)
	checkShields(c, p.Root, "", formatters.Configured(p.Root, ""), p.Shell.Commandf("cite init"))
	// A repository keeps its settings at its top, where cite init does not write.
	if prefix, err := p.repo.Line(ctx, "rev-parse", "--show-prefix"); err == nil && prefix != "" {
		up := strings.Repeat("../", strings.Count(prefix, "/"))
		checkShields(c, filepath.Join(p.Root, up), up, formatters.Configured(filepath.Join(p.Root, up), prefix), "")
	}
	c.Passf("formatters", "the common formatters are kept away from the recorded files")
	return nil
}

func checkShields(c *diagnose.Check, dir, shownAs string, shields []formatters.Shield, remedy string) {
	const largest = 16 << 20
	for _, shield := range shields {
		text := ""
		if tree, err := corpus.OpenTree(dir); err == nil {
			text, _ = corpus.ReadFile(tree, shield.File, largest) // a file that cannot be read shields nothing
		}
		if shielded, err := shield.With(text); err != nil || shielded != text {
			d := c.Addf(stream.Warn, "formatter", shownAs+shield.File, "%s may rewrite %s, which breaks the hashes", shield.Tool, strings.Join(shield.Paths(), " and "))
			if d.Remedy = remedy; err != nil || remedy == "" {
				d.Remedy = "exclude those paths in that file"
			}
		}
	}
}
