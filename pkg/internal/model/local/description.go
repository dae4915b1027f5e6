package local

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/model/hub"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// descriptionFile is where a model's folder may say what config.json does not.
const descriptionFile = "citekit.json"

// A description says how to ask a model, and how to read its answer.
type description struct {
	// Template makes one text of a premise and a hypothesis. Without it they go in as a pair.
	Template string `json:"template"`
	// Labels names a classifier's outputs, in order.
	Labels    []string `json:"labels"`
	MaxTokens int      `json:"max_tokens"`
	// Multilingual says that it reads more than English. A large vocabulary says so too.
	Multilingual bool `json:"multilingual"`

	isClassifier bool
	hiddenSize   int
}

// The tokens that a model reads, unless its description says otherwise. Sentence
// encoders are trained on shorter texts than they have positions for.
const classifierTokens, encoderTokens = 512, 256

// multilingualVocabulary lies between the tokens of DeBERTa-v3 (128,100) and of mDeBERTa (251,000).
const multilingualVocabulary = 200_000

func readDescription(dir string) (d description, err error) {
	var config struct {
		Architectures []string          `json:"architectures"`
		Labels        map[string]string `json:"id2label"`
		HiddenSize    int               `json:"hidden_size"`
		Positions     int               `json:"max_position_embeddings"`
		Vocabulary    int               `json:"vocab_size"`
	}
	data, err := os.ReadFile(filepath.Join(dir, hub.ConfigFile))
	if err == nil {
		err = json.Unmarshal(data, &config)
	}
	if err != nil {
		return d, fmt.Errorf("%s: %w", hub.ConfigFile, err)
	}
	d.Multilingual = config.Vocabulary >= multilingualVocabulary
	if err := d.readOwnFile(dir); err != nil {
		return d, fmt.Errorf("%s: %w", descriptionFile, err)
	}
	d.hiddenSize = config.HiddenSize
	d.isClassifier = slices.ContainsFunc(config.Architectures, func(name string) bool { return strings.HasSuffix(name, "ForSequenceClassification") })
	usual := encoderTokens
	if d.isClassifier {
		usual = classifierTokens
	}
	d.MaxTokens = cmp.Or(d.MaxTokens, min(usual, cmp.Or(config.Positions, usual)))
	if d.Labels == nil {
		for i := range cmp.Or(len(config.Labels), 2) { // a config leaves out two unnamed labels
			d.Labels = append(d.Labels, cmp.Or(config.Labels[strconv.Itoa(i)], strconv.Itoa(i)))
		}
	}
	return d, nil
}

func (d *description) readOwnFile(dir string) error {
	data, err := os.ReadFile(filepath.Join(dir, descriptionFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	object, problems := textfile.JSONObject(data)
	if len(problems) > 0 {
		return errors.New(problems[0].Message)
	}
	decoder := json.NewDecoder(strings.NewReader(object.Raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(d); err != nil {
		return err
	}
	switch {
	case d.Template != "" && (strings.Count(d.Template, premiseMark) != 1 || strings.Count(d.Template, hypothesisMark) != 1):
		return fmt.Errorf("the template must hold %s and %s, once each", premiseMark, hypothesisMark)
	case d.MaxTokens < 0:
		return errors.New("max_tokens is negative")
	}
	return nil
}

// A meaning is what a label says, and its place in a cached result.
type meaning int

const (
	entails meaning = iota
	neutral
	contradicts
	meaningCount
)

var labelMeanings = map[string]meaning{
	"entailment": entails, "entailed": entails, "supported": entails, "supports": entails, "consistent": entails,
	"neutral": neutral, "not_entailment": neutral, "non_entailment": neutral, "unsupported": neutral, "not_enough_info": neutral,
	"contradiction": contradicts, "contradicted": contradicts, "refuted": contradicts, "refutes": contradicts,
}

// meanings returns what each label says. Of two labels, the one that does not entail is
// neutral, and if they are only numbered, the second entails.
func (d *description) meanings() ([]meaning, error) {
	var meanings []meaning
	for _, label := range d.Labels {
		label = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(label))
		m, known := labelMeanings[label]
		switch {
		case len(d.Labels) != 2:
		case strings.TrimPrefix(label, "label_") == "1":
			m, known = entails, true
		case !known || m == contradicts:
			m, known = neutral, true
		}
		if known {
			meanings = append(meanings, m)
		}
	}
	if len(meanings) < max(2, len(d.Labels)) || !slices.Contains(meanings, entails) || slices.Max(meanings) == entails {
		return nil, fmt.Errorf("its labels %.40q are not those of entailment; %s can name them", d.Labels, descriptionFile)
	}
	return meanings, nil
}
