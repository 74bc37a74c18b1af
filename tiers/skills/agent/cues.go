package agent

import (
	_ "embed" // for the cues
	"slices"
	"strings"
	"sync"

	"max/internal/pattern"
)

//go:embed cues.txt
var cueFile string

// cue is the words by which a goal asks for one action.
type cue struct {
	action   string
	opens    bool
	patterns []pattern.Pattern
}

var cues = sync.OnceValue(func() (all []cue) {
	rules := pattern.Rules{}
	parse := func(text string) pattern.Pattern {
		p, err := pattern.Parse(text, rules)
		if err != nil {
			panic(err) // a test reads the file
		}
		return p
	}
	for line := range strings.Lines(cueFile) {
		line = strings.TrimSpace(line)
		name, rule, isRule := strings.Cut(line, "> = ")
		switch {
		case line == "" || strings.HasPrefix(line, "//"):
		case strings.HasPrefix(line, "# "):
			action, opens := strings.CutSuffix(line[2:], " opens")
			all = append(all, cue{action: action, opens: opens})
		case isRule:
			rules[name+">"] = parse(rule)
		default:
			section := &all[len(all)-1]
			section.patterns = append(section.patterns, parse(line))
		}
	}
	return all
})

const fewWords = 3

var cueKinds = pattern.Kinds{"words": func(text string) bool { return len(strings.Fields(text)) <= fewWords }}

// cuesIn lists the cues that a text has.
func cuesIn(text string) (found []cue) {
	words := pattern.NewSentence(text, cueKinds)
	for _, c := range cues() {
		if slices.ContainsFunc(c.patterns, words.Has) {
			found = append(found, c)
		}
	}
	return found
}

func hasCues(action string) bool {
	return slices.ContainsFunc(cues(), func(c cue) bool { return c.action == action })
}
