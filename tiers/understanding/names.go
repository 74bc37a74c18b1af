package understanding

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"max/internal/pattern"
	"max/tiers/turn"
)

// A known name replaces words that are this near to it in sound, if the recogniser's extra cost
// for it is at most this many nats.
const (
	nameDistance = 0.25
	takenName    = 4.0
)

// withNamesMended reads a spoken sentence again with the name of a thing or a person mended.
func (u *Understanding) withNamesMended(in Input, heard Meaning) (Meaning, bool) {
	if in.Doubt == nil || heard.Heard != "" {
		return Meaning{}, false
	}
	text, mended := u.mendedText(in, heard)
	if !mended {
		return Meaning{}, false
	}
	in = in.saying(text)
	in.Doubt = nil // one mending is enough
	meaning := u.best(in)
	meaning.Heard = text
	return meaning, len(meaning.Readings) > 0
}

func (u *Understanding) mendedText(in Input, heard Meaning) (string, bool) {
	if isAction(heard.Class) && groupOf(heard.Class) != "memory" {
		return u.mendedArguments(in, heard)
	}
	if !plainlyNoAction(in) {
		things := u.names(func(g Grammar) func() []string { return g.Names })
		if text, ok := mendName(in, things, func(string) bool { return true }); ok {
			return text, true
		}
	}
	// Where the recogniser writes capitals, only the words that it took for names are in question.
	capital := func(text string) bool { return strings.ContainsFunc(text, unicode.IsUpper) }
	return mendName(in, u.people(), func(words string) bool { return capital(words) || !capital(in.Said) })
}

// mendedArguments questions only the words that an action took as a name, and expects its own
// skill's names there. A label may also be a person's name.
func (u *Understanding) mendedArguments(in Input, heard Meaning) (string, bool) {
	var args struct{ Label, List, Name, Artist, Area string }
	_ = json.Unmarshal(heard.Readings[0].Call.Args, &args) // other arguments are passed over
	label, name := args.Label+" "+args.List, args.Name+" "+args.Artist+" "+args.Area
	if strings.TrimSpace(label+name) == "" {
		return "", false
	}
	names := u.names(func(g Grammar) func() []string {
		if !slices.ContainsFunc(g.Help, func(h Help) bool { return h.Family == turn.Family(heard.Class) }) {
			return nil
		}
		return g.Names
	})
	if strings.TrimSpace(label) != "" {
		return mendName(in, append(names, u.people()...), func(words string) bool { return holds(label, words) })
	}
	known := strings.Join(names, " ") // "lamp" is no mishearing beside a desk lamp
	return mendName(in, names, func(words string) bool { return holds(name, words) && !holds(known, words) })
}

func (u *Understanding) people() []string {
	return u.names(func(g Grammar) func() []string { return g.People })
}

func (u *Understanding) names(source func(Grammar) func() []string) (names []string) {
	for _, g := range u.grammars {
		if list := source(g); list != nil {
			names = append(names, list()...)
		}
	}
	return names
}

// holds reports whether a text has these words, the last perhaps as a plural or possessive.
func holds(text, words string) bool {
	text, words = " "+pattern.Plain(text)+" ", " "+pattern.Plain(words)
	return slices.ContainsFunc([]string{" ", "s ", "es ", "'"}, func(ending string) bool {
		return strings.Contains(text, words+ending)
	})
}

// mendName puts one of the names in place of words in question that sound like it.
func mendName(in Input, names []string, inQuestion func(words string) bool) (string, bool) {
	s := pattern.NewSentence(in.Said, nil)
	if len(s.Words) > 2*longestReheard {
		return "", false
	}
	// A name that was heard as it stands is not mistaken for a similar one.
	var absent []sound
	var present []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if holds(in.Said, name) {
			present = append(present, name)
		} else if name != "" {
			absent = append(absent, soundOf(name))
		}
	}
	for _, w := range nearestFirst(swaps(s, absent, nameDistance, inQuestion), 2) {
		losesOne := slices.ContainsFunc(present, func(name string) bool { return !holds(w.text, name) })
		if !losesOne && in.Doubt(w.text) <= takenName {
			return w.text, true
		}
	}
	return "", false
}
