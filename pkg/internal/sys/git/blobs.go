package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"sync"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Blobs reads the content of any number of files through one git process. Its
// methods may be called from any goroutine.
type Blobs struct {
	cmd *exec.Cmd

	mu        sync.Mutex
	questions io.WriteCloser
	answers   *bufio.Reader
	err       error
}

// OpenBlobs starts the process.
func (r Repo) OpenBlobs(ctx context.Context) (*Blobs, error) {
	cmd := r.Command(ctx, "cat-file", "--batch")
	questions, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &Blobs{cmd: cmd, questions: questions, answers: bufio.NewReaderSize(answers, 64<<10)}, cmd.Start()
}

// Read returns the content of a file. After one error, every read fails.
func (b *Blobs) Read(entry Entry) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err != nil {
		return nil, b.err
	}
	data, err := b.request(entry.object())
	if err != nil {
		b.err = failure.New("git-error", "git cat-file cannot read %s: %v", entry.object(), err).WithRemedy("git fsck")
	}
	return data, b.err
}

func (b *Blobs) request(id string) ([]byte, error) {
	if _, err := io.WriteString(b.questions, id+"\n"); err != nil {
		return nil, err
	}
	header, err := b.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var size uint
	if _, err := fmt.Sscanf(header, id+" blob %d\n", &size); err != nil {
		return nil, fmt.Errorf("it answers %q", header)
	}
	data := make([]byte, size+1) // a line feed follows
	_, err = io.ReadFull(b.answers, data)
	return data[:size], err
}

// Close ends the process, and returns the error of any read that failed.
func (b *Blobs) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.questions.Close()
	_, _ = io.Copy(io.Discard, b.answers) // git cannot end while it has something to write
	if err := b.cmd.Wait(); b.err == nil {
		return err
	}
	return b.err
}
