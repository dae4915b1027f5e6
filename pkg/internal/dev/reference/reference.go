//go:build unix

// Package reference runs a model both with citekit's runtime and with transformers
// on PyTorch, so that tests and benchmarks can compare the two.
package reference

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/citekit/citekit/pkg/internal/model/hub"
	"github.com/citekit/citekit/pkg/internal/model/local/tokenizer"
	"github.com/citekit/citekit/pkg/internal/model/local/transformer"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Tolerance is how far an output may be from PyTorch's.
const Tolerance = 0.01

// Request asks for a model's outputs.
type Request struct {
	Dir     string      `json:"dir"`
	Pairs   [][2]string `json:"pairs"`
	Threads int         `json:"threads"`
	Batch   int         `json:"batch"` // pairs in a call
}

// Response has an input and an output for each pair. Its times leave out
// loading, tokenizing, and one run of the longest pair to warm up.
type Response struct {
	Inputs  []transformer.Input `json:"inputs"`
	Outputs [][]float32         `json:"outputs"`
	Wall    time.Duration       `json:"wall"`
	CPU     time.Duration       `json:"cpu"`
}

// Download returns the folder of a model in the user's cache, and fetches it if need be.
func Download(ctx context.Context, name string) (string, error) {
	s, err := settings.Load()
	if err != nil {
		return "", err
	}
	m, err := hub.Find(name)
	if err != nil {
		return "", err
	}
	return m.Ensure(ctx, s)
}

//go:embed reference.py
var script string

// PyTorch answers with the Python that CITEKIT_TORCH_PYTHON names, or else with python3.
func PyTorch(ctx context.Context, r Request) (response Response, err error) {
	request, err := json.Marshal(r)
	if err != nil {
		return response, err
	}
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("CITEKIT_TORCH_PYTHON"), "python3"), "-c", script)
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr, cmd.Env = bytes.NewReader(request), &complaints, append(os.Environ(), "HF_HUB_OFFLINE=1")
	out, err := cmd.Output()
	if err != nil {
		return response, fmt.Errorf("running PyTorch (set CITEKIT_TORCH_PYTHON to a Python with torch and transformers): %w\n%s", err, &complaints)
	}
	err = json.Unmarshal(out, &response)
	return response, err
}

// Citekit answers with citekit's tokenizer and runtime, in this process.
func Citekit(ctx context.Context, r Request) (response Response, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(r.Threads))
	if response.Inputs, err = tokenize(r); err != nil {
		return response, err
	}
	model, err := transformer.Load(r.Dir)
	if err != nil {
		return response, err
	}
	defer model.Close() //nolint:errcheck // it was only read
	longest := slices.MaxFunc(response.Inputs, func(a, b transformer.Input) int { return len(a.IDs) - len(b.IDs) })
	if _, err := model.Run(ctx, []transformer.Input{longest}); err != nil {
		return response, err
	}
	began, used := time.Now(), cpuTime()
	for batch := range slices.Chunk(response.Inputs, r.Batch) {
		outputs, err := model.Run(ctx, batch)
		if err != nil {
			return response, err
		}
		response.Outputs = append(response.Outputs, outputs...)
	}
	response.Wall, response.CPU = time.Since(began), cpuTime()-used
	return response, nil
}

func tokenize(r Request) ([]transformer.Input, error) {
	data, err := os.ReadFile(filepath.Join(r.Dir, hub.TokenizerFile))
	if err != nil {
		return nil, err
	}
	t, err := tokenizer.Parse(data)
	if err != nil {
		return nil, err
	}
	inputs := make([]transformer.Input, len(r.Pairs))
	for i, pair := range r.Pairs {
		inputs[i].IDs, inputs[i].Types = t.Pair(t.Encode(pair[0]), t.Encode(pair[1]))
	}
	return inputs, nil
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Compare returns the largest difference between two responses' outputs.
// It is an error if that is over [Tolerance], or if any token differs.
func Compare(r Request, ours, theirs Response) (largest float64, err error) {
	for i, pair := range r.Pairs {
		if a, b := ours.Inputs[i], theirs.Inputs[i]; !slices.Equal(a.IDs, b.IDs) || !slices.Equal(a.Types, b.Types) {
			return 0, fmt.Errorf("%+q has the tokens %v, but %v in transformers", pair, a, b)
		}
		if !slices.EqualFunc(ours.Outputs[i], theirs.Outputs[i], func(a, b float32) bool {
			largest = max(largest, math.Abs(float64(a-b)))
			return largest <= Tolerance
		}) {
			return 0, fmt.Errorf("%+q gives %v, but %v in PyTorch", pair, ours.Outputs[i], theirs.Outputs[i])
		}
	}
	return largest, nil
}
