package settings

import (
	"cmp"
	"slices"
	"strconv"
)

// loosens reports whether a change gives MAX more freedom to spend, to listen or to reach out.
// A setting that does not say otherwise is taken to do so with every change.
func loosens(from, to *stored) bool {
	s, err := Find(cmp.Or(from, to, &stored{}).Key)
	if err != nil {
		return true
	}
	unset := &stored{Value: s.Default}
	before, after := cmp.Or(from, unset).Value, cmp.Or(to, unset).Value
	return before != after && (s.Loosens == nil || s.Loosens(before, after))
}

func never(_, _ string) bool { return false }

func higher(from, to string) bool {
	before, _ := strconv.ParseFloat(from, 64) // both have passed the setting's check
	after, _ := strconv.ParseFloat(to, 64)
	return after > before
}

func lower(from, to string) bool { return higher(to, from) }

// towards orders a setting's words from the strictest to the loosest.
func towards(words ...string) func(from, to string) bool {
	return func(from, to string) bool { return slices.Index(words, to) > slices.Index(words, from) }
}

func longerList(from, to string) bool {
	return slices.ContainsFunc(List(to), func(name string) bool { return !slices.Contains(List(from), name) })
}
