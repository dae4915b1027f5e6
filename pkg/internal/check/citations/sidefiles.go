package citations

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/realpath"
	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/frontmatter"
)

// WorksSuffix follows a saved report's name, for the entries that it cites.
const WorksSuffix = ".bibliography.jsonl"

// SideFiles says which files may be read with a report. With the zero value, none is.
type SideFiles struct {
	Report         string           // its path, or "-"; the files that it names may be in its folder
	AllowDirs      []string         // or in these
	Bibliographies []string         // the user's, which replace those that it names
	Works          []bibentry.Entry // if not nil, these replace every file
}

// worksFor returns the entries that a document's keys may name.
func (s SideFiles) worksFor(named []string) (works []bibentry.Entry, err error) {
	if s.Works != nil || s.Report == "" {
		return s.Works, nil
	}
	paths, read := s.Bibliographies, os.ReadFile
	if len(paths) == 0 {
		if works, err := s.savedWorks(); !errors.Is(err, fs.ErrNotExist) {
			return works, err
		}
		if paths, read = named, s.readNamed; len(paths) == 0 && filepath.Ext(s.Report) == ".qmd" {
			settings, _ := s.readNamed("_quarto.yml") // a lone document has none
			paths = frontmatter.List[string](frontmatter.Parse("---\n"+string(settings)+"\n---\n"), "bibliography")
		}
	}
	for _, path := range paths {
		data, err := read(path)
		if err != nil {
			return nil, failure.New("bad-bibliography", "cannot read the bibliography %s: %v", path, withoutPath(err)).
				WithRemedy("name it with --bibliography FILE")
		}
		entries, err := parseBibliography(path, data)
		if err != nil {
			return nil, err
		}
		works = append(works, entries...)
	}
	if len(paths) > 0 && len(works) == 0 {
		return nil, emptyBibliography(paths[0])
	}
	return works, nil
}

func parseBibliography(name string, data []byte) ([]bibentry.Entry, error) {
	entries, problem := bibentry.Parse(data)
	if problem != nil {
		return nil, failure.New("bad-bibliography", "%s", problem.In(name)).WithRemedy("correct it, or export it again as BibTeX or CSL-JSON")
	}
	return entries, nil
}

func emptyBibliography(name string) error {
	return failure.New("bad-bibliography", "the bibliography %s has no entries", name).WithRemedy("export it again")
}

func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

func (s SideFiles) savedWorks() (works []bibentry.Entry, err error) {
	if _, err := os.Lstat(s.Report + WorksSuffix); err != nil || s.Report == "-" {
		return nil, fs.ErrNotExist
	}
	data, err := s.readNamed(filepath.Base(s.Report) + WorksSuffix)
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		works = append(works, bibentry.Entry{})
		err = decoder.Decode(&works[len(works)-1])
	}
	if err != nil {
		return nil, failure.New("bad-bibliography", "%s: %v", s.Report+WorksSuffix, withoutPath(err)).WithRemedy("save the audit again")
	}
	return works, nil
}

// readNamed reads a file that the report names. The report may be anyone's, so links
// are followed before the folder is checked.
func (s SideFiles) readNamed(name string) ([]byte, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	folder, allowed := realpath.From(here, filepath.Dir(s.Report)), slices.Clone(s.AllowDirs)
	if s.Report != "-" {
		allowed = append(allowed, folder)
	}
	path := realpath.From(folder, filepath.FromSlash(name))
	if !slices.ContainsFunc(allowed, func(dir string) bool {
		_, within := realpath.Within(realpath.From(here, dir), path)
		return within
	}) {
		return nil, errors.New("it is outside the report's folder")
	}
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > MaxBytes {
		return nil, errors.New("it is too large, or not a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes))
}

// withFrontMatter notes the bibliographies and the works that a document's front matter gives.
func (doc Document) withFrontMatter() Document {
	header := frontmatter.Parse(doc.Text)
	doc.bibliographies = frontmatter.List[string](header, "bibliography")
	for _, item := range frontmatter.List[map[string]any](header, "references") {
		if encoded, err := json.Marshal(item); err == nil && item["id"] != nil {
			doc.Works = append(doc.Works, bibentry.FromCSL(gjson.ParseBytes(encoded)))
		}
	}
	return doc
}

// resolveKeys gives the document's citation keys their works.
func (doc Document) resolveKeys(side SideFiles) (Document, error) {
	if !citeKey().MatchString(doc.Text) && len(side.Bibliographies) == 0 {
		return doc, nil
	}
	works, err := side.worksFor(doc.bibliographies)
	doc.HasBibliography = len(works)+len(doc.bibliographies) > 0
	if works = slices.Concat(doc.Works, works); err != nil || len(works) == 0 && !strings.Contains(doc.Text, "@{") {
		return doc, err
	}
	return doc.withWorks(works), nil
}
