// Package help is the skill of saying what MAX can do. Its examples also show the classifier
// what is no skill at all.
package help

import (
	"embed"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// About declares the help for the given skills.
func About(skills []router.Skill) router.Skill {
	var all []router.Help
	var topics []string
	for _, s := range skills {
		for _, h := range s.Help {
			all, topics = append(all, h), append(topics, h.Topic)
		}
	}
	overview := "Quite a bit. I can help with " + phrase.Join(topics) +
		`. I also remember what you tell me, read your files and answer questions. For examples, say "help with timers".`
	kinds := pattern.Kinds{"plural": func(text string) bool { return strings.HasSuffix(text, "s") && !strings.Contains(text, " ") }}
	return router.Skill{Data: data, Kinds: kinds, Verbs: map[string]router.Verb{
		"help.overview": func(router.Call) (skill.Plan, bool) { return skill.Plan{Answer: skill.Answer{Reply: overview}}, true },
		"help.topic": func(c router.Call) (skill.Plan, bool) {
			words := pattern.Words(c.Slots["topic"])
			for _, h := range all {
				if len(words) > 0 && len(words) <= 2 && router.FamilyNamed(words[len(words)-1].Text) == h.Family || strings.EqualFold(c.Slots["topic"], strings.TrimPrefix(h.Topic, "my ")) {
					return skill.Plan{Answer: skill.Answer{Reply: "Sure. " + h.Advice()}}, true
				}
			}
			return skill.Plan{}, false
		},
	}}
}
