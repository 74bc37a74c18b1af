package router

import (
	"max/internal/pattern"
	"max/internal/phrase"
)

var commonKinds = pattern.Kinds{
	"duration": func(text string) bool {
		found := phrase.Durations(text)
		return len(found) == 1 && phrase.Cut(text, found[0].Span) == ""
	},
	"number": func(text string) bool {
		found := phrase.Numbers(text)
		return len(found) == 1 && phrase.Cut(text, found[0].Span) == ""
	},
	"name": IsName,
}

var notInNames = pattern.Must(`a|an|the|my|our|your|this|that|these|those|it|me|i|you|we|all|every|any|each|some|another|new|
	is|are|was|not|no|never|how|what|which|why|when|where|who|and|or|but|if|to|do|for|of|on|in|at|from|with|about|up|
	set|start|stop|cancel|pause|resume|add|remove|delete|clear|make|create|read|show|check|please|named|called|
	timer|timers|alarm|alarms|reminder|reminders|list|lists|seconds|minutes|hours`)

// IsName reports whether a text could be what a person calls a timer or a list: a few words
// with no grammar in them.
func IsName(text string) bool {
	s := pattern.NewSentence(text, nil)
	return len(s.Words) > 0 && len(s.Words) <= 4 && !s.Has(notInNames) && len(phrase.Durations(text)) == 0
}
