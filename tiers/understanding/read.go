package understanding

import (
	"strings"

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

var notInNames = pattern.Must(`a|an|the|my|our|your|this|that|these|those|it|me|i|you|we|all|every|any|each|some|
	another|other|new|is|are|was|not|no|never|how|what|which|why|when|where|who|and|or|but|if|to|do|for|of|on|in|at|
	from|with|about|up|set|start|stop|cancel|pause|resume|add|remove|delete|clear|make|create|read|show|check|please|
	named|called|timer|timers|alarm|alarms|reminder|reminders|list|lists|seconds|minutes|hours`)

const longestName = 4 // words

// IsName reports whether a text could be what a person calls a timer or a list: a few words
// with no grammar in them.
func IsName(text string) bool {
	s := pattern.NewSentence(text, nil)
	if len(s.Words) == 0 || len(s.Words) > longestName {
		return false
	}
	return !s.Has(notInNames) && len(phrase.Durations(text)) == 0
}

// readerOf is nil for a class that no skill has. A lesson or a trained class may outlive its skill.
func (u *Understanding) readerOf(class string) Reader {
	first, _, _ := strings.Cut(class, " ")
	switch {
	case u.readers[class] != nil:
		return u.readers[class]
	case u.readers[first] != nil:
		return u.readers[first]
	case u.registry.Get(class) != nil:
		return u.slotsAsArguments
	}
	return nil
}

func (u *Understanding) read(in Input, class string) *Reading {
	reader := u.readerOf(class)
	if reader == nil {
		return nil
	}
	in.Class = class
	reading := reader(in)
	if reading != nil {
		reading.class = class
	}
	return reading
}

// readTagged reads a sentence that matches none of its class's phrasings.
func (u *Understanding) readTagged(in Input, class string) *Reading {
	in.Class, in.Exact, in.Slots = class, false, map[string]string{}
	for _, span := range in.Spans() {
		if in.Slots[span.Slot] == "" {
			in.Slots[span.Slot] = in.Text[span.Start:span.End]
		}
	}
	return u.read(in, class)
}

// slotsAsArguments is the reader of an action that has none of its own.
func (u *Understanding) slotsAsArguments(in Input) *Reading {
	args := map[string]any{}
	for name, argument := range u.registry.Get(in.Class).Schema().Properties {
		text, given := in.Slots[name]
		switch {
		case !given:
		case argument.Type == "string":
			args[name] = text
		case argument.Type == "array":
			args[name] = []string{text}
		case in.Duration(name) > 0:
			args[name] = in.Duration(name).Seconds()
		default:
			number, ok := in.Number(name)
			if !ok {
				return nil
			}
			args[name] = number
		}
	}
	return in.Call(args)
}
