//go:build !unix

package view

import "os"

func isTaken(*os.File) bool { return false }
