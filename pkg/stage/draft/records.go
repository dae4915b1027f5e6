package draft

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/citations"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/publish/answer"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

// unsaved names a report that is in no file.
const unsaved = "-"

// writeRecords writes a skip for each passage left out, then the report and its
// claims, as cite-plan --report would read them.
func writeRecords(ctx context.Context, call *command.Call, m *reportInput, answer answer.Report) error {
	if err := skipUnused(call, m); err != nil {
		return err
	}
	name, text := unsaved, answer.Markdown()
	read, err := m.parseClaims(ctx, text)
	if err != nil {
		return err
	}
	if call.Flags.Bool("save") && len(answer.Sources) > 0 && ctx.Err() == nil {
		if name, err = m.save(text); err != nil {
			call.Warnf("the report was not saved: %v", err)
			name = unsaved
		}
	}
	records := []stream.Record{stream.Report{File: name, Title: read.Title, Sentences: read.Sentences, SHA256: digest.Of(text), Text: text}}
	for _, claim := range withUncited(read, answer, text).ClaimsOf(name) {
		records = append(records, claim)
	}
	for _, record := range records {
		if err := call.Out.Write(record); err != nil {
			return err
		}
	}
	if len(answer.Sources) == 0 {
		return command.ErrNo
	}
	return nil
}

func skipUnused(call *command.Call, m *reportInput) error {
	for _, p := range m.subquestions {
		for _, f := range p.passages {
			if f.skipReason == "" {
				continue
			}
			if err := call.Skip(f.line, stream.Skip{Reason: f.skipReason, URL: f.URL, ID: f.ID}); err != nil {
				return err
			}
		}
	}
	return nil
}

// parseClaims finds the claims of Markdown, as an audit would.
func (m *reportInput) parseClaims(ctx context.Context, markdown string) (citations.Report, error) {
	doc, err := citations.Load(ctx, "report.md", []byte(markdown))
	if err != nil {
		return citations.Report{}, err
	}
	return citations.Read(doc, citations.Options{Evidence: func(id string) string {
		if row := m.snapshot.Evidence.Find(id); row != nil {
			return row.Get(table.URL)
		}
		return ""
	}}), nil
}

// save returns the report's path from the project's root. It replaces no file.
func (m *reportInput) save(text string) (string, error) {
	var words []string
	for word := range terms.Words(m.question) {
		if !terms.IsCommon(word) {
			words = append(words, strings.ToLower(word))
		}
	}
	slug, _ := passage.Clip(strings.Join(words, " "), 50)
	base := path.Join(project.Reports, m.now.UTC().Format("2006-01-02")+"-"+strings.ReplaceAll(slug, " ", "-"))
	for name, n := base+".md", 2; ; name, n = fmt.Sprintf("%s-%d.md", base, n), n+1 {
		if err := corpus.CreateFiles(m.root, corpus.File{Path: name, Data: []byte(text)}); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}
