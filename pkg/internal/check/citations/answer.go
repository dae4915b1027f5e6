package citations

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/citekit/citekit/pkg/internal/extract/apianswer"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

func isJSON(name string, data []byte) bool {
	content, problem := textfile.Decode(data)
	return problem == nil && apianswer.IsJSON(name, content)
}

// loadAnswer returns as Markdown a text that is JSON, or an article by STORM.
func loadAnswer(name, content string) (doc Document, isAnswer bool, err error) {
	if apianswer.IsJSON(name, content) {
		doc.Text, err = apianswer.ToMarkdown(name, content)
		return doc, true, err
	}
	doc.Text, err = loadStormArticle(name, content)
	doc.HasAddedSources = doc.Text != ""
	return doc, doc.HasAddedSources || err != nil, err
}

// loadStormArticle adds the sources that STORM wrote beside an article. It
// returns "" if there are none. A link may not lead out of the article's folder.
func loadStormArticle(name, article string) (string, error) {
	if !apianswer.MayBeStormArticle(name, article) {
		return "", nil
	}
	path := filepath.Join(filepath.Dir(name), apianswer.StormSources)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil || !info.Mode().IsRegular() {
		return "", failure.New("bad-report", "%s is not a plain file", path).WithRemedy("put a copy of it beside the article")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes))
	if err != nil {
		return "", err
	}
	return apianswer.WithStormSources(article, path, data)
}
