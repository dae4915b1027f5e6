package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/userstate"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
)

const (
	// branch is the revision of a model whose hub names no commit.
	branch = "main"
	// greetingTimeout bounds the first request, so that a hub that is out of reach costs little.
	greetingTimeout = 8 * time.Second
	// Megabyte is the unit in which sizes are shown.
	Megabyte = 1_000_000
)

var commitName = regexp.MustCompile(`^[0-9a-f]{40}$`)

// A download brings one model's files into its folder.
type download struct {
	*Model
	dir    string
	hub    *url.URL
	client *web.Client
}

func (m *Model) download(ctx context.Context, s *settings.Values, dir string) (err error) {
	d := &download{Model: m, dir: dir}
	if d.hub, err = urls.Parse(s.ModelHub); err != nil {
		return failure.New("bad-setting", "%q is not the address of a model hub", urls.Redact(s.ModelHub)).
			WithRemedy("write HF_ENDPOINT or model-hub like https://huggingface.co")
	}
	if d.client, err = web.New(s, []string{d.hub.Hostname()}); err != nil {
		return err
	}
	revision, err := d.greet(ctx, s)
	if err != nil {
		return err
	}
	bar := terminal.StartProgress("downloading MB")
	defer bar.Stop()
	unlock, err := lock(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	// Another process may have done the work meanwhile.
	if err := m.readPin(); err != nil || m.IsDownloaded() {
		return err
	}
	m.Revision = cmp.Or(m.Revision, revision)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	d.announce()
	for _, file := range Files {
		if !m.has(dir, file) {
			if err := d.fetch(ctx, file, bar); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *download) announce() {
	size := ""
	if d.isKnown() {
		size = fmt.Sprintf(" (%d MB)", d.Size()/Megabyte)
	}
	terminal.NewPrinter(os.Stderr, os.Stderr).Line(terminal.Plain.Of("downloading the model %s%s from %s, once", d.Name(), size, d.hub.Host))
}

func (d *download) address(file string) string {
	return d.hub.JoinPath(d.Repository, "resolve", cmp.Or(d.Revision, branch), file).String()
}

// greet asks once for the smallest file, and returns the revision that the hub serves.
func (d *download) greet(ctx context.Context, s *settings.Values) (revision string, err error) {
	hasty := *s
	hasty.Timeout, hasty.Retries = min(s.Timeout, greetingTimeout), 0
	hasty.MaxBytes = settings.Defaults().MaxBytes
	client, err := web.New(&hasty, []string{d.hub.Hostname()})
	if err != nil {
		return "", err
	}
	response, err := client.Do(ctx, web.Request{URL: d.address(ConfigFile)})
	switch {
	case err != nil:
		return "", err
	case !response.IsSuccess():
		return "", d.statusError(ConfigFile, response)
	case !json.Valid(response.Body): // such as a network's login page
		return "", fmt.Errorf("%s does not answer as a model hub", d.hub.Host)
	}
	if commit := response.Header.Get("X-Repo-Commit"); commitName.MatchString(commit) {
		return commit, nil
	}
	return branch, nil
}

func (d *download) statusError(file string, response *web.Response) error {
	// The hub answers 401 for a model that does not exist, as for a private one.
	isAbsent := response.Status == http.StatusNotFound || response.Status == http.StatusUnauthorized
	if _, wasFetched := d.Pins[file]; isAbsent && !wasFetched {
		return failure.New("bad-setting", "%s has no public model %s with a %s", d.hub.Host, d.Repository, file).
			WithRemedy("check the name, or give a folder that holds %s, %s and %s", ConfigFile, TokenizerFile, WeightsFile)
	}
	return fmt.Errorf("%s answers %d for %s", d.hub.Host, response.Status, file)
}

// fetch downloads a file, and gives it its name if it is the pinned one. A file
// without a pin gets one.
func (d *download) fetch(ctx context.Context, file string, bar *terminal.Progress) error {
	pin, isPinned := d.Pins[file]
	p := &partial{path: filepath.Join(d.dir, file+"."+d.Revision+".part"), size: pin.Size, bar: bar}
	if !isPinned && d.Revision == branch { // the rest might be of a newer file
		if err := os.RemoveAll(p.path); err != nil {
			return err
		}
	}
	isResumed := p.length() > 0
	if err := d.transfer(ctx, file, p); err != nil {
		return err
	}
	sum, err := hashFile(p.path)
	if err != nil {
		return err
	}
	if isPinned && sum != pin.SHA256 {
		if err := os.Remove(p.path); err != nil {
			return err
		}
		if isResumed { // the fault may be in what was kept
			return d.fetch(ctx, file, bar)
		}
		return failure.New(Unavailable, "%s of %s from %s does not have its pinned SHA-256, so it is not used", file, d.Name(), d.hub.Host).
			WithRemedy("check the mirror that HF_ENDPOINT or model-hub names")
	}
	if !isPinned {
		d.Pins[file] = Pin{p.length(), sum}
		if err := userstate.Save(filepath.Join(d.dir, pinFile), d.Model); err != nil {
			return err
		}
	}
	return os.Rename(p.path, filepath.Join(d.dir, file))
}

// transfer asks for the rest of a file, again for as long as each request gets further.
func (d *download) transfer(ctx context.Context, file string, p *partial) error {
	for {
		had := p.length()
		header := http.Header{"Accept-Encoding": {"identity"}}
		if had > 0 {
			// A byte that is already here keeps the range valid for a part that is whole.
			header.Set("Range", fmt.Sprintf("bytes=%d-", had-1))
		}
		response, err := d.client.Do(ctx, web.Request{URL: d.address(file), Header: header, Stream: p.receive})
		switch {
		case p.diskError != nil:
			return p.diskError
		case err != nil && (ctx.Err() != nil || p.length() <= had):
			return err
		case err != nil:
		case response.IsSuccess():
			return nil
		case response.Status == http.StatusRequestedRangeNotSatisfiable && had > 0:
			if err := os.Remove(p.path); err != nil {
				return err
			}
		default:
			return d.statusError(file, response)
		}
	}
}
