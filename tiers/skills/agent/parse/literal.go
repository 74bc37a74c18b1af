package parse

import (
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file has the one test of words that a deed is about to keep, whoever has read them.

var (
	// toMax opens a request in any dictated words, and amongItems one in a run of things.
	toMax = pattern.Must(`(can|could|would|will) you|(remind|wake) (me|us)|
		(put|add|stick|pop|include|mention|say) {what} (in|on|to) (the|that) (reminder|event|entry)`)
	amongItems = pattern.Must(`add|(i|we) [also] (need|are out of|have run out)|
		(put|stick|pop) (it|that|them) (in|on|down)`)
	unknown = pattern.Must(`whoever|whoever's|whatever|whatever's|whichever|however (long|much|many)`)
)

// NoLiteral gives the words of a deed that cannot be kept as they stand, or else nothing. They hold
// another request, or ask for something, or describe it.
func NoLiteral(deed goal.Step) string {
	text := deed.Label
	if deed.Kind == goal.Add {
		text = strings.Join(deed.Items, ", ")
	}
	if holdsARequest(text, deed.Kind) || begins(text, unknown) {
		return text
	}
	asksForAValue := deed.Kind == goal.Note && namesAValue(text) && !english.Split(text).Any(tellsOfADeed)
	if deed.Kind == goal.Event && isUnnamed(text) || asksForAValue {
		return text
	}
	for _, item := range deed.Items {
		described := isUnnamed(item) || isChosen(item) && isDefinite(item) && !isTitle(item)
		if deed.Kind == goal.Add && (described || len(deed.Items) > 1 && isAppointment(item, deed.List)) {
			return item
		}
	}
	return ""
}

func holdsARequest(text string, kind goal.Kind) bool {
	s := pattern.NewSentence(text, nil)
	joints := jointsOf(s)
	for i, j := range joints[:min(len(joints)-1, mostJoints)] {
		rest := s.Slice(j.next, len(s.Words))
		if kind != goal.Note && begins(rest, toMax) || kind == goal.Add && begins(rest, amongItems) {
			return true
		}
		c := following(s, joints[i:])
		if c.isDeed() && !c.loose && !c.is(goal.Draft) {
			return true
		}
	}
	return false
}

// isUnnamed reports whether words stand where a name should, and only ask for it or point at it.
func isUnnamed(text string) bool {
	asks := begins(text, asking) && !english.Split(text).At(0).Among("everything anything everyone anyone")
	return (asks || has(text, unknown)) && !isTitle(text) || pattern.NewSentence(text, nil).Is(goal.Pronoun)
}

// isTitle tells "Where the Wild Things Are" from a question.
func isTitle(text string) bool {
	words := english.Split(text)
	return len(words) > 1 && !words[1:].Any(func(w english.Word) bool { return w.Term != "" && !w.Capital })
}

var bookedIn = pattern.Must(`(in|down) for|(in|into|on|to) (my|the|our) (calendar|diary)`)

// isAppointment reports whether an item belongs in the calendar. A thing to do may have a time.
func isAppointment(item, list string) bool {
	toBuy := list == "" || english.Split(list).Any(among("shopping grocery groceries"))
	return slices.ContainsFunc(phrase.Moments(item, time.Now()), func(m phrase.Moment) bool {
		return m.HasDate && (has(item, bookedIn) || toBuy && m.HasTime)
	})
}

// Clipped gives an item with the rest of its description, if a guess has taken only a part: "tart" of
// "tart ingredients", or "tart" where "the rest" was to be added.
func Clipped(text string, items []string) string {
	words, kept := english.Split(text), english.Split(strings.Join(items, " ; ")).Terms()
	for i, w := range words {
		collects := w.Among(collections) && slices.Contains(kept, words.At(i-1).Term) ||
			w.Among("rest") && words.At(i-1).Among("the")
		if picks := w.Among(subjects) && words.At(i+1).Among(choosing+" "+settling); picks && i > 1 &&
			slices.Contains(kept, words[i-1].Term) && words[:i].Any(among("the that those")) && !words[i-1].Pause {
			return words[i-1 : i+2].In(text)
		}
		if collects && len(kept) > 0 && !slices.Contains(kept, w.Term) {
			return words[i-1 : i+1].In(text)
		}
	}
	return ""
}
