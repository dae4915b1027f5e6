package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/stream"
)

func (l *lab) writeLines(name string, lines []string) error {
	return os.WriteFile(l.path(name), []byte(strings.Join(lines, "\n")+"\n"), 0o666)
}

func (l *lab) writeRecords(name string, records iter.Seq[stream.Record]) error {
	file, err := os.Create(l.path(name))
	if err != nil {
		return err
	}
	w := stream.NewWriter(file)
	for record := range records {
		if err = w.Write(record); err != nil {
			break
		}
	}
	return errors.Join(err, w.Flush(), file.Close())
}

func (l *lab) eachLine(name string, handle func(stream.Line) error) error {
	file, err := os.Open(l.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	for reader := stream.NewReader(file); ; {
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = handle(line)
		}
		if err != nil {
			return err
		}
	}
}

// recordsIn returns a file's records of one type.
func recordsIn[R stream.Record](l *lab, name string) (records []R, err error) {
	err = l.eachLine(name, func(line stream.Line) error {
		var record R
		if line.Type != record.RecordType() {
			return nil
		}
		err := line.Decode(any(&record).(stream.Record))
		records = append(records, record)
		return err
	})
	return records, err
}

// holds verifies that the file "out" has n records of these types, and no failure.
func (l *lab) holds(n int, types ...stream.Type) func() error {
	return func() error {
		found := 0
		err := l.eachLine("out", func(line stream.Line) error {
			if line.Type == stream.TypeFailure {
				return fmt.Errorf("%.500s", line.Raw)
			} else if slices.Contains(types, line.Type) {
				found++
			}
			return nil
		})
		if err == nil && found != n {
			return fmt.Errorf("%d records of %v, want %d", found, types, n)
		}
		return err
	}
}

// says verifies that the file "out" has a text n times.
func (l *lab) says(n int, text string) func() error {
	return func() error {
		out, err := os.ReadFile(l.path("out"))
		if found := bytes.Count(out, []byte(text)); err == nil && found != n {
			return fmt.Errorf("the output has %q %d times, want %d", text, found, n)
		}
		return err
	}
}

// all verifies each thing in turn.
func all(steps ...func() error) func() error {
	return func() error {
		for _, step := range steps {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	}
}

func (l *lab) succeeds(script string) func() error {
	return func() error { return l.run(script) }
}
