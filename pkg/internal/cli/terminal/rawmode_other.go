//go:build !unix

package terminal

import "os"

func isInRawMode(*os.File) bool { return false }
