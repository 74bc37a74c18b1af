package router

import (
	"fmt"
	"io/fs"
	"strings"

	"max/internal/pattern"
	"max/tiers/router/classify"
)

// line is one entry of a data file, under the heading of its section.
type line struct{ heading, text string }

// readLines reads a data file, in which "# " starts a section and "//" a comment.
func readLines(data fs.FS, name string) ([]line, error) {
	content, err := fs.ReadFile(data, name)
	var lines []line
	heading := ""
	for text := range strings.Lines(string(content)) {
		text = strings.TrimSpace(text)
		if title, ok := strings.CutPrefix(text, "# "); ok {
			heading = title
		} else if text != "" && !strings.HasPrefix(text, "//") {
			lines = append(lines, line{heading, text})
		}
	}
	return lines, err
}

// Examples returns what the classifier learns from. A class is a verb, or "other" (for memory or
// a model to answer) or "unable" (it needs an ability that MAX lacks), each with an optional topic.
func Examples(skills []Skill) (examples []classify.Example, err error) {
	for _, s := range skills {
		lines, err := readLines(s.Data, "examples.txt")
		if err != nil {
			return nil, err
		}
		for _, l := range lines {
			if group := groupOf(l.heading); s.Verbs[l.heading] == nil && group != other && group != unable {
				return nil, fmt.Errorf("the example %q stands under %q, which is no verb of its skill", l.text, l.heading)
			}
			examples = append(examples, classify.Example{Class: l.heading, Text: l.text})
		}
	}
	return examples, nil
}

// phrasing is one exact way to ask for a verb.
type phrasing struct {
	pattern pattern.Pattern
	verb    string
	after   string // a family or verb that must have had the last turn; empty for any
	loose   bool   // only finds the slots of a guessed verb, anywhere in the request
}

func readPhrasings(s Skill) ([]phrasing, error) {
	lines, err := readLines(s.Data, "phrasings.txt")
	if err != nil {
		return nil, err
	}
	var phrasings []phrasing
	rules := pattern.Rules{}
	for _, l := range lines {
		if name, text, isRule := strings.Cut(l.text, " = "); isRule && strings.HasPrefix(name, "<") && !strings.Contains(name, " ") {
			if rules[name], err = pattern.Parse(text, rules); err != nil {
				return nil, err
			}
			continue
		}
		heading, loose := strings.CutSuffix(l.heading, " loosely")
		verb, after, _ := strings.Cut(heading, " after ")
		if s.Verbs[verb] == nil {
			return nil, fmt.Errorf("the phrasing %q stands under %q, which is no verb of its skill", l.text, verb)
		}
		p, err := pattern.Parse(l.text, rules)
		if err != nil {
			return nil, err
		}
		phrasings = append(phrasings, phrasing{p, verb, after, loose})
	}
	return phrasings, nil
}
