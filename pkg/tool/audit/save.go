package audit

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// outcomeSuffix follows a saved report's name, for the records of its audit.
const outcomeSuffix = ".audit.jsonl"

func save(ctx context.Context, call *command.Call, dir string, reports, sources []string) error {
	if err := call.Settings.MayCollect("save an audit"); err != nil {
		return err
	}
	files, err := readReports(call, reports)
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
	verdict := pipeline.Run(ctx, call, "audit-save", slices.Concat([]string{dir, streamed}, sources, reportFlags(reports))...)
	if verdict != nil && !errors.Is(verdict, command.ErrNo) {
		return verdict
	}
	outcome, err := readOutcome(streamed)
	if err != nil {
		return err
	}
	if err := corpus.WriteFiles(dir, append(files, corpus.File{Path: files[0].Path + outcomeSuffix, Data: outcome})...); err != nil {
		return err
	}
	call.Warnf("saved; to repeat it with no network: cite -C %s audit --offline", plain.ShellWord(dir))
	return verdict
}

// readReports reads each report, and its acceptances if it has any.
func readReports(call *command.Call, reports []string) ([]corpus.File, error) {
	var files []corpus.File
	for _, report := range reports {
		saved := path.Join(project.Reports, filepath.Base(report))
		if report == "-" || slices.ContainsFunc(files, func(f corpus.File) bool { return f.Path == saved }) {
			return nil, call.Usagef("--save needs each report in a file with a name of its own")
		}
		for _, suffix := range []string{"", project.AcceptedSuffix} {
			data, err := os.ReadFile(report + suffix)
			if err == nil {
				files = append(files, corpus.File{Path: saved + suffix, Data: data})
			} else if suffix == "" || !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	return files, nil
}

// readOutcome returns the records of a stream that say how the audit came out. The
// pages are left out, since the corpus has them.
func readOutcome(name string) ([]byte, error) {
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
		if slices.Contains([]stream.Type{stream.TypeRun, stream.TypeReport, stream.TypeSupport, stream.TypeDiagnostic, stream.TypeVerdict}, line.Type) {
			outcome.Write(append(line.Raw, '\n'))
		}
	}
}

// savedReports returns the project's reports, by their path from here. A link is
// left out, since a project must not lead to a file outside it.
func savedReports(root string) []string {
	tree, err := corpus.OpenTree(root)
	if err != nil {
		return nil
	}
	listed, _ := tree.List(project.Reports) // no folder is no report
	here, _ := os.Getwd()
	if resolved, err := filepath.EvalSymlinks(here); err == nil {
		here = resolved
	}
	var reports []string
	for _, file := range listed {
		name, err := filepath.Rel(here, filepath.Join(root, file.Path))
		if err == nil && !file.LinksOutside && !strings.HasSuffix(name, ".jsonl") && !strings.HasPrefix(path.Base(file.Path), ".") {
			reports = append(reports, name)
		}
	}
	return reports
}
