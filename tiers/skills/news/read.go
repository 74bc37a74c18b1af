package news

import (
	"encoding/json"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/alarm"
	"max/tiers/understanding"
)

func labelIn(in understanding.Input) string {
	if in.Exact {
		return in.Slots["label"]
	}
	return strings.Join(in.Tagged("label"), " ")
}

var topCount = pattern.Must(`top|headlines|stories`)

func readHeadlines(in understanding.Input) *understanding.Reading {
	args := Args{Topic: labelIn(in), When: in.Slots["when"]}
	if _, rest, timed := alarm.PeriodIn(args.Topic, in.Now); timed && in.Exact {
		args.When, args.Topic = args.Topic, rest
	}
	if numbers := phrase.Numbers(in.Text); len(numbers) == 1 && args.Topic+args.When == "" && in.Has(topCount) {
		args.Count = int(min(max(numbers[0].Value, 1), highestCount))
	}
	return in.Call(args)
}

func readNext(in understanding.Input) *understanding.Reading {
	var args Args
	switch {
	case in.Topic.Is(Action):
		_ = json.Unmarshal(in.Topic.Args, &args)
		args.Skip += len(in.Topic.IDs(Ref))
	case len(listed(in)) > 0:
		args.Skip = len(listed(in))
	default:
		return nil
	}
	return understanding.Call(Action, args)
}

// listed gives the headlines that were last read out, even after one of them was told.
func listed(in understanding.Input) []string {
	var told storyArgs
	if in.Topic.Is(storyAction) && json.Unmarshal(in.Topic.Args, &told) == nil && len(told.Among) > 0 {
		return told.Among
	}
	return in.Dialogue.Latest(Ref)
}

func (d desk) readStory(in understanding.Input) *understanding.Reading {
	among, label := listed(in), labelIn(in)
	if len(among) == 0 {
		return nil
	}
	meant := in.Dialogue.Resolve(in.Text, Ref, among)
	if p, err := d.copy.Get(in); err == nil && len(stems(label)) > 0 {
		found := about(those(p.entries, func(e entry) bool { return slices.Contains(among, e.ID) }), label)
		switch {
		case len(found) == 1:
			meant = []string{found[0].ID}
		case len(found) == 0 && len(meant) != 1:
			return understanding.Call(Action, Args{Topic: label})
		}
	}
	if len(among) == 1 && len(meant) == 0 {
		meant = among
	}
	args := storyArgs{Among: among}
	if len(meant) == 1 {
		args.ID = meant[0]
	}
	return in.Call(args)
}
