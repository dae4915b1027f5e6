// Package scripts holds the pipelines that "cite" runs. They are written for
// bash 3.2.
package scripts

import "embed"

// Files has one NAME.sh for each pipeline, and the finish.sh that they source.
//
//go:embed *.sh
var Files embed.FS
