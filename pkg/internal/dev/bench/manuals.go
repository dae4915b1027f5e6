package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

const (
	docRoot        = "/usr/share/doc/"
	postgresManual = "postgresql-doc-15/html"
	pythonManual   = "python3.11/html"
	nginxPath      = "/usr/sbin/nginx"
)

// manuals is the HTML of the two manuals, or an even sample of it.
type manuals struct {
	files []manualFile
	bytes int64
	// extracted is kept from one benchmark to the next.
	extracted []stream.Page
}

type manualFile struct {
	name string // under docRoot
	size int64
}

func readManuals(scale float64) (*manuals, error) {
	m, seen := new(manuals), 0
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		if seen++; float64(len(m.files)) >= float64(seen)*scale {
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			m.files, m.bytes = append(m.files, manualFile{strings.TrimPrefix(path, docRoot), info.Size()}), m.bytes+info.Size()
		}
		return err
	}
	err := errors.Join(filepath.WalkDir(docRoot+postgresManual, visit), filepath.WalkDir(docRoot+pythonManual, visit))
	return m, err
}

const nginxConfig = `daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
	access_log off; log_not_found off; sendfile on; keepalive_requests 1000000; default_type text/html;
	client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	server { listen %s; root %s; location /made/ { alias %s/; } }
}`

// serve starts nginx, and writes the manuals' addresses to the file "urls".
// The lab's own files are under /made/.
func (l *lab) serve() (site string, stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(l.ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	address := listener.Addr().String()
	site = "http://" + address + "/"
	var urls []string
	for _, file := range l.files {
		urls = append(urls, site+file.name)
	}
	config := fmt.Sprintf(nginxConfig, address, docRoot, l.dir)
	if err := errors.Join(listener.Close(), l.writeLines("urls", urls), l.writeLines("nginx.conf", []string{config})); err != nil {
		return "", nil, err
	}
	nginx := l.command(nginxPath, "-p", l.dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = os.Stderr
	if err := nginx.Start(); err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = nginx.Process.Signal(syscall.SIGTERM) // it may have ended already
		_ = nginx.Wait()
	}
	for range 500 {
		var conn net.Conn
		if conn, err = new(net.Dialer).DialContext(l.ctx, "tcp", address); err == nil {
			return site, stop, conn.Close()
		}
		time.Sleep(10 * time.Millisecond)
	}
	stop()
	return "", nil, fmt.Errorf("nginx did not start: %w", err)
}

// fetch lifts the limit on one host's connections to that on all of them.
const fetch = "cite-fetch --per-host 16 --ignore-robots"

// pages returns the manuals as citekit extracts them, in a fixed order.
func (l *lab) pages() ([]stream.Page, error) {
	if l.extracted != nil {
		return l.extracted, nil
	}
	_, stop, err := l.serve()
	if err != nil {
		return nil, err
	}
	defer stop()
	if err := all(l.succeeds(fetch+" --keep-order --no-original <urls >out"), l.holds(len(l.files), stream.TypePage))(); err != nil {
		return nil, err
	}
	l.extracted, err = recordsIn[stream.Page](l, "out")
	return l.extracted, err
}

var plainSentence = regexp.MustCompile(`^[A-Z][a-z]+(?:,? [A-Za-z0-9]+)+\.$`)

// sentencesOf returns the sentences of a text that have 10 to 36 words and no markup.
func sentencesOf(text string) (sentences []string) {
	for sentence := range strings.SplitSeq(strings.ReplaceAll(text, ". ", ".\n"), "\n") {
		if words := 1 + strings.Count(sentence, " "); 10 <= words && words <= 36 && plainSentence.MatchString(sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// sentences returns the plain sentences of all the manuals' pages.
func (l *lab) sentences() (sentences []string, err error) {
	pages, err := l.pages()
	for _, page := range pages {
		sentences = append(sentences, sentencesOf(page.Text)...)
	}
	if err == nil && len(sentences) == 0 {
		err = errors.New("the pages have no plain sentence; raise -scale")
	}
	return sentences, err
}
