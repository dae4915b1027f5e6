//go:build unix

package terminal

import (
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"
)

func TestIsTaken(t *testing.T) {
	emulator, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer emulator.Close()
	defer terminal.Close()
	if isTaken(terminal) {
		t.Error("a new terminal is taken")
	}
	if _, err := term.MakeRaw(int(terminal.Fd())); err != nil || !isTaken(terminal) {
		t.Errorf("a raw terminal is not taken (%v)", err)
	}
}
