package extract

import (
	"bytes"
	"fmt"

	"golang.org/x/net/html"
)

// parse builds the tree with scripting off, since forums put posts in noscript.
func parse(source []byte) (*html.Node, error) {
	source = bytes.TrimPrefix(source, []byte("\uFEFF"))
	root, err := html.ParseWithOptions(bytes.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, fmt.Errorf("parsing HTML: %w", err)
	}
	return root, nil
}
