package retrieval

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const deepestFolder = 64

// listing is what a walk found.
type listing struct {
	at      int64 // an id from before the walk
	files   []file
	folders []string
	refused []Result
	seen    map[string]bool
	roots   map[string]bool
	// unsure holds what could not be looked into. Documents there are not taken for deleted.
	unsure map[string]bool
}

type file struct {
	path string
	info fs.FileInfo
}

// passedOver says why something that lies in a folder is not read, if that is so.
func (l *Library) passedOver(path string, kind fs.FileMode) string {
	switch name := filepath.Base(path); {
	case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"):
		return "it is hidden or temporary; name it by itself to read it"
	case kind&fs.ModeSymlink != 0:
		return "it is a link, which may lead out of the folder; name it by itself to read it"
	case kind.IsDir() && (name == "node_modules" || path == l.log.Dir()):
		return "it holds a program's own files"
	}
	return unreadable(path, kind)
}

// walk goes by the paths as given, so a root may be a link. Links below a root are not followed.
func (l *Library) walk(ctx context.Context, roots []string) *listing {
	found := &listing{at: newID(), seen: map[string]bool{}, roots: map[string]bool{}, unsure: map[string]bool{}}
	for _, root := range roots {
		found.roots[root] = true
		l.visit(ctx, found, root, 0)
	}
	return found
}

func (l *Library) visit(ctx context.Context, found *listing, path string, depth int) {
	if found.seen[path] {
		return
	}
	info, err := os.Stat(path)
	var entries []fs.DirEntry
	if err == nil && info.IsDir() {
		if err = l.config.Wait(ctx); err == nil {
			entries, err = os.ReadDir(path)
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return
	case err != nil:
		found.unsure[path] = true
		found.refused = append(found.refused, Result{path, Failed, cannotOpen(err).Error()})
	case unreadable(path, info.Mode().Type()) != "":
		return
	case !info.IsDir():
		found.files = append(found.files, file{path, info})
	case depth > deepestFolder:
		const reason = "it lies too many folders deep; name it by itself to read it"
		found.refused = append(found.refused, Result{Path: path, Outcome: Skipped, Reason: reason})
		return
	default:
		found.folders = append(found.folders, path)
	}
	found.seen[path] = true
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		if s, named := sources.Get(l.log, child); s.Excluded {
			continue
		} else if reason := l.passedOver(child, entry.Type()); reason != "" && !named {
			found.refused = append(found.refused, Result{child, Skipped, reason})
		} else {
			l.visit(ctx, found, child, depth+1)
		}
	}
}

// lacks reports whether the walk shows that a file is gone.
func (found *listing) lacks(path string) bool {
	if found.seen[path] {
		return false
	}
	for previous := ""; path != previous && !found.unsure[path]; previous, path = path, filepath.Dir(path) {
		if found.roots[path] {
			return true
		}
	}
	return false
}
