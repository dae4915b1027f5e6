package export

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

func writeSnapshot(e *exporter) error {
	if _, err := e.format(command.Markdown, command.Text); err != nil {
		return err
	}
	snapshots, err := e.chosenSnapshots()
	switch {
	case err != nil:
		return err
	case e.call.Flags.Bool("write"):
		return e.saveSnapshots(snapshots)
	}
	return e.print([]byte(snapshots[0].Heading + snapshots[0].Body))
}

func (e *exporter) chosenSnapshots() ([]documents.Snapshot, error) {
	all, asked := documents.Snapshots(e.Research), e.call.Flags.String("subtopic")
	if !e.call.Flags.IsSet("subtopic") {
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

func (e *exporter) saveSnapshots(snapshots []documents.Snapshot) error {
	contents, err := e.dateIndependentHashes()
	if err != nil {
		return err
	}
	listed, err := e.Tree.List(project.Audits)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var files []corpus.File
	for _, s := range snapshots {
		name, content := cmp.Or(s.Subtopic, "whole"), contents[s.Subtopic]
		if latest := latestVersion(listed, name); latest == 0 || !e.versionMatches(versionPath(name, latest), content) {
			files = append(files, corpus.File{Path: versionPath(name, latest+1), Data: []byte(stamped(s.Heading+s.Body, content))})
		}
	}
	if err := corpus.CreateFiles(e.root, files...); err != nil {
		return err
	}
	e.printWritten(files)
	if same := len(snapshots) - len(files); same > 0 {
		e.call.Out.Text.Line(terminal.Label(terminal.Faint, "unchanged"), terminal.Plain.Of("%s", plain.Count(same, "snapshot")))
	}
	return e.call.Out.Text.Err()
}

// dateIndependentHashes hashes what each snapshot would say on one fixed day and any
// machine. Ages reach a snapshot by many roads, a team's own rules among them,
// and none of them is a change.
func (e *exporter) dateIndependentHashes() (map[string]string, error) {
	options := status.ReproducibleOptions(e.Snapshot)
	options.Now = time.Date(2200, time.January, 1, 0, 0, 0, 0, time.UTC)
	timeless, err := status.Assess(e.Snapshot, options)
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
func (e *exporter) versionMatches(name, content string) bool {
	const largest = 1 << 30
	file, _ := corpus.ReadFile(e.Tree, name, largest) // one that cannot be read holds nothing
	file = strings.ReplaceAll(file, "\r\n", "\n")
	text, _, _ := strings.Cut(file, stampOpening)
	if !strings.HasSuffix(file, " text="+digest.Of(text)+" -->\n") {
		e.call.Warnf("%s is not as it was written; it is kept, and a new version follows it", name)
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
