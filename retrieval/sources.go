package retrieval

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"max/audit"
	"max/internal/problem"
	"max/retrieval/document"
)

// Source is a file or folder that the person had MAX read or, if Excluded, leave out of one.
type Source struct {
	Path     string `json:"path"`
	Folder   bool   `json:"folder"`
	Excluded bool   `json:"excluded,omitempty"`
}

type source struct {
	Source
	// Identity is the file system's number for it, by which it is found after a rename.
	Identity uint64 `json:"identity,omitempty"`
}

const sources = audit.Table[source]("source")

// Result is what became of one file. A file that was read may have a reason too, which says
// what was left out.
type Result struct {
	Path    string  `json:"path"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason"`
}

// covered reports whether the nearest source at or above path is one to read.
func covered(state audit.State, path string) bool {
	for previous := ""; path != previous; previous, path = path, filepath.Dir(path) {
		if s, found := sources.Get(state, path); found {
			return !s.Excluded
		}
	}
	return false
}

func inside(path, folder string) bool {
	const separator = string(filepath.Separator)
	rest, found := strings.CutPrefix(path, strings.TrimSuffix(folder, separator))
	return found && (rest == "" || strings.HasPrefix(rest, separator))
}

// Sources lists what is followed, and what is left out of it, by path.
func (l *Library) Sources() []Source {
	all := []Source{}
	for _, s := range sources.All(l.log) {
		all = append(all, s.Source)
	}
	return all
}

// Read reads files and folders, and follows them from then on. It tells report, which may be nil,
// of each file, and returns once they can be found by keyword and by meaning.
func (l *Library) Read(ctx context.Context, actor string, paths []string, report func(Result)) error {
	if report == nil {
		report = func(Result) {}
	}
	s := &scan{Library: l, actor: actor, report: report, began: newID()}
	roots, err := l.add(actor, paths, report)
	if err != nil {
		return err
	}
	if _, err := l.indexes(ctx); err != nil {
		return err
	}
	l.embedder.start()
	l.copier.start()
	defer l.follower.wake() // to watch the new folders, and to finish if this is cut short
	found := l.walk(ctx, roots)
	if err := s.run(ctx, found); err != nil {
		return err
	}
	own := map[int64]bool{}
	for _, f := range found.files {
		if d := l.documentAt(f.path); d != nil {
			own[d.id] = true
		}
	}
	l.embedder.wake()
	var fault error
	if err := l.await(ctx, func() bool {
		left := slices.ContainsFunc(l.state.waiting, func(u unembedded) bool { return own[u.document] })
		if left && l.embedder.idle() {
			fault = l.state.embedFault
		}
		return !left || fault != nil
	}); err != nil {
		return err
	}
	if fault != nil {
		return fmt.Errorf("the files can be found by keyword only: %w", fault)
	}
	_ = l.SyncQdrant(ctx) // an outage fails nothing
	return nil
}

// Watch is Read without the wait: the reading is left to Follow. It reports only paths that it refuses.
func (l *Library) Watch(actor string, paths []string, report func(Result)) error {
	defer l.follower.wake()
	_, err := l.add(actor, paths, report)
	return err
}

// add records the paths that exist, and returns them.
func (l *Library) add(actor string, paths []string, report func(Result)) (roots []string, err error) {
	var added []source
	for _, path := range paths {
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		info, err := os.Stat(path)
		switch {
		case err != nil:
			report(Result{path, Failed, cannotOpen(err).Error()})
		case unreadable(path, info.Mode().Type()) != "":
			report(Result{path, Skipped, unreadable(path, info.Mode().Type())})
		default:
			roots = append(roots, path)
			s := source{Source{Path: path, Folder: info.IsDir()}, identity(path)}
			// What a folder's walk reaches needs no record of its own, which would outlive the folder's.
			if before, known := sources.Get(l.log, path); before != s && (known || !l.reaches(path)) {
				added = append(added, s)
			}
		}
	}
	lifted := slices.DeleteFunc(sources.All(l.log), func(s source) bool {
		return !s.Excluded || !slices.ContainsFunc(roots, func(root string) bool { return inside(s.Path, root) })
	})
	if len(added)+len(lifted) == 0 {
		return roots, nil
	}
	entry := audit.Entry{
		Actor:  actor,
		Action: "read.add",
		What:   "Added " + some(roots) + " to what MAX reads",
		Why:    "The person asked",
	}
	_, err = l.log.Commit(entry, func(tx *audit.Tx) (err error) {
		for _, s := range lifted {
			err = errors.Join(err, sources.Delete(tx, s.Path))
		}
		for _, s := range added {
			err = errors.Join(err, sources.Put(tx, s.Path, s))
		}
		return err
	})
	return roots, err
}

// reaches reports whether the walk of a followed folder comes to path.
func (l *Library) reaches(path string) bool {
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		if info, err := os.Lstat(path); err != nil || l.passedOver(path, info.Mode().Type()) != "" {
			return false
		}
		if s, found := sources.Get(l.log, parent); found {
			return !s.Excluded
		}
	}
	return false
}

// Remove takes a file or folder out of memory, and stops following it. Inside a followed folder
// it stays left out until it is read again. It returns how many documents went.
func (l *Library) Remove(ctx context.Context, actor, path string) (int, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return 0, err
	}
	if _, err := l.indexes(ctx); err != nil {
		return 0, err
	}
	entry := audit.Entry{
		Actor:  actor,
		Action: "read.remove",
		What:   "Removed " + path + " from what MAX reads",
		Why:    "The person asked",
	}
	_, err = l.log.Commit(entry, func(tx *audit.Tx) (err error) {
		known := false
		for _, s := range sources.All(tx) {
			if inside(s.Path, path) {
				known, err = known || !s.Excluded, errors.Join(err, sources.Delete(tx, s.Path))
			}
		}
		info, missing := os.Stat(path)
		if covered(tx, path) && (missing == nil || l.documentAt(path) != nil) {
			excluded := Source{Path: path, Folder: missing == nil && info.IsDir(), Excluded: true}
			return errors.Join(err, sources.Put(tx, path, source{Source: excluded}))
		} else if !known {
			return problem.New("not_found", "MAX has not read %s", path).
				With("path", path).
				Advise("`max files list` shows what it has")
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	l.keepPassedOver(func(other string) bool { return !inside(other, path) }, nil)
	l.scanning.Lock() // a batch under way may hold some of them
	defer l.scanning.Unlock()
	gone := slices.DeleteFunc(l.allDocuments(), func(d *Document) bool { return !inside(d.Path, path) })
	return len(gone), l.store(ctx, &batch{actor: audit.Max, gone: gone, erase: true})
}

func cannotOpen(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("there is no such file or folder; check the path")
	case errors.Is(err, fs.ErrPermission):
		return errors.New("MAX may not open it; check its permissions")
	}
	return fmt.Errorf("it cannot be opened (%w); close any program that has it locked", cause(err))
}

func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// unreadable says why a path is not read even when it is asked for by name, if that is so.
func unreadable(path string, kind fs.FileMode) string {
	switch {
	case !utf8.ValidString(path):
		return "its name is not valid Unicode; rename it"
	case kind.IsDir():
		return ""
	case kind&^fs.ModeIrregular != 0: // Windows calls a file that a cloud drive manages irregular
		return "it is not an ordinary file"
	case !document.Supported(path):
		return document.ErrOtherKind.Error()
	}
	return ""
}

func some(paths []string) string {
	if len(paths) == 1 {
		return paths[0]
	}
	return fmt.Sprintf("%s and %d more", paths[0], len(paths)-1)
}
