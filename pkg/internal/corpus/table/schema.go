// Package table reads and edits the Markdown tables of a project.
//
// # Format
//
// A table is the first run of "|"-led lines whose header fits its [Schema]. The
// only escape is "\|", for a bar in a cell. A table that pandoc has laid out in
// columns of spaces is read too, and gets its bars back at the first edit.
//
// # Promises
//
// An edit changes its own row and no other byte of the file, and any text
// survives a write apart from its line breaks (TestEditRoundTrip).
package table

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// Column is a column's name, as its header spells it.
type Column string

// The columns of the four tables.
const (
	ID           Column = "ID"
	Unknown      Column = "Unknown"
	WhyItBlocks  Column = "Why it blocks the build"
	Status       Column = "Status"
	Citations    Column = "Evidence"
	Retrieved    Column = "Retrieved"
	Type         Column = "Type"
	URL          Column = "URL"
	Finding      Column = "Finding"
	Raw          Column = "Raw"
	Title        Column = "Title"
	UsedFor      Column = "Used for"
	Subtopic     Column = "Subtopic"
	WhyItMatters Column = "Why it matters"
	CoveredBy    Column = "Covered by"
)

// Field returns the column's name in a record, such as "covered_by".
func (c Column) Field() string { return strings.ReplaceAll(strings.ToLower(string(c)), " ", "_") }

// The statuses of an unknown, and of a map row.
const (
	Open         = "OPEN"
	Closed       = "CLOSED"
	KnownUnknown = "KNOWN-UNKNOWN"

	Covered   = "COVERED"
	Dismissed = "DISMISSED"
	Gap       = "GAP"
)

// IntentSection is the heading in DISCOVERY.md that says what will be built.
const IntentSection = "Build intent"

// Schema describes one of the tables.
type Schema struct {
	File string
	// Columns starts with the one that tells rows apart.
	Columns []Column
	// Prefix is the letters of a row's id, or "" where any will do.
	Prefix string
	// Prose is the column that takes in the surplus cells of a row.
	Prose Column
}

// The four tables.
var (
	Discovery = &Schema{project.Discovery, []Column{ID, Unknown, WhyItBlocks, Status, Citations}, "U", Unknown}
	Evidence  = &Schema{project.Evidence, []Column{ID, Retrieved, Type, URL, Finding, Raw}, "E", Finding}
	Sources   = &Schema{project.Sources, []Column{URL, Type, Title, Retrieved, UsedFor}, "", Title}
	Map       = &Schema{project.Map, []Column{ID, Subtopic, WhyItMatters, Status, CoveredBy}, "", WhyItMatters}

	Schemas = []*Schema{Discovery, Evidence, Sources, Map}
)

// Header returns the two lines that start an empty table.
func (s *Schema) Header() string { return FormatHeader(s.Columns) }

// FormatHeader returns the two lines that start a table with these columns.
func FormatHeader(columns []Column) string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = string(column)
	}
	return formatRow(names) + "\n" + markdown.TableSeparator(len(names))
}

// ValidID reports whether id can name a row of the table.
func (s *Schema) ValidID(id string) bool {
	letters, _, ok := SplitID(id)
	return ok && (s.Prefix == "" || letters == s.Prefix)
}

// positions returns where each column stands in a header, or nil if it is the
// header of some other table.
func (s *Schema) positions(header []string) map[Column]int {
	positions := map[Column]int{}
	for _, column := range s.Columns {
		if i := slices.IndexFunc(header, column.isNamed); i >= 0 {
			positions[column] = i
		}
	}
	if first, ok := positions[s.Columns[0]]; len(positions) < len(s.Columns) && (!ok || first != 0) {
		return nil
	}
	return positions
}
