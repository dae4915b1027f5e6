// Package history is "cite history".
package history

import "github.com/citekit/citekit/pkg/internal/command"

// Command returns the command.
func Command() command.Spec { return command.Spec{Name: "history"} }
