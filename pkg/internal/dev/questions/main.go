// Questions measures how often a report cites the page that answers.
//
//	go run ./pkg/internal/dev/questions [-research] MANUAL FILE.tsv...
//
// Each line of a file is a question, a tab, and the names of the pages in the
// folder MANUAL that answer it, or "-" if none does. It runs the cite on PATH.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var listedSource = regexp.MustCompile(`(?m)^\d+\. \[E-\d+\] .*/([^/\n]+?)\.(?:html|rst\.txt|txt)\x60`)

func main() {
	research := flag.Bool("research", false, "run cite research in a new project for each question, in place of cite ask")
	if flag.Parse(); flag.NArg() < 2 {
		log.Fatal("name the manual's folder, and files of questions")
	}
	if err := run(context.Background(), *research, flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, research bool, manual string, files []string) error {
	manual, err := filepath.Abs(manual)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "questions")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the system clears its own temporary folder
	ask := func(question string) ([]byte, error) { return cite(ctx, dir, "ask", question) }
	if research {
		ask = func(question string) ([]byte, error) {
			if err := os.RemoveAll(filepath.Join(dir, "research")); err != nil {
				return nil, err
			}
			return cite(ctx, dir, "research", question, "--provider", "local:"+manual)
		}
	} else if _, err = cite(ctx, dir, "init"); err == nil {
		_, err = cite(ctx, dir, "collect", manual)
	}
	for i := 0; err == nil && i < len(files); i++ {
		err = measure(files[i], ask)
	}
	return err
}

func cite(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return exec.CommandContext(ctx, "cite", append([]string{"-C", dir}, args...)...).Output()
}

func measure(file string, ask func(question string) ([]byte, error)) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var answerable, found, refused, unanswerable, declined int
	for line := range strings.Lines(string(data)) {
		question, pages, labelled := strings.Cut(strings.TrimSpace(line), "\t")
		if !labelled {
			continue
		}
		report, err := ask(question)
		sources := listedSource.FindAllStringSubmatch(string(report), 3)
		if exit, ended := errors.AsType[*exec.ExitError](err); err != nil && (!ended || exit.ExitCode() != 1 || sources != nil) {
			return fmt.Errorf("%s: it broke, or failed its own audit: %w", question, err)
		}
		var names []string
		for _, source := range sources {
			names = append(names, source[1])
		}
		if pages == "-" {
			unanswerable++
		} else {
			answerable++
		}
		switch {
		case pages == "-" && names == nil:
			declined++
			continue
		case slices.ContainsFunc(strings.Fields(pages), func(page string) bool { return slices.Contains(names, page) }):
			found++
			continue
		case names == nil:
			refused++
		}
		fmt.Printf("  %s wants %s, got %v\n", question, pages, names)
	}
	fmt.Printf("%s: %d of %d among the first three sources, %d wrongly not found; %d of %d rightly not found\n",
		filepath.Base(file), found, answerable, refused, declined, unanswerable)
	return nil
}
