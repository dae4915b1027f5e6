package transformer

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/model/local/kernel"
)

// The kinds of model, as config.json names them. DeBERTa-v3 is of the kind "deberta-v2".
const (
	bert    = "bert"
	deberta = "deberta-v2"
)

// config is the part of config.json that shapes the forward pass.
type config struct {
	Kind         string  `json:"model_type"`
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	MaxTokens    int     `json:"max_position_embeddings"`
	TokenTypes   int     `json:"type_vocab_size"`
	Epsilon      float32 `json:"layer_norm_eps"`
	Activation   string  `json:"hidden_act"`

	// BERT only.
	PositionKind string `json:"position_embedding_type"`
	IsDecoder    bool   `json:"is_decoder"`

	// DeBERTa only.
	Absolute         bool     `json:"position_biased_input"`
	Relative         bool     `json:"relative_attention"`
	MaxDistance      int      `json:"max_relative_positions"`
	Buckets          int      `json:"position_buckets"`
	SharesKeys       bool     `json:"share_att_key"`
	PositionTerms    nameList `json:"pos_att_type"`
	PositionNorm     nameList `json:"norm_rel_ebd"`
	PoolerActivation string   `json:"pooler_hidden_act"`
	ConvWidth        int      `json:"conv_kernel_size"`
	ConvActivation   string   `json:"conv_act"`
}

// nameList is written as ["a", "b"] or as "a|b".
type nameList []string

func (l *nameList) UnmarshalJSON(data []byte) error {
	var joined string
	if json.Unmarshal(data, &joined) != nil {
		return json.Unmarshal(data, (*[]string)(l))
	}
	*l = strings.Fields(strings.ReplaceAll(strings.ToLower(joined), "|", " "))
	return nil
}

var activations = map[string]func([]float32){"gelu": kernel.GELU, "tanh": tanh}

func tanh(x []float32) {
	for i, v := range x {
		x[i] = float32(math.Tanh(float64(v)))
	}
}

// readConfig gives absent fields the defaults that transformers gives them.
func readConfig(path string) (config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return config{}, err
	}
	c := config{
		MaxTokens: 512, TokenTypes: -1, Activation: "gelu", PositionKind: "absolute",
		Absolute: true, PoolerActivation: "gelu", ConvActivation: "tanh",
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return config{}, fmt.Errorf("%s: %w", path, err)
	}
	epsilon, types := float32(1e-7), 0
	if c.Kind == bert {
		epsilon, types, c.PoolerActivation = 1e-12, 2, "tanh"
	}
	if c.Epsilon == 0 {
		c.Epsilon = epsilon
	}
	if c.TokenTypes < 0 {
		c.TokenTypes = types
	}
	if c.MaxDistance < 1 {
		c.MaxDistance = c.MaxTokens
	}
	if err := c.check(); err != nil {
		return config{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (c *config) check() error {
	switch {
	case c.Kind != bert && c.Kind != deberta:
		return fmt.Errorf("model_type is %q, and only %q (which includes DeBERTa-v3) and %q can be run", c.Kind, deberta, bert)
	case min(c.Hidden, c.Intermediate, c.Layers, c.Heads, c.MaxTokens) < 1 || c.Epsilon < 0:
		return errors.New("a size is missing or is not above zero")
	case c.Hidden%c.Heads != 0:
		return fmt.Errorf("hidden_size %d is not a multiple of num_attention_heads %d", c.Hidden, c.Heads)
	case c.PositionKind != "absolute":
		return fmt.Errorf("position_embedding_type is %q, and only \"absolute\" can be run", c.PositionKind)
	case c.IsDecoder:
		return errors.New("is_decoder is set, and only encoders can be run")
	case c.ConvWidth > 0 && c.ConvWidth%2 == 0:
		return fmt.Errorf("conv_kernel_size %d is not odd", c.ConvWidth)
	case c.Buckets > 0 && (c.Buckets < 2 || c.MaxDistance-1 <= c.Buckets/2):
		return fmt.Errorf("position_buckets %d does not suit distances up to %d", c.Buckets, c.MaxDistance)
	}
	for _, name := range []string{c.Activation, c.PoolerActivation, c.ConvActivation} {
		if activations[name] == nil {
			return fmt.Errorf("the activation %q cannot be run, only \"gelu\" and \"tanh\"", name)
		}
	}
	return nil
}

func (c *config) headSize() int { return c.Hidden / c.Heads }
