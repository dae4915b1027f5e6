//go:build !linux

package command

// WidenPipe does nothing where a pipe's size cannot be set.
func WidenPipe() {}
