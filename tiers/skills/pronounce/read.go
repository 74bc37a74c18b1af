package pronounce

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding"
)

const mostSyllables = 6 // that stand apart

var (
	// Speech gives a name's spelling only letter by letter.
	spelled    = regexp.MustCompile(`^\pL(?:[-., ]+\pL)+$`)
	notALetter = regexp.MustCompile(`\PL`)

	// With one of these, the words describe a sound and are not one: "with a hard g", "as an Italian would".
	describing = strings.Fields(`a the my your his her their this that it is are was with without in if as like and
		or but not how what which way same would well though right correct correctly wrong wrongly differently
		properly possible dead guilty`)
)

// isWritten is the kind of slot that holds a name, whole or letter by letter.
func isWritten(text string) bool {
	if len(text) > 4*longest {
		return false
	}
	return understanding.IsName(text) || spelled.MatchString(text) ||
		oneWord.MatchString(text) && strings.Contains(text, "-")
}

func nameIn(slot string) string {
	name := tidy(slot)
	if spelled.MatchString(name) {
		return phrase.Capital(strings.ToLower(notALetter.ReplaceAllString(name, "")))
	}
	return name
}

func isSound(text string) bool {
	syllables := strings.Fields(strings.ToLower(text))
	describes := func(word string) bool { return slices.Contains(describing, word) }
	return sayable.MatchString(text) && len(syllables) <= mostSyllables && !slices.ContainsFunc(syllables, describes)
}

// readSet asks first where the words could mean something else, as in "say hello as Yoda".
func (n names) readSet(in understanding.Input) *understanding.Reading {
	name, sound := nameIn(in.Slots["name"]), tidy(strings.ReplaceAll(in.Slots["sound"], ",", " "))
	loose := strings.HasSuffix(in.Class, " loosely")
	if !isSound(sound) || loose && !oneWord.MatchString(name) {
		return nil
	}
	reading := understanding.Call(set, setArgs{name, sound})
	wonders := strings.HasSuffix(in.Said, "?") && in.Said == in.Text
	if wonders || loose && (n.common(name) || n.common(sound) || capitalised(sound)) {
		return reading.Checking(fmt.Sprintf("Shall I always say %s as %s?", name, sound))
	}
	return reading
}

// readTaught leaves a word that was never taught to others: "how do you pronounce quinoa?"
func (n names) readTaught(in understanding.Input) *understanding.Reading {
	name := nameIn(in.Slots["name"])
	if _, known := taught.Get(n.log, pattern.Folded(name)); !known && strings.HasSuffix(in.Class, " taught") {
		return nil
	}
	action, _, _ := strings.Cut(in.Class, " ")
	return understanding.Call(action, listArgs{name})
}
