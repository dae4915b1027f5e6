//go:build unix

package terminal

import (
	"os"

	"github.com/charmbracelet/x/termios"
	"golang.org/x/sys/unix"
)

// isTaken reports whether a full-screen program, such as a pager, has the terminal.
func isTaken(terminal *os.File) bool {
	state, err := termios.GetTermios(int(terminal.Fd()))
	return err == nil && state.Lflag&unix.ICANON == 0
}
