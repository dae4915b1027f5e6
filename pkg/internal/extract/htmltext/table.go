package htmltext

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxSpanned is how many columns spanning cells are followed across. It keeps
// the padding in proportion to the source.
const maxSpanned = 32

// table writes data as a pipe table, and a page layout as plain blocks.
func (r *renderer) table(n *html.Node) {
	rows := tableRows(n)
	width := tableWidth(rows)
	if !r.isData(n, width) {
		r.children(n)
		return
	}
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.DataAtom == atom.Caption {
			r.node(c)
		}
	}
	var grid grid
	ruled := false
	for _, row := range rows {
		if !r.wholePage && find(row, hasText) == nil {
			grid.advance()
			continue
		}
		written := r.row(row, &grid)
		if !ruled {
			width = max(width, written)
			r.markup(strings.Repeat(" |", width-written))
			r.breaks = newLine
			r.markup("|" + strings.Repeat(" --- |", width))
			ruled = true
		}
		r.breaks = newLine
	}
}

// isData reports whether a table with width columns is written as a pipe table.
func (r *renderer) isData(table *html.Node, width int) bool {
	if r.wholePage {
		return width > 0 && !holdsSections(table)
	}
	return width > 1 && !isLayout(table)
}

// A grid counts, for each column, the rows that a cell above still covers.
type grid [maxSpanned]int

func (g *grid) covered(column int) bool { return column < len(g) && g[column] > 0 }

func (g *grid) advance() {
	for i := range g {
		g[i] = max(g[i]-1, 0)
	}
}

// place returns the first free column from the given one, and the column after
// the cell once it is put there.
func (g *grid) place(cell *html.Node, column int) (start, end int) {
	for g.covered(column) {
		column++
	}
	end = max(column+1, min(column+intAttr(cell, "colspan", 1), len(g)))
	for i := column; i < min(end, len(g)); i++ {
		g[i] = intAttr(cell, "rowspan", 1)
	}
	return column, end
}

// row writes one row, with an empty cell wherever another spans, and returns
// the number of cells.
func (r *renderer) row(tr *html.Node, g *grid) int {
	r.markup("|")
	column := 0
	for cell := tr.FirstChild; cell != nil; cell = cell.NextSibling {
		if !isCell(cell) {
			continue
		}
		start, end := g.place(cell, column)
		r.out = append(r.out, strings.Repeat(" |", start-column)...)
		r.space, r.inCell = true, true
		r.onOneLine(cell)
		r.space, r.inCell, r.bracket = false, false, false
		r.out = append(r.out, strings.Repeat(" |", end-start)...)
		column = end
	}
	g.advance()
	return column
}

func tableRows(table *html.Node) []*html.Node {
	var rows []*html.Node
	walk(table, func(n *html.Node) bool {
		if n.DataAtom == atom.Tr {
			rows = append(rows, n)
		}
		return n.DataAtom == atom.Thead || n.DataAtom == atom.Tbody || n.DataAtom == atom.Tfoot
	})
	return rows
}

func tableWidth(rows []*html.Node) int {
	var g grid
	width := 0
	for _, row := range rows {
		column := 0
		for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
			if isCell(cell) {
				_, column = g.place(cell, column)
			}
		}
		g.advance()
		width = max(width, column)
	}
	return width
}

// isLayout reports whether a table arranges things that cannot sit on one line.
func isLayout(table *html.Node) bool {
	if role := attr(table, "role"); role == "presentation" || role == "none" {
		return true
	}
	headed, blocks := false, 0
	unfit := find(table, func(n *html.Node) bool {
		switch n.DataAtom {
		case atom.Th:
			headed = true
		case atom.Td:
			blocks = 0
		case atom.P, atom.Br, atom.Li:
			blocks++
		case atom.H1, atom.H2, atom.H3, atom.Blockquote:
			return !headed
		}
		return n.DataAtom == atom.Table || n.DataAtom == atom.Pre || blocks > 8 && !headed
	})
	return unfit != nil
}

// isHeadedTable reports whether a table surely holds data.
func isHeadedTable(table *html.Node) bool {
	isHeader := func(n *html.Node) bool { return n.DataAtom == atom.Th }
	return !isLayout(table) && find(table, isHeader) != nil
}

func isCell(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th }

func hasText(n *html.Node) bool { return n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" }
