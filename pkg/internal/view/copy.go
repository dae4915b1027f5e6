package view

import "github.com/citekit/citekit/pkg/stream"

// CopyLabel says that a transport's text is not the live page's, or returns "".
func CopyLabel(transport string) string {
	switch transport {
	case stream.TransportSupplied:
		return "supplied copy"
	case stream.TransportWayback:
		return "archived copy"
	}
	return ""
}

func (p *Printer) copyLabel(transport string) {
	if label := CopyLabel(transport); label != "" {
		p.Block(Indent, Yellow.Of("%s, not the live page", label))
	}
}
