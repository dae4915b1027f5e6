// Cite-pdf reads PDFs for citekit's other commands.
package main

import "github.com/citekit/citekit/pkg/tool/pdf"

func main() { pdf.Main() }
