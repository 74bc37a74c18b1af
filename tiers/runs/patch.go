package runs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
)

// edit is one change to the state. A step stores only its edits, and a list that grew only its new
// items, so a run's storage grows with its length and not with the square of it.
type edit struct {
	Path []string        `json:"path"`
	Set  json.RawMessage `json:"set,omitempty"`
	Add  json.RawMessage `json:"add,omitempty"` // with neither, the field is removed
}

func decode(text []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // it was written by json.Marshal
	return value
}

func encode(value any) json.RawMessage {
	text, _ := json.Marshal(value) // plain data
	return text
}

func diff(path []string, before, after any) (patch []edit) {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	switch now := after.(type) {
	case map[string]any:
		if old, ok := before.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(now)) {
				patch = append(patch, diff(append(slices.Clip(path), key), old[key], now[key])...)
			}
			for key := range old {
				if _, kept := now[key]; !kept {
					patch = append(patch, edit{Path: append(slices.Clip(path), key)})
				}
			}
			return patch
		}
	case []any:
		if old, _ := before.([]any); len(now) > len(old) && (len(old) == 0 || reflect.DeepEqual(old, now[:len(old)])) {
			return []edit{{Path: path, Add: encode(now[len(old):])}}
		}
	}
	return []edit{{Path: path, Set: encode(after)}}
}

func (e edit) apply(value any) any {
	switch object, _ := value.(map[string]any); {
	case len(e.Path) == 0 && e.Add != nil:
		old, _ := value.([]any)
		added, _ := decode(e.Add).([]any)
		return append(old, added...)
	case len(e.Path) == 0:
		return decode(e.Set)
	case len(e.Path) == 1 && e.Set == nil && e.Add == nil:
		delete(object, e.Path[0])
	case object != nil:
		object[e.Path[0]] = edit{e.Path[1:], e.Set, e.Add}.apply(object[e.Path[0]])
	}
	return value
}

// describe words a patch, for a step that gives no output of its own.
func describe(patch []edit) string {
	var lines []string
	for _, e := range patch {
		lines = append(lines, strings.TrimPrefix(fmt.Sprintf("%s: %s%s", strings.Join(e.Path, "."), e.Set, e.Add), ": "))
	}
	return strings.Join(lines, "\n")
}

// parallel stores each branch as it ends, so that one which pauses or fails repeats no other.
func parallel[S any](branches []Branch[S]) work {
	return func(c *Context, state []byte) ([]edit, string, error) {
		patches, errs := make([][]edit, len(branches)), make([]error, len(branches))
		var running sync.WaitGroup
		for i, b := range branches {
			running.Go(func() {
				own := &Context{Context: c.Context, driver: c.driver, visit: c.visit, step: c.step + "/" + b.Name}
				if done, ok := own.recall(kindBranch, ""); ok {
					patches[i] = done.Patch
					return
				}
				start := time.Now()
				patches[i], _, errs[i] = typed(func(c *Context, s *S) (string, error) { return "", b.Do(c, s) })(own, state)
				if errs[i] == nil {
					errs[i] = own.record(own.entry("run.step", "finished "+own.step), "",
						event{Kind: kindBranch, Patch: patches[i], Input: own.Input, Output: own.Output, MS: since(start)}, nil)
				}
			})
		}
		running.Wait()
		if err := errors.Join(errs...); err != nil {
			return nil, "", err
		}
		return slices.Concat(patches...), "", conflict(branches, patches)
	}
}

func conflict[S any](branches []Branch[S], patches [][]edit) error {
	writer := map[string]Branch[S]{}
	for i, b := range branches {
		for _, e := range patches[i] {
			// Inside a sub-workflow, the path begins with where its state lies.
			depth := slices.IndexFunc(e.Path, func(field string) bool { return b.Writes[field] != 0 })
			if depth < 0 {
				return fmt.Errorf("the branch %s changed %s, which it does not declare", b.Name, cmp.Or(strings.Join(e.Path, "."), "the whole state"))
			}
			field := e.Path[depth]
			if b.Writes[field] == Append && e.Add == nil {
				return fmt.Errorf("the branch %s may only append to %s", b.Name, field)
			}
			if other, ok := writer[field]; ok && other.Name != b.Name && (b.Writes[field] != Append || other.Writes[field] != Append) {
				return fmt.Errorf("the branches %s and %s both changed %s", other.Name, b.Name, field)
			}
			writer[field] = b
		}
	}
	return nil
}
