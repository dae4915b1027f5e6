//go:build unix

package terminal

import (
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"
)

func TestIsInRawMode(t *testing.T) {
	emulator, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer emulator.Close()
	defer terminal.Close()
	if isInRawMode(terminal) {
		t.Error("a new terminal is in raw mode")
	}
	if _, err := term.MakeRaw(int(terminal.Fd())); err != nil || !isInRawMode(terminal) {
		t.Errorf("raw mode was not noticed (%v)", err)
	}
}
