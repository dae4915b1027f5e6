package corpus

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

func stagedPath(index int) string { return project.Pending + "/" + strconv.Itoa(index) }

// stage makes a batch's files durable under their staged names, and then its manifest.
func (w *Writer) stage(m manifest, files map[string][]byte) error {
	if err := w.step(func() error { return w.root.Mkdir(project.Pending, 0o777) }); err != nil {
		return err
	}
	encoded, err := json.Marshal(m)
	if err != nil {
		return err
	}
	pending, err := w.root.OpenRoot(project.Pending)
	if err != nil {
		return err
	}
	defer pending.Close()
	staged := []File{{path.Base(manifestPath) + ".new", encoded}}
	for i, name := range m.Files {
		staged = append(staged, File{path.Base(stagedPath(i)), files[name]})
	}
	const openAtOnce = 128
	for some := range slices.Chunk(staged, openAtOnce) {
		if err := w.writeAll(pending, some); err != nil {
			return err
		}
	}
	if err := w.step(func() error { return w.root.Rename(manifestPath+".new", manifestPath) }); err != nil {
		return err
	}
	return w.syncFolders(project.Pending, project.Raw)
}

// writeAll writes every file before it syncs any, so that they reach the disk together.
func (w *Writer) writeAll(folder *os.Root, files []File) (err error) {
	const syncsAtOnce = 32 // the file system merges them into few flushes
	var written []*os.File
	defer func() {
		for _, file := range written {
			err = errors.Join(err, file.Close())
		}
	}()
	for _, f := range files {
		if err := w.step(func() error {
			file, err := folder.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if err == nil {
				written = append(written, file)
				_, err = file.Write(f.Data)
			}
			return err
		}); err != nil {
			return err
		}
	}
	var group errgroup.Group
	group.SetLimit(syncsAtOnce)
	for _, file := range written {
		group.Go(func() error { return w.step(file.Sync) })
	}
	return group.Wait()
}

func (w *Writer) moveFiles(names []string) error {
	if len(names) == 0 {
		return nil
	}
	if err := w.step(func() error { return w.root.MkdirAll(project.Originals, 0o777) }); err != nil {
		return err
	}
	for i, name := range names {
		if folder, base := w.folderOf(name); exists(folder, base) {
			continue
		}
		if err := w.step(func() error { return w.rename(stagedPath(i), name) }); errors.Is(err, fs.ErrNotExist) {
			return unfinishableError(name + " is gone")
		} else if err != nil {
			return err
		}
	}
	return w.syncFolders(project.Originals, project.Raw, project.Research)
}

func exists(folder *os.Root, name string) bool {
	_, err := folder.Lstat(name)
	return err == nil
}

// folderOf returns the open folder that is nearest to a file, and the path from
// there. An [os.Root] opens each folder on a path, every time.
func (w *Writer) folderOf(name string) (*os.Root, string) {
	if rest, ok := strings.CutPrefix(name, project.Raw+"/"); ok {
		return w.raw, rest
	}
	return w.root, name
}

func (w *Writer) rename(from, to string) error {
	if folder, rest := w.folderOf(to); folder == w.raw {
		return folder.Rename(strings.TrimPrefix(from, project.Raw+"/"), rest)
	}
	return w.root.Rename(from, to)
}
