package transformer

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/citekit/citekit/pkg/internal/model/local/kernel"
	"github.com/citekit/citekit/pkg/internal/model/local/safetensors"
	"github.com/citekit/citekit/pkg/internal/sys/parallel"
)

// linear is a fully connected layer.
type linear struct {
	weights kernel.Packed
	bias    []float32
}

// norm is a layer normalisation.
type norm struct {
	gain, bias []float32
	epsilon    float32
}

// layer is one block of the encoder.
type layer struct {
	query, key, value, attended, expand, contract *linear
	attentionNorm, outputNorm                     norm
	// Either is nil if the model's attention lacks that term.
	positionKeys, positionQueries *projection
}

// Load reads config.json and model.safetensors from a folder.
// The second stays open until [Model.Close], because embeddings are read as they are needed.
func Load(dir string) (*Model, error) {
	c, err := readConfig(filepath.Join(dir, "config.json"))
	if err != nil {
		return nil, err
	}
	file, err := os.Open(filepath.Join(dir, "model.safetensors"))
	if err != nil {
		return nil, err
	}
	m := &Model{config: c, file: file, turn: make(chan struct{}, 1)}
	if err := m.load(); err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return m, nil
}

func (m *Model) load() error {
	info, err := m.file.Stat()
	if err != nil {
		return err
	}
	file, err := safetensors.Parse(m.file, info.Size())
	if err != nil {
		return err
	}
	l := &loader{config: &m.config, file: file}
	// A model with a head keeps its encoder under a prefix.
	var base string
	for _, prefix := range []string{"bert.", "deberta."} {
		if file.Has(prefix + "embeddings.word_embeddings.weight") {
			base = prefix
		}
	}
	m.loadEmbeddings(l, base+"embeddings.")
	m.loadEncoder(l, base+"encoder.")
	if file.Has("classifier.weight") {
		pooler := "pooler.dense"
		if m.Kind == bert {
			pooler = base + pooler
		}
		m.pooler = l.linear(pooler, m.Hidden, m.Hidden)
		m.classifier = l.linear("classifier", anySize, m.Hidden)
	}
	return l.finish()
}

func (m *Model) loadEmbeddings(l *loader, prefix string) {
	m.words = l.tensor(prefix+"word_embeddings.weight", anySize, m.Hidden)
	if m.Absolute {
		m.places = l.tensor(prefix+"position_embeddings.weight", m.MaxTokens, m.Hidden)
	}
	if m.TokenTypes > 0 {
		m.types = l.tensor(prefix+"token_type_embeddings.weight", m.TokenTypes, m.Hidden)
	}
	m.embeddingNorm = l.norm(prefix + "LayerNorm")
}

func (m *Model) loadEncoder(l *loader, prefix string) {
	if m.Relative {
		m.positions = l.positions(prefix)
	}
	if m.ConvWidth > 0 {
		m.conv = l.linear(prefix+"conv.conv", m.Hidden, m.Hidden, m.ConvWidth)
		m.convNorm = l.norm(prefix + "conv.LayerNorm")
	}
	for i := 0; i < m.Layers && l.err == nil; i++ {
		m.layers = append(m.layers, l.layer(fmt.Sprintf("%slayer.%d.", prefix, i)))
	}
}

// loader finds tensors and checks their shapes. It keeps the first error, and then finds nothing.
type loader struct {
	*config
	file *safetensors.File
	err  error
	// packing is the slow part, which finish runs on all cores.
	packing []func() error
}

// anySize, as a first dimension, leaves it to the file.
const anySize = -1

func (l *loader) tensor(name string, shape ...int) *safetensors.Tensor {
	if l.err != nil {
		return nil
	}
	var t *safetensors.Tensor
	if t, l.err = l.file.Tensor(name); l.err != nil {
		return nil
	}
	if shape[0] == anySize && len(t.Shape) > 0 {
		shape[0] = t.Shape[0]
	}
	if !slices.Equal(t.Shape, shape) {
		l.err = fmt.Errorf("tensor %q has the shape %v, but config.json calls for %v", name, t.Shape, shape)
		return nil
	}
	return t
}

func (l *loader) values(name string, shape ...int) []float32 {
	t := l.tensor(name, shape...)
	if t == nil {
		return nil
	}
	values := make([]float32, product(t.Shape))
	l.err = t.Read(values, 0)
	return values
}

func product(shape []int) int {
	n := 1
	for _, size := range shape {
		n *= size
	}
	return n
}

func (l *loader) norm(name string) norm {
	return norm{l.values(name+".weight", l.Hidden), l.values(name+".bias", l.Hidden), l.Epsilon}
}

// linear takes the shape of the weights: the outputs, and then the inputs.
func (l *loader) linear(name string, shape ...int) *linear {
	t := l.tensor(name+".weight", shape...)
	if t == nil {
		return nil
	}
	outputs, inputs := t.Shape[0], product(t.Shape[1:])
	dense := &linear{bias: l.values(name+".bias", outputs)}
	l.packing = append(l.packing, func() error {
		dense.weights.Resize(inputs, outputs)
		rows := make([]float32, min(kernel.Panel, outputs)*inputs)
		for from := 0; from < outputs; from += kernel.Panel {
			n := min(kernel.Panel, outputs-from)
			if err := t.Read(rows[:n*inputs], from*inputs); err != nil {
				return err
			}
			dense.weights.SliceCols(from, from+n).SetTransposed(kernel.Matrix{Data: rows, Rows: n, Cols: inputs, Stride: inputs})
		}
		return nil
	})
	return dense
}

func (l *loader) layer(prefix string) *layer {
	square := func(name string) *linear { return l.linear(prefix+name, l.Hidden, l.Hidden) }
	var suffix string
	if l.Kind == deberta {
		suffix = "_proj"
	}
	y := &layer{
		query:         square("attention.self.query" + suffix),
		key:           square("attention.self.key" + suffix),
		value:         square("attention.self.value" + suffix),
		attended:      square("attention.output.dense"),
		attentionNorm: l.norm(prefix + "attention.output.LayerNorm"),
		expand:        l.linear(prefix+"intermediate.dense", l.Intermediate, l.Hidden),
		contract:      l.linear(prefix+"output.dense", l.Hidden, l.Intermediate),
		outputNorm:    l.norm(prefix + "output.LayerNorm"),
	}
	project := func(term, name string, shared *linear) *projection {
		switch {
		case !l.Relative || !slices.Contains(l.PositionTerms, term):
			return nil
		case l.SharesKeys:
			return &projection{by: shared}
		}
		return &projection{by: square(name)}
	}
	y.positionKeys = project("c2p", "attention.self.pos_key_proj", y.key)
	y.positionQueries = project("p2c", "attention.self.pos_query_proj", y.query)
	return y
}

func (l *loader) positions(prefix string) *positions {
	p := &positions{span: l.MaxDistance, maxDistance: l.MaxDistance}
	if l.Buckets > 0 {
		p.span, p.exact = l.Buckets, l.Buckets/2
	}
	values := l.values(prefix+"rel_embeddings.weight", 2*p.span, l.Hidden)
	p.embeddings = kernel.Matrix{Data: values, Rows: 2 * p.span, Cols: l.Hidden, Stride: l.Hidden}
	if slices.Contains(l.PositionNorm, "layer_norm") {
		if n := l.norm(prefix + "LayerNorm"); l.err == nil {
			n.apply(p.embeddings)
		}
	}
	return p
}

func (l *loader) finish() error {
	if l.err != nil {
		return l.err
	}
	errs := make([]error, len(l.packing))
	parallel.Times(len(errs), func(i int) { errs[i] = l.packing[i]() })
	return cmp.Or(errs...)
}
