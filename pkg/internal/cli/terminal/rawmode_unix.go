//go:build unix

package terminal

import (
	"os"

	"github.com/charmbracelet/x/termios"
	"golang.org/x/sys/unix"
)

// isInRawMode reports whether the terminal is in raw mode, as it is while a
// full-screen program such as a pager uses it.
func isInRawMode(terminal *os.File) bool {
	state, err := termios.GetTermios(int(terminal.Fd()))
	return err == nil && state.Lflag&unix.ICANON == 0
}
