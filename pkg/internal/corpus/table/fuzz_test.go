package table

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// Reading loses no byte, each line of the table is a row or blank, and a row
// that is written again reads the same.
func FuzzParse(f *testing.F) {
	f.Add("# Title\r\n", "| E-01 | 2026-01-01 | p | u | a \\| b | c | [r](x\\y) |\r\n||\n|E-2\n\n| E-03 |")
	f.Add("| ID | Raw |\n|-|\n| E-1 | \\\\| \\", "\x00")
	f.Add("", "|||||||0")
	f.Fuzz(func(t *testing.T, before, after string) {
		text := before + "\n\n" + Evidence.Header() + after
		parsed := Parse(Evidence, text)
		if parsed.Text() != text || parsed.HeaderLine == 0 && parsed.Problem() == nil {
			t.Fatalf("%q reads as %q, with its header on line %d", text, parsed.Text(), parsed.HeaderLine)
		}
		for line := parsed.HeaderLine + 2; parsed.HeaderLine > 0 && line <= parsed.EndLine; line++ {
			isRow := slices.ContainsFunc(parsed.Rows, func(r *Row) bool { return r.Line == line })
			if !isRow && strings.Join(splitRow(parsed.lines[line-1]), "") != "" {
				t.Fatalf("line %d of %q is passed over", line, text)
			}
		}
		for _, line := range parsed.SplitLines() {
			if line <= parsed.EndLine || !IsRow(parsed.lines[line-1]) {
				t.Fatalf("line %d of %q is no stray row", line, text)
			}
		}
		for _, row := range parsed.Rows {
			again := Parse(Evidence, strings.Join(parsed.lines[:parsed.HeaderLine+1], "")+formatRow(row.cells))
			if parsed.Find(row.Key()) == nil || len(row.cells) == parsed.Width && (len(again.Rows) != 1 || !maps.Equal(again.Rows[0].Fields(), row.Fields())) {
				t.Fatalf("the row %q does not survive as %q", row.cells, formatRow(row.cells))
			}
		}
	})
}
