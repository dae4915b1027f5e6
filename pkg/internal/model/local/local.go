// Package local runs small language models inside citekit: a [Classifier] that says
// whether one text entails another, and an [Embedder].
//
// # Promises
//
// No text leaves the machine. A result is computed once for a model's content and an
// input, and the tokenizer and the weights load only when a result is missing.
package local

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/model/hub"
	"github.com/citekit/citekit/pkg/internal/model/local/tokenizer"
	"github.com/citekit/citekit/pkg/internal/model/local/transformer"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// IsUnavailable reports whether err says that a rightly named model cannot be had now,
// so that the caller may go on by words. Any other error is the user's to mend.
func IsUnavailable(err error) bool { return failure.Is(err, hub.Unavailable) }

// IsLocal reports whether an embed-model runs here, and not on the model server: it is
// a known name, a model's folder, or an OWNER/NAME that was pulled.
func IsLocal(name string) bool {
	if IsFolder(name) || hub.Known(name) != nil {
		return true
	}
	m, err := hub.Find(name)
	return err == nil && m.Revision != ""
}

// IsFolder reports whether a model's name is a path. A known name never is, so that a
// project cannot put a folder of its own in the default's place.
func IsFolder(name string) bool {
	if name == "" || hub.Known(name) != nil {
		return false
	}
	_, err := os.Stat(filepath.Join(name, hub.ConfigFile))
	return err == nil || filepath.IsAbs(name) || strings.HasPrefix(name, ".") || strings.HasSuffix(name, "/")
}

// A model is what a classifier and an embedder share.
type model struct {
	name, dir string
	content   string // the hash of all its files
	description
	results *resultCache

	mu        sync.Mutex // one run already uses every core
	tokenizer *tokenizer.Tokenizer
	network   *transformer.Model
}

func open(ctx context.Context, name string, s *settings.Values) (m *model, err error) {
	m = &model{dir: name}
	if IsFolder(name) {
		if m.dir, err = filepath.Abs(name); err != nil {
			return nil, err
		}
		m.name = filepath.Base(m.dir)
	} else {
		remote, err := hub.Find(name)
		if err != nil {
			return nil, err
		}
		m.name = remote.Name()
		if m.dir, err = remote.Ensure(ctx, s); err != nil {
			return nil, err
		}
	}
	if m.content, err = hashContent(m.dir); err != nil {
		return nil, m.unusable(err)
	}
	if m.description, err = readDescription(m.dir); err != nil {
		return nil, m.unusable(err)
	}
	return m, nil
}

func hashContent(dir string) (string, error) {
	var sums strings.Builder
	for _, file := range hub.Files {
		sum, err := hub.Hash(filepath.Join(dir, file))
		if err != nil {
			return "", err
		}
		sums.WriteString(sum)
	}
	return digest.Of(sums.String()), nil
}

// Name returns the model's name, or the name of its folder.
func (m *model) Name() string { return m.name }

// ID returns a hash that changes whenever the model's results might.
func (m *model) ID() string {
	return digest.Of(fmt.Sprintf("%d %s %q %q %d", resultsVersion, m.content, m.Template, m.Labels, m.MaxTokens))
}

// Close releases the weights. A later call that needs them loads them again.
func (m *model) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	network := m.network
	if m.network, m.tokenizer = nil, nil; network == nil {
		return nil
	}
	return network.Close()
}

func (m *model) unusable(err error) error {
	return failure.New("bad-model", "the model %s cannot be used: %v", m.name, err).
		WithRemedy("choose a DeBERTa-v3 classifier to judge claims, or a BERT encoder to rank passages, with the files %s", strings.Join(hub.Files, ", "))
}

func (m *model) load() error {
	if m.network != nil {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(m.dir, hub.TokenizerFile))
	if err != nil {
		return err
	}
	if m.tokenizer, err = tokenizer.Parse(data); err != nil {
		return fmt.Errorf("%s: %w", hub.TokenizerFile, err)
	}
	m.network, err = transformer.Load(m.dir)
	return err
}

// resultsOf returns the result for each key. It gives compute the indexes of those that
// the cache lacks, a batch at a time, so that an interrupted run keeps what it has done.
func (m *model) resultsOf(ctx context.Context, keys []key, batchSize int, compute func(indexes []int) ([][]float32, error)) ([][]float32, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	found := make(map[key][]float32, len(keys))
	var missing []int
	for i, k := range keys {
		if _, seen := found[k]; !seen {
			if found[k] = m.results.get(k); found[k] == nil {
				missing = append(missing, i)
			}
		}
	}
	for batch := range slices.Chunk(missing, batchSize) {
		if err := m.load(); err != nil {
			return nil, m.unusable(err)
		}
		computed, err := compute(batch)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, m.unusable(err)
		}
		for n, i := range batch {
			found[keys[i]] = computed[n]
			m.results.put(keys[i], computed[n])
		}
	}
	results := make([][]float32, len(keys))
	for i, k := range keys {
		results[i] = slices.Clone(found[k])
	}
	return results, nil
}

// run returns the network's outputs, each of which must be width finite numbers.
func (m *model) run(ctx context.Context, inputs []transformer.Input, width int) ([][]float32, error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	outputs, err := m.network.Run(ctx, inputs)
	if err != nil {
		return nil, err
	}
	for _, output := range outputs {
		if len(output) != width || slices.ContainsFunc(output, isNotFinite) {
			return nil, fmt.Errorf("its output is not %d finite numbers", width)
		}
	}
	return outputs, nil
}

func isNotFinite(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) }
