package render

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

func writeSnapshot(h *exporter) error {
	if _, err := h.format(command.Markdown, command.Text); err != nil {
		return err
	}
	snapshots, err := h.chosenSnapshots()
	switch {
	case err != nil:
		return err
	case h.call.Flags.Bool("write"):
		return h.saveSnapshots(snapshots)
	}
	return h.print([]byte(snapshots[0].Heading + snapshots[0].Body))
}

func (h *exporter) chosenSnapshots() ([]documents.Snapshot, error) {
	all, asked := documents.Snapshots(h.Research), h.call.Flags.String("subtopic")
	if !h.call.Flags.IsSet("subtopic") {
		return all, nil
	}
	var ids []string
	for _, s := range all[1:] {
		if strings.EqualFold(s.Subtopic, asked) {
			return []documents.Snapshot{s}, nil
		}
		ids = append(ids, s.Subtopic)
	}
	missing := failure.New(failure.Usage, "the map has no subtopic %q", asked)
	if len(ids) == 0 {
		return nil, missing.WithRemedy("draft the map with: cite decompose")
	}
	return nil, missing.WithRemedy("%s", suggest.Hint(asked, ids))
}

func (h *exporter) saveSnapshots(snapshots []documents.Snapshot) error {
	contents, err := h.dateIndependentHashes()
	if err != nil {
		return err
	}
	listed, err := h.Tree.List(project.Audits)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var files []corpus.File
	for _, s := range snapshots {
		name, content := cmp.Or(s.Subtopic, "whole"), contents[s.Subtopic]
		if latest := latestVersion(listed, name); latest == 0 || !h.versionMatches(versionPath(name, latest), content) {
			files = append(files, corpus.File{Path: versionPath(name, latest+1), Data: []byte(stamped(s.Heading+s.Body, content))})
		}
	}
	if err := corpus.CreateFiles(h.root, files...); err != nil {
		return err
	}
	h.printWritten(files)
	if same := len(snapshots) - len(files); same > 0 {
		h.call.Out.Text.Line(terminal.Label(terminal.Faint, "unchanged"), terminal.Plain.Of("%s", plain.Count(same, "snapshot")))
	}
	return h.call.Out.Text.Err()
}

// dateIndependentHashes hashes what each snapshot would say on one fixed day and any
// machine. Ages reach a snapshot by many roads, a team's own rules among them,
// and none of them is a change.
func (h *exporter) dateIndependentHashes() (map[string]string, error) {
	options := status.Neutral(h.Snapshot)
	options.Now = time.Date(2200, time.January, 1, 0, 0, 0, 0, time.UTC)
	timeless, err := status.Assess(h.Snapshot, options)
	if err != nil {
		return nil, err
	}
	contents := map[string]string{}
	for _, s := range documents.Snapshots(timeless) {
		contents[s.Subtopic] = digest.Of(timeless.Facts.Topic + s.Body)
	}
	return contents, nil
}

const stampOpening = "\n<!-- citekit snapshot "

func stamped(text, content string) string {
	return fmt.Sprintf("%s%scontent=%s text=%s -->\n", text, stampOpening, content, digest.Of(text))
}

// versionMatches reports whether a version was made from this content, and is as it was written.
func (h *exporter) versionMatches(name, content string) bool {
	const largest = 1 << 30
	file, _ := corpus.ReadFile(h.Tree, name, largest) // one that cannot be read holds nothing
	file = strings.ReplaceAll(file, "\r\n", "\n")
	text, _, _ := strings.Cut(file, stampOpening)
	if !strings.HasSuffix(file, " text="+digest.Of(text)+" -->\n") {
		h.call.Warnf("%s is not as it was written; it is kept, and a new version follows it", name)
	}
	return file == stamped(text, content)
}

func versionPath(name string, version int) string {
	return path.Join(project.Audits, fmt.Sprintf("%s-v%03d.md", name, version))
}

func latestVersion(listed []corpus.Listed, name string) (latest int) {
	for _, file := range listed {
		if number, ours := strings.CutPrefix(path.Base(file.Path), name+"-v"); ours {
			version, _ := strconv.Atoi(strings.TrimSuffix(number, ".md")) // no number is version 0
			latest = max(latest, version)
		}
	}
	return latest
}
