package runs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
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
		old, _ := before.([]any)
		if len(now) > len(old) && (len(old) == 0 || reflect.DeepEqual(old, now[:len(old)])) {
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
		object[e.Path[0]] = edit{Path: e.Path[1:], Set: e.Set, Add: e.Add}.apply(object[e.Path[0]])
	}
	return value
}

// describe words a patch, for a step that gives no output of its own.
func describe(patch []edit) string {
	var lines []string
	for _, e := range patch {
		line := fmt.Sprintf("%s: %s%s", strings.Join(e.Path, "."), e.Set, e.Add)
		lines = append(lines, strings.TrimPrefix(line, ": "))
	}
	return strings.Join(lines, "\n")
}
