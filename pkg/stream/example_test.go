package stream_test

import (
	"errors"
	"io"
	"log"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/stream"
)

// This stage keeps plain HTTP pages from being fetched. Built as a program that
// reads os.Stdin, it goes between cite-select and cite-fetch.
func Example_customStage() {
	input := strings.NewReader(`{"type":"target","url":"https://example.com/a"}
{"type":"target","url":"http://example.com/b","owner":"sales"}
{"type":"memo","text":"a type that this stage does not know"}
`)
	if err := httpsOnly(input, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"type":"target","url":"https://example.com/a"}
	// {"type":"skip","stage":"https-only","reason":"not-https","url":"http://example.com/b","owner":"sales"}
	// {"type":"memo","text":"a type that this stage does not know"}
}

// httpsOnly filters a whole stream. It flushes after each line, so that the
// next stage need not wait.
func httpsOnly(in io.Reader, out io.Writer) error {
	reader, writer := stream.NewReader(in), stream.NewWriter(out)
	for {
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := errors.Join(filterLine(line, writer), writer.Flush()); err != nil {
			return err
		}
	}
}

// filterLine turns a target that is not HTTPS into a skip, so that it does not
// vanish, and passes every other line on byte for byte.
func filterLine(line stream.Line, writer *stream.Writer) error {
	if line.Type != stream.TypeTarget {
		return writer.Pass(line)
	}
	var target stream.Target
	if err := line.Decode(&target); err != nil {
		return err
	}
	if strings.HasPrefix(target.URL, "https://") {
		return writer.Pass(line)
	}
	// Replace keeps the fields that the skip does not set, such as "owner".
	return writer.Replace(line, stream.Skip{Stage: "https-only", Reason: "not-https", URL: target.URL})
}
