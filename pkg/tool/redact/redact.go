// Package redact is "cite redact".
package redact

import "github.com/citekit/citekit/pkg/internal/command"

// Command returns the command.
func Command() command.Spec { return command.Spec{Name: "redact"} }
