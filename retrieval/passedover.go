package retrieval

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"max/retrieval/document"
)

// notePassedOver keeps what a walk did not read, in place of what earlier walks of its roots did not.
// It is not stored, as each start walks again.
func (l *Library) notePassedOver(found *listing) {
	l.keepPassedOver(func(path string) bool {
		for previous := ""; path != previous; previous, path = path, filepath.Dir(path) {
			if found.roots[path] {
				return false
			}
		}
		return true
	}, found.refused)
}

func (l *Library) keepPassedOver(keep func(path string) bool, added []Result) {
	l.change(func() {
		kept := slices.DeleteFunc(slices.Clone(l.state.passedOver), func(r Result) bool { return !keep(r.Path) })
		l.state.passedOver = slices.Concat(kept, added)
		l.state.otherKinds = OtherKinds(l.state.passedOver)
	})
}

// passedOverFiles leaves out those that are no longer followed, or were since read by name.
func (l *Library) passedOverFiles() []Result {
	l.mu.Lock()
	all := slices.Clone(l.state.passedOver)
	l.mu.Unlock()
	return slices.DeleteFunc(all, func(r Result) bool { return l.documentAt(r.Path) != nil || !covered(l.log, r.Path) })
}

// OtherKinds counts the files that no reader takes by their endings, the commonest first:
// "12 .heic, 1 .zip". It is empty if there are none.
func OtherKinds(results []Result) string {
	const mostKinds = 8
	counts := map[string]int{}
	for _, r := range results {
		if r.Reason == document.ErrOtherKind.Error() {
			counts[cmp.Or(strings.ToLower(filepath.Ext(r.Path)), "without an ending")]++
		}
	}
	kinds := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	var parts []string
	others := 0
	for i, kind := range kinds {
		if i < mostKinds {
			parts = append(parts, fmt.Sprint(counts[kind], " ", kind))
		} else {
			others += counts[kind]
		}
	}
	if others > 0 {
		parts = append(parts, fmt.Sprint(others, " of other kinds"))
	}
	return strings.Join(parts, ", ")
}
