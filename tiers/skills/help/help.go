// Package help is the skill of saying what MAX can do.
package help

import (
	"embed"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// topics is every family's help.
type topics []understanding.Help

// About declares the help for the given skills.
func About(skills []skill.Skill) skill.Skill {
	var all topics
	for _, s := range skills {
		all = append(all, s.Grammar.Help...)
	}
	spec := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Read, PersonOnly: true}
	}
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec("help.overview", "Say what MAX can do."), all.overview),
			actions.Define(spec(understanding.HelpOn, "Say how to ask for one kind of thing."), all.topic),
		},
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{understanding.HelpOn: all.readTopic},
			Kinds:   pattern.Kinds{"plural": isPlural},
		},
	}
}

func isPlural(text string) bool { return strings.HasSuffix(text, "s") && !strings.Contains(text, " ") }

func (all topics) overview(actions.Context, actions.None) (*actions.Outcome[actions.Message], error) {
	var names []string
	for _, h := range all {
		names = append(names, h.Topic)
	}
	return actions.Answer(actions.Message{Text: "Quite a bit. I can help with " + phrase.Join(names) +
		`. I also remember what you tell me, read your files and answer questions. ` +
		`For examples, say "help with timers".`,
	}), nil
}

func (all topics) topic(_ actions.Context, args understanding.HelpTopic) (*actions.Outcome[actions.Message], error) {
	for _, h := range all {
		if h.Family == args.Family {
			return actions.Answer(actions.Message{Text: "Just ask. " + h.Advice()}), nil
		}
	}
	return nil, actions.Refuse(actions.NotFound, "I have no help on %s.", args.Family)
}

func (all topics) readTopic(in understanding.Input) *understanding.Reading {
	asked := pattern.Plain(in.Slots["topic"])
	words := strings.Fields(asked)
	for _, h := range all {
		byTopic := asked == pattern.Plain(strings.TrimPrefix(h.Topic, "my "))
		short := len(words) > 0 && len(words) <= 2
		if byTopic || short && slices.Contains(h.Words, strings.TrimSuffix(words[len(words)-1], "s")) {
			return in.Call(understanding.HelpTopic{Family: h.Family})
		}
	}
	return nil
}
