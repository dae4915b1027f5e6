package htmltext

import "golang.org/x/net/html"

// VisibleTree parses source, which must be UTF-8, and cuts out what a reader cannot see.
func VisibleTree(source []byte) (*html.Node, error) {
	root, err := parse(source)
	if err != nil {
		return nil, err
	}
	removeHidden(root, survey(root))
	return root, nil
}
