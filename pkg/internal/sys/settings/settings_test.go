package settings

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load reads settings from this config and these variables, and no others.
func load(t *testing.T, config string, environ ...string) (*Values, error) {
	for _, s := range Defaults().All() {
		t.Setenv(s.Variable(), "")
	}
	t.Setenv(configVariable, filepath.Join(t.TempDir(), "config.json"))
	must(t, os.WriteFile(ConfigPath(), []byte(config), 0o644))
	for _, pair := range environ {
		name, text, _ := strings.Cut(pair, "=")
		t.Setenv(name, text)
	}
	return Load()
}

func setFlag(v *Values, name, text string) error {
	s, err := v.Lookup(name)
	if err != nil {
		return err
	}
	return s.Set(text, FromFlag, name)
}

func TestPrecedence(t *testing.T) {
	v, err := load(t, `{"Per_Host":1,"jobs":1,"keep":1}`, "CITE_JOBS=2", "CITE_KEEP=2", "CITE_STRICT=1", "CITE_OF_ANOTHER_PROGRAM=1")
	must(t, err)
	must(t, setFlag(v, "keep", "3"))
	if got := []int{v.Limit, v.PerHost, v.Jobs, v.Keep}; !slices.Equal(got, []int{8, 1, 2, 3}) {
		t.Errorf("default, config, variable and flag give %v", got)
	}
}

func TestFlagsReachAStage(t *testing.T) {
	v := Defaults()
	must(t, errors.Join(setFlag(v, "where", ""), setFlag(v, "budget", "0"), v.Add("allow-dir", "a, b", "c")))
	stage, err := load(t, `{"where":".rank < 3"}`, v.Environ()...)
	must(t, err)
	if stage.Where != "" || stage.Budget != (Optional{0, true}) || !slices.Equal(stage.AllowDirs, []string{"a, b", "c"}) {
		t.Errorf("got where %q, budget %v, folders %q", stage.Where, stage.Budget, stage.AllowDirs)
	}
}

func TestValues(t *testing.T) {
	v, err := load(t, `{"delay":0.5,"max-bytes":"2 kB","max-line-bytes":"1m","force":"YES"}`)
	must(t, err)
	for name, text := range map[string]string{
		"jobs": "0", "budget": "-1", "delay": "NaN", "timeout": "0", "max-bytes": "9999999999g", "max-line-bytes": "1kk", "force": "ture",
	} {
		if setFlag(v, name, text) == nil {
			t.Errorf("%s takes %q", name, text)
		}
	}
	if v.Delay != 500*time.Millisecond || v.MaxBytes != 2000 || v.MaxLineBytes != 1<<20 || !v.Force || v.Budget.Set {
		t.Errorf("got %+v", v)
	}
}

func TestSlipsAreRefused(t *testing.T) {
	_, inConfig := load(t, `{"jbos":1}`)
	_, inVariable := load(t, "", "CITE_JOB=1")
	for want, err := range map[string]error{"did you mean jobs?": inConfig, "did you mean CITE_JOBS?": inVariable} {
		if err == nil || failure.Record("", err).Remedy != want {
			t.Errorf("got %v, want the remedy %q", err, want)
		}
	}
}

func TestConfigRoundTrip(t *testing.T) {
	v, err := load(t, `{"keep":1}`, "CITE_BUDGET=5", "CITE_PREFER=a.example\nb.example", "CITE_REFRESH_DAYS=0")
	must(t, err)
	config, err := OpenConfig()
	must(t, err)
	for _, s := range v.All() {
		must(t, config.Put(s))
	}
	config.Delete("KEEP")
	must(t, config.Save())
	info, statErr := os.Stat(config.Path)
	saved, readErr := os.ReadFile(config.Path)
	must(t, errors.Join(statErr, readErr))
	again, err := load(t, string(saved))
	must(t, err)
	if again.Keep != 3 || again.Budget != v.Budget || !slices.Equal(again.Prefer, v.Prefer) || info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v, and %s", info.Mode(), saved)
	}
}
