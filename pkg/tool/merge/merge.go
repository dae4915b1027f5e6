// Package merge is "cite merge".
package merge

import "github.com/citekit/citekit/pkg/internal/command"

// Command returns the command.
func Command() command.Spec { return command.Spec{Name: "merge"} }
