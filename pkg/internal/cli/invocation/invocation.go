// Package invocation tells the last stage of a pipeline how the user started it, so
// that each command that the stage prints can be run as it stands.
//
// It travels in the environment, since a stream may be saved and these are paths
// of this machine. It holds no credential.
package invocation

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

const variable = "CITEKIT_INVOCATION"

// Invocation is what another command needs in order to read the same sources.
type Invocation struct {
	Dir     string // the value of -C
	Flags   []string
	Sources []Source
}

// Source is a value of --source.
type Source struct{ URL, Path string }

// SettingFlags returns the settings of these stages that a flag or a variable has set,
// as flags. It leaves out one that holds a credential.
func SettingFlags(values *settings.Values, stages settings.Stages) (flags []string) {
	for _, s := range values.All() {
		text := s.Shown()
		holdsKey := slices.ContainsFunc(values.Secrets(), func(key string) bool { return strings.Contains(text, key) })
		switch {
		case s.Stages&stages == 0, s.Source != settings.FromFlag && s.Source != settings.FromEnvironment:
		case s.Name == "offline": // as a flag it also chooses the pages, so its command adds it
		case s.Name == "contact": // a printed command may end up in a public comment
		case (s.Name == "entailment-model" || s.Name == "scholar-url") && s.Source == settings.FromEnvironment: // a choice for the whole machine
		case s.Secret, holdsKey, urls.RedactText(text) != text:
		case s.IsSwitch():
			flags = append(flags, strings.TrimSuffix("--"+s.Name+"="+text, "=true"))
		case s.IsList():
			for item := range strings.SplitSeq(text, "\n") {
				flags = append(flags, "--"+s.Name, item)
			}
		default:
			flags = append(flags, "--"+s.Name, text)
		}
	}
	return flags
}

// Export passes the invocation to the programs that this one starts.
func (in Invocation) Export() error {
	text, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return os.Setenv(variable, string(text))
}

// Inherited returns what [Invocation.Export] passed on, or the zero value.
func Inherited() (in Invocation) {
	_ = json.Unmarshal([]byte(os.Getenv(variable)), &in) // it is unset in a pipeline of the user's own
	return in
}

// SourceFlags returns --source for each of these URLs that has a copy.
func (in Invocation) SourceFlags(cited []string) (flags []string) {
	for _, source := range in.Sources {
		if slices.ContainsFunc(cited, func(url string) bool { return urls.Key(url) == urls.Key(source.URL) }) {
			flags = append(flags, "--source", source.URL+"="+source.Path)
		}
	}
	return flags
}

// Command returns "cite" with these arguments, in the same folder, as a line for a shell.
func (in Invocation) Command(args ...string) string {
	words := []string{"cite"}
	if in.Dir != "" {
		args = slices.Concat(args, []string{"-C", in.Dir})
	}
	for _, arg := range args {
		words = append(words, plain.ShellWord(arg))
	}
	return strings.Join(words, " ")
}
