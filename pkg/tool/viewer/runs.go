package viewer

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/cli/runlog"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/runtree"
)

// savedRun is a file under research/runs, which is read when it is first shown.
type savedRun struct {
	lib     *store
	file    string
	summary *terminal.Entry
}

// name returns the command and the time that the file is named for.
func (r *savedRun) name() (pipeline, began string) {
	name := path.Base(r.file)
	stamp, rest, _ := strings.Cut(name, "-")
	at, err := time.Parse("20060102T150405Z", stamp)
	if cut := strings.LastIndex(rest, "-"); err == nil && cut > 0 {
		return rest[:cut], at.Format(runtree.TimeLayout)
	}
	return name, ""
}

func (r *savedRun) Entry() terminal.Entry {
	if r.summary == nil {
		ending, topic, results := r.read()
		pipeline, began := r.name()
		text := terminal.Styled(terminal.Bold, pipeline).Word(terminal.Plain, topic).
			Line(terminal.Plain, strings.TrimPrefix(began+" · "+cmp.Or(results, "no results"), " · ")).Line(terminal.Faint, r.file)
		r.summary = &terminal.Entry{Label: runtree.Styled(ending), Text: text, Apart: true}
	}
	return *r.summary
}

func (r *savedRun) read() (ending, topic, results string) {
	file, _, err := r.lib.tree.Open(r.file)
	if err != nil {
		return "unreadable", "", err.Error()
	}
	defer file.Close()
	return r.lib.readAll(file).Summary()
}

func (r *savedRun) names() []string {
	pipeline, _ := r.name()
	return []string{r.Entry().Label.Text, pipeline}
}

func (r *savedRun) open() *screen {
	r.summary = nil // it may have grown by the time the list is back
	pipeline, began := r.name()
	title := strings.TrimSpace(pipeline + " " + began)
	file, _, err := r.lib.tree.Open(r.file)
	if err != nil {
		return textScreen(title, []terminal.Entry{labelled(terminal.Red, "unreadable", err.Error())})
	}
	return liveScreen(r.lib, title, r.lib.follow(file))
}

func runsScreen(lib *store) *screen {
	known := map[string]*savedRun{}
	s := &screen{title: "saved runs", pager: pager{entry: item.Entry, selects: true}}
	s.list = func(f filter) []item {
		files, err := lib.tree.List(project.Runs)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return []item{new(staticItem(labelled(terminal.Red, "unreadable", err.Error())))}
		}
		var items []item
		for _, file := range slices.Backward(files) {
			known[file.Path] = cmp.Or(known[file.Path], &savedRun{lib: lib, file: file.Path})
			if run := known[file.Path]; strings.HasSuffix(file.Path, runlog.Extension) && f.keeps(run.names) {
				items = append(items, run)
			}
		}
		if len(items) == 0 && len(f) == 0 {
			return []item{new(staticItem(labelled(terminal.Magenta, "empty", "no run is saved yet; cite collect saves one")))}
		}
		return items
	}
	s.open = func(it item) *screen {
		if run, ok := it.(*savedRun); ok {
			return run.open()
		}
		return nil
	}
	return s
}
