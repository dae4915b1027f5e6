//go:build !unix

package terminal

import "os"

func isTaken(*os.File) bool { return false }
