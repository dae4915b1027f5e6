package audit

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/invocation"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
	"github.com/citekit/citekit/pkg/stream"
)

func save(ctx context.Context, call *command.Call, dir string, reports, sources []string) error {
	if err := call.Settings.MayCollect("save an audit"); err != nil {
		return err
	}
	copies, err := copyReports(ctx, call, reports)
	if err != nil {
		return err
	}
	if !project.IsAt(dir) {
		if err := pipeline.Self(ctx, "init", "--", dir); err != nil {
			return err
		}
	}
	temp, err := scratch.Dir("audit")
	if err != nil {
		return err
	}
	defer temp.Remove() //nolint:errcheck // a later run sweeps it
	streamed := filepath.Join(temp.Path, "stream")
	verdict := pipeline.Run(ctx, call, "audit-save", slices.Concat([]string{dir, streamed}, sources, reportFlags(call, reports))...)
	if verdict != nil && !errors.Is(verdict, command.ErrNo) {
		return verdict
	}
	outcome, err := readOutcome(streamed, copies)
	if err != nil {
		return err
	}
	files := []corpus.File{{Path: copies[0].path + project.OutcomeSuffix, Data: outcome}}
	for _, c := range copies {
		files = append(files, c.files()...)
	}
	if err := corpus.WriteFiles(dir, files...); err != nil {
		return err
	}
	call.Warnf("saved; to repeat it with no network: %s", repeatCommand(call, dir))
	return verdict
}

// repeatCommand returns the command that gives a saved audit's verdict again.
func repeatCommand(call *command.Call, dir string) string {
	if from := call.Flags.String("C"); from != "" && !filepath.IsAbs(dir) {
		dir = filepath.Join(from, dir)
	}
	args := []string{"-C", dir, "audit", "--offline"}
	if call.Flags.IsSet("fail-on") {
		args = append(args, "--fail-on", call.Settings.FailOn)
	}
	for _, flag := range []string{"strict", "allow-empty"} {
		if call.Flags.Bool(flag) {
			args = append(args, "--"+flag)
		}
	}
	return invocation.Invocation{}.Command(args...)
}

// readOutcome returns the records of a stream that say how the audit came out. The
// pages are left out, since the corpus has them.
func readOutcome(name string, copies []reportCopy) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var outcome bytes.Buffer
	for reader := stream.NewReader(file); ; {
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return outcome.Bytes(), nil
		} else if err != nil {
			return nil, err
		}
		if slices.Contains([]stream.Type{stream.TypeRun, stream.TypeReport, stream.TypeSupport, stream.TypeReference, stream.TypeDiagnostic, stream.TypeVerdict}, line.Type) {
			outcome.WriteString(mapStrings(withoutOriginal(string(line.Raw)), func(text string) string {
				for _, c := range copies {
					text = c.scrub(text)
				}
				return text
			}) + "\n")
		}
	}
}

// withoutOriginal leaves out a reference's entry as its file has it, since that may hold private notes.
func withoutOriginal(record string) string {
	if original := gjson.Get(record, "original"); original.IsObject() {
		return strings.Replace(record, `,"original":`+original.Raw, "", 1)
	}
	return record
}

// savedReports returns the project's reports, by their path from here. A link is
// left out, since a project must not lead to a file outside it.
func savedReports(root string) []string {
	tree, err := corpus.OpenTree(root)
	if err != nil {
		return nil
	}
	listed, _ := tree.List(project.Reports) // no folder is no report
	var reports []string
	for _, file := range listed {
		name := fromHere(filepath.Join(root, file.Path))
		if !file.LinksOutside && !strings.HasSuffix(name, ".jsonl") && !strings.HasPrefix(path.Base(file.Path), ".") {
			reports = append(reports, name)
		}
	}
	return reports
}
