package transformer

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// fixtures are the models that testdata/generate.py writes.
var fixtures = []string{"deberta-v3", "deberta-v2", "bert", "bert-classifier"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, dir string) *Model {
	t.Helper()
	m, err := Load(dir)
	must(t, err)
	t.Cleanup(func() { must(t, m.Close()) })
	return m
}

// readCases returns a fixture's inputs, shortest first, and PyTorch's outputs.
func readCases(t *testing.T, fixture string) (inputs []Input, outputs [][]float32) {
	data, err := os.ReadFile(filepath.Join("testdata", fixture, "cases.json"))
	must(t, err)
	var cases []struct {
		Input
		Want []float32
	}
	must(t, json.Unmarshal(data, &cases))
	for _, c := range cases {
		inputs, outputs = append(inputs, c.Input), append(outputs, c.Want)
	}
	return inputs, outputs
}

func TestAgreesWithPyTorch(t *testing.T) {
	for _, fixture := range fixtures {
		inputs, want := readCases(t, fixture)
		got, err := load(t, filepath.Join("testdata", fixture)).Run(t.Context(), inputs)
		must(t, err)
		for i, in := range inputs {
			if !slices.EqualFunc(got[i], want[i], func(a, b float32) bool { return math.Abs(float64(a-b)) < 2e-5 }) {
				t.Errorf("%s, %d tokens: got %v, want %v", fixture, len(in.IDs), got[i], want[i])
			}
		}
	}
}

func TestSameResultHoweverSplit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, fixture := range fixtures {
		inputs, _ := readCases(t, fixture)
		runtime.GOMAXPROCS(1)
		want, err := load(t, filepath.Join("testdata", fixture)).Run(t.Context(), inputs)
		must(t, err)
		for _, cores := range []int{2, 3, 20} {
			runtime.GOMAXPROCS(cores)
			// Each input is longer than the last, and so needs more positions to be projected.
			m := load(t, filepath.Join("testdata", fixture))
			var got [][]float32
			for batch := range slices.Chunk(inputs, 1+cores%2*2) {
				outputs, err := m.Run(t.Context(), batch)
				must(t, err)
				got = append(got, outputs...)
			}
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("%s on %d cores: got %v, want %v", fixture, cores, got, want)
			}
		}
	}
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestBadInputs(t *testing.T) {
	m := load(t, "testdata/bert")
	for want, in := range map[string]Input{
		"no tokens":         {},
		"at most 64":        {IDs: make([]int32, 65)},
		"no token 20":       {IDs: []int32{20}},
		"no token -1":       {IDs: []int32{-1}},
		"no token type 2":   {IDs: []int32{1}, Types: []int32{2}},
		"but 1 token types": {IDs: []int32{1, 1}, Types: []int32{0}},
	} {
		_, err := m.Run(t.Context(), []Input{{IDs: []int32{1}}, in})
		checkError(t, err, want)
	}
}

func TestCancel(t *testing.T) {
	m, inputs := load(t, "testdata/deberta-v3"), []Input{{IDs: []int32{1, 2}}}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Run(ctx, inputs); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from a cancelled run", err)
	}
	_, err := m.Run(t.Context(), inputs)
	must(t, err)
}

// edited returns a copy of the DeBERTa-v3 fixture, with one file changed.
func edited(t *testing.T, name string, edit func([]byte) []byte) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/deberta-v3")))
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, name), edit(data), 0o666))
	return dir
}

func withField(t *testing.T, field string) string {
	return edited(t, "config.json", func(data []byte) []byte {
		return append(data[:bytes.LastIndexByte(data, '}')], ","+field+"}"...)
	})
}

func TestBadConfigs(t *testing.T) {
	for field, want := range map[string]string{
		`"model_type": "roberta"`:                   `model_type is "roberta"`,
		`"hidden_size": "16"`:                       "config.json: json",
		`"hidden_size": 4000000000000`:              "config.json calls for",
		`"intermediate_size": -1`:                   "not above zero",
		`"num_attention_heads": 0`:                  "not above zero",
		`"num_attention_heads": 3`:                  "not a multiple",
		`"num_hidden_layers": 4000000000000`:        `layer.2.attention.self.query_proj.weight" is missing`,
		`"position_buckets": 1`:                     "does not suit",
		`"position_buckets": 200`:                   "does not suit",
		`"position_buckets": 30`:                    "config.json calls for",
		`"position_embedding_type": "relative_key"`: "position_embedding_type",
		`"is_decoder": true`:                        "only encoders",
		`"conv_kernel_size": 2`:                     "not odd",
		`"hidden_act": "swish"`:                     `"swish"`,
	} {
		_, err := Load(withField(t, field))
		checkError(t, err, want)
	}
}

func TestTermsJoinedByBars(t *testing.T) {
	if m := load(t, withField(t, `"pos_att_type": "P2C | c2p"`)); !slices.Equal(m.PositionTerms, nameList{"p2c", "c2p"}) {
		t.Errorf("got the terms %q", m.PositionTerms)
	}
}

func TestDamagedWeights(t *testing.T) {
	dir := edited(t, "model.safetensors", func(data []byte) []byte {
		start := 8 + int(binary.LittleEndian.Uint64(data))
		return append(data[:start], bytes.Repeat([]byte{0xff}, len(data)-start)...)
	})
	_, err := load(t, dir).Run(t.Context(), []Input{{IDs: []int32{1, 2}}})
	checkError(t, err, "weights are damaged")
}
