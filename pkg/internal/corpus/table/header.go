package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/sys/suggest"
)

// columnName is a header's cell without what a reader cannot see, or takes for emphasis.
func columnName(cell string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, cell)
	return strings.Join(strings.Fields(strings.Trim(visible, "*_`")), " ")
}

func (c Column) isNamed(cell string) bool { return strings.EqualFold(columnName(cell), string(c)) }

// WhyBlank says why a column reads as blank in every row, or is "" if the header has it.
func (t *Table) WhyBlank(column Column) string {
	if _, ok := t.positions[column]; ok || t.HeaderLine == 0 || !slices.Contains(t.Columns, column) {
		return ""
	}
	absent := fmt.Sprintf("the header has no column %q", column)
	for _, cell := range splitRow(t.lines[t.HeaderLine-1]) {
		isKnown := slices.ContainsFunc(t.Columns, func(c Column) bool { return c.isNamed(cell) })
		if _, slip := suggest.Nearest(columnName(cell), []string{string(column)}); slip && !isKnown {
			return fmt.Sprintf("%s, only %q", absent, cell)
		}
	}
	return absent
}

// AbsentColumns returns [Table.WhyBlank] of each column that the header lacks.
func (t *Table) AbsentColumns() []string {
	var reasons []string
	for _, column := range t.Columns {
		if why := t.WhyBlank(column); why != "" {
			reasons = append(reasons, why)
		}
	}
	return reasons
}

// HeaderRemedy is what to do about a column that the header lacks.
func (t *Table) HeaderRemedy() string {
	header, _, _ := strings.Cut(t.Header(), "\n")
	return fmt.Sprintf("mend the header on line %d, which needs these columns: %s", t.HeaderLine, header)
}

// Table returns the table that the row is in.
func (r *Row) Table() *Table { return r.table }
