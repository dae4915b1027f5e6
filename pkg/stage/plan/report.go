package plan

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/check/citations"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/source/usercopy"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

func reportFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "report", Usage: "write the references and claims of the report in `FILE`, and of any more that follow, then their sources", TakesFile: true},
		&cli.IntFlag{Name: "line", Usage: "with --report, only the claims and references that start on line `N`, and the references that they cite", HideDefault: true},
		usercopy.SourceFlag(),
		command.BibliographyFlag(),
		&cli.BoolFlag{Name: "only-supplied", Usage: "with --report, no targets but those of --source", HideDefault: true},
	}
}

// A reportReader gathers the records and targets of the reports that it reads.
type reportReader struct {
	*planner
	records []stream.Record
	targets []stream.Target
	pages   map[string]bool   // the keys of the targets
	paths   map[string]string // of local files, by URL
	rows    map[string]string // the URLs of evidence rows, by id; nil outside a project
}

func (p *planner) readReports(ctx context.Context) error {
	if flags := p.call.Flags; flags.IsSet("line") && flags.Int("line") < 1 {
		return p.call.Usagef("--line counts from 1")
	}
	p.run.RefreshDays = new(0) // an audit trusts only the last day's captures
	r := &reportReader{planner: p, pages: map[string]bool{}, paths: map[string]string{}}
	if err := r.readEvidence(); err != nil {
		return err
	}
	names := slices.Concat(p.call.Flags.StringSlice("report"), p.call.Args)
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			continue
		}
		if err := r.read(ctx, name); err != nil {
			return err
		}
	}
	if err := r.applyUserCopies(); err != nil {
		return err
	}
	for _, target := range r.targets {
		// Without its credential, the server's answer would say nothing about the cited page.
		if target.Supplied || !urls.HasRedaction(target.URL) {
			r.records = append(r.records, target)
		}
	}
	p.add("report", func() error {
		for _, record := range r.records {
			if err := p.call.Out.Write(record); err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}

func (r *reportReader) readEvidence() error {
	if r.root == "" {
		return nil
	}
	snapshot, err := corpus.Open(r.root)
	if err != nil {
		return err
	}
	r.rows = map[string]string{}
	for _, row := range snapshot.Evidence.ValidRows() {
		r.rows[row.ID()] = row.Get(table.URL)
	}
	return nil
}

func (r *reportReader) read(ctx context.Context, name string) error {
	data, err := readReportFile(name)
	if err != nil {
		return err
	}
	doc, err := citations.LoadWith(ctx, displayName(name), data, citations.SideFiles{
		Report: name, AllowDirs: r.call.Settings.AllowDirs, Bibliographies: r.call.Flags.StringSlice("bibliography"),
	})
	if err != nil {
		return err
	}
	if len(doc.Includes) > 0 {
		r.call.Warnf("%s includes files that are not read with it; audit them too: %s", displayName(name), strings.Join(doc.Includes, ", "))
	}
	accepted, err := r.readAccepted(name)
	if err != nil {
		return err
	}
	found := citations.Read(doc, r.optionsFor(name))
	if err := found.CheckLinks(displayName(name)); err != nil {
		return err
	}
	only := r.call.Flags.Int("line")
	claims := found.ClaimsOf(name)
	if only > 0 { // the acceptances of other lines would seem to have lost their claims
		claims = slices.DeleteFunc(claims, func(c stream.Claim) bool { return c.Line != only })
		found.References = slices.DeleteFunc(found.References, func(ref stream.Reference) bool {
			return ref.Line != only && !slices.ContainsFunc(claims, func(c stream.Claim) bool { return slices.Contains(c.References, ref.Key) })
		})
		found.Uncited = slices.DeleteFunc(found.Uncited, func(s stream.Sentence) bool { return s.Line != only })
		accepted = slices.DeleteFunc(accepted, func(a stream.Acceptance) bool {
			return !slices.ContainsFunc(claims, func(c stream.Claim) bool { return urls.RedactText(c.Text) == urls.RedactText(a.Text) })
		})
	}
	r.records = append(r.records, stream.Report{
		File: name, Title: found.Title, Sentences: found.Sentences, SHA256: digest.Of(data), Text: doc.Text, Accepted: accepted, Uncited: found.Uncited,
	})
	for _, reference := range found.References {
		reference.File = name
		r.records = append(r.records, reference)
	}
	for _, claim := range claims {
		r.records = append(r.records, claim)
		r.addTargets(claim)
	}
	return nil
}

// readReportFile reads one byte more than a report may have, for Load to refuse.
func readReportFile(name string) ([]byte, error) {
	file, err := openFile(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, failure.New("bad-report", "%s is a folder", name).WithRemedy("name the reports in it")
	}
	return io.ReadAll(io.LimitReader(file, citations.MaxBytes+1))
}

func (r *reportReader) optionsFor(name string) citations.Options {
	o := citations.Options{Coverage: true, File: func(path string) string {
		if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(name), path)
		}
		return r.nameFile(path)
	}}
	if r.rows != nil {
		o.Evidence = func(id string) string { return r.rows[id] }
	}
	return o
}

// nameFile returns a local file's URL. Outside a project that is its last name
// alone, so a second file of that name takes on folders until it differs.
func (r *reportReader) nameFile(path string) string {
	file := files.Named(r.root, path)
	for dir := filepath.Dir(file.Path); r.paths[file.URL] != "" && r.paths[file.URL] != file.Path; dir = filepath.Dir(dir) {
		file.URL = files.Named("", dir).URL + "/" + strings.TrimPrefix(file.URL, "file:")
	}
	r.paths[file.URL] = file.Path
	return file.URL
}

// addTargets leaves out the pages of evidence rows, which the corpus holds.
func (r *reportReader) addTargets(claim stream.Claim) {
	held := map[string]bool{}
	for _, id := range claim.Evidence {
		held[r.rows[id]] = true
	}
	for _, url := range claim.URLs {
		page, _, _ := strings.Cut(url, "#")
		if key := urls.Key(page); !held[url] && !r.pages[key] {
			r.pages[key] = true
			r.targets = append(r.targets, stream.Target{URL: page, LocalFile: stream.LocalFile{Path: r.paths[page]}})
		}
	}
}

// readAccepted reads the false alarms that have been accepted for a report.
func (r *reportReader) readAccepted(reportName string) (accepted []stream.Acceptance, err error) {
	name := reportName + ".accepted.jsonl"
	data, err := os.ReadFile(name)
	if reportName == "-" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	content, problem := textfile.Decode(data)
	if problem != nil {
		return nil, r.reportProblems("bad-input", name, *problem)
	}
	var problems []textfile.Problem
	for i, line := range strings.Split(content, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		var a stream.Acceptance
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			problems = append(problems, textfile.Problem{Line: i + 1, Message: "broken JSON: " + err.Error()})
		} else if a.Text == "" || a.Reason == "" {
			problems = append(problems, textfile.Problem{Line: i + 1, Message: `an acceptance needs "text" and "reason"`})
		}
		accepted = append(accepted, a)
	}
	return accepted, r.reportProblems("bad-input", name, problems...)
}
