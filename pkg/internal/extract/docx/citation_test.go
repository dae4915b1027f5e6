package docx

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"html"
	"strings"
	"testing"
)

func TestReferenceManagerFields(t *testing.T) {
	field := func(instruction, data, shown string) string {
		return `<r><fldChar fldCharType="begin"><fldData>` + base64.StdEncoding.EncodeToString([]byte(data)) + `</fldData></fldChar></r><r><instrText>` +
			html.EscapeString(instruction) + `</instrText></r><r><fldChar fldCharType="separate"/></r><r><t>` + shown + `</t></r><r><fldChar fldCharType="end"/></r>`
	}
	const endNote = `<EndNote><Cite><record><contributors><authors><author><style>Doe, J.</style></author></authors></contributors>` +
		`<dates><year>2019</year></dates><electronic-resource-num>10.5555/b</electronic-resource-num></record></Cite></EndNote>`
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, err := archive.Create("word/document.xml")
	if err == nil {
		_, err = part.Write([]byte(`<document><body><p><r><t>Cars </t></r>` +
			field(` ADDIN ZOTERO_ITEM CSL_CITATION {"citationItems":[{"itemData":{"author":[{"family":"Berg"}],"issued":{"date-parts":[["2020"]]},"URL":"https://a.example/"}}]}`, "", "(1)") +
			field(" ADDIN EN.CITE "+endNote, "", "(2)") + field(" ADDIN EN.CITE ", endNote+"\x00", "(2)") +
			`</p><p>` + field(" ADDIN EN.REFLIST ", "", "1. Berg") + `</p></body></document>`))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	report, err := ReadReport(t.Context(), file.Bytes())
	if err != nil || strings.TrimSpace(report.Text) != "Cars [@{Berg2020}][@{Doe2019}][@{Doe2019}]" ||
		len(report.Works) != 2 || report.Works[0].URL != "https://a.example/" || report.Works[1].DOI != "10.5555/b" {
		t.Errorf("as a report: %+v, %v", report, err)
	}
	if source, err := Read(t.Context(), file.Bytes()); err != nil || !strings.Contains(source.Text, "Cars (1)(2)(2)") {
		t.Errorf("as a source: %+v, %v", source, err)
	}
}
