package terminal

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

// OnWorker returns the words that follow a transport's name, if a fleet's worker used it.
func OnWorker(worker string) string {
	if worker == "" {
		return ""
	}
	return " on worker " + worker
}

func (p *Printer) copyLabel(transport string) {
	if label := CopyLabel(transport); label != "" {
		p.Block(Indent, Yellow.Of("%s, not the live page", label))
	}
}
