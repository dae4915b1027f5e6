package secret

import (
	"archive/zip"
	"strings"
	"testing"
)

func TestOfficeTextJoinsRunsAndKeepsComments(t *testing.T) {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, xml := range map[string]string{
		"word/document.xml": `<w:p><w:r><w:t>one_</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>word</w:t></w:r></w:p><w:p><w:r><w:t>next</w:t></w:r></w:p>`,
		"word/comments.xml": `<w:comment w:author="markup"><w:p><w:r><w:t>remark</w:t></w:r></w:p></w:comment>`,
	} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = part.Write([]byte(xml))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	if text := textOf(file.String()); !strings.Contains(text, "one_word\nnext") || !strings.Contains(text, "remark") || strings.Contains(text, "markup") {
		t.Errorf("got %q", text)
	}
}
