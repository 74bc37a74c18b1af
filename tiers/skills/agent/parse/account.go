package parse

import (
	"slices"
	"strings"
	"sync"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file holds a plan to the goal's words, whoever has read them.

// Requests gives the kind of each thing that a sentence of several clauses plainly asks for. A
// reminder and an alarm are of one kind, and so are the changes to a list.
func Requests(text string) (all []goal.Kind) {
	if !has(text, ofADeed) {
		return nil
	}
	clauses := clausesOf(text)
	if len(clauses) < 2 {
		return nil
	}
	for i, c := range clauses {
		switch {
		case c.is(goal.Other) && i > 0 && clauses[i-1].isClosed() && !has(c.text, goal.Pronoun):
			all = append(all, goal.Other)
		case c.is(setting) && c.place() != "":
			all = append(all, c.place())
		case c.is(goal.Remove), i > 0 && clauses[i-1].is(goal.Remove) && c.namesMoreItems(clauses[i-1]):
			all = append(all, goal.Add)
		case !c.isDeed(), c.loose && !c.is(goal.Event), len(c.slots) == 0:
		case c.is(goal.Alarm):
			all = append(all, goal.Remind)
		default:
			all = append(all, c.kind)
		}
	}
	return all
}

var asksForASum = pattern.Must(`split|how`)

// Question gives what a sentence asks, if it asks for no deed.
func Question(text string) goal.Subject {
	var question, about string
	for _, c := range clausesOf(text) {
		switch {
		case c.is(look):
			question = join(question, c.slots["what"])
		case begins(c.text, asksForASum):
			question = join(question, c.text)
		case c.is(setting) && reportedIn(c.text) != "":
			question = join(question, reportedIn(c.text))
		case c.is(setting):
			about = join(about, c.text)
		case !c.is(aside):
			return goal.Subject{}
		}
	}
	if question == "" {
		return goal.Subject{}
	}
	return goal.Subject{Asks: []string{question}, About: about}
}

// framing are the terms that only say what kind of step is meant.
var framing = sync.OnceValue(func() map[string]bool {
	terms := map[string]bool{}
	add := func(word string) { terms[english.Stem(word)] = true }
	for _, f := range frames() {
		f.pattern.Literals(add)
	}
	for _, word := range strings.Fields(pointers + " " + goal.Looking) {
		add(word)
	}
	leadIn.Literals(add)
	closing.Literals(add)
	tagged.Literals(add)
	return terms
})

// Account gives a step to each clause that the plan has passed over, so that it is done or is reported
// as not done. unread are the other words that no step has. A statement asks for nothing.
func Account(text string, steps []goal.Step) (all []goal.Step, unread []string) {
	var said []string
	for _, step := range steps {
		said = append(said, step.Said()...)
	}
	placed := english.Split(strings.Join(said, " ; ")).Terms()
	all = withLacks(steps)
	for _, c := range clausesOf(text) {
		telling := english.Split(c.text).Without(func(w english.Word) bool {
			first, _, _ := strings.Cut(w.Low, "_")
			return w.Term == "" || framing()[english.Stem(first)] || w.Is("light") || strings.ContainsAny(w.Low, "'’")
		})
		left := telling.Without(func(w english.Word) bool { return slices.Contains(placed, w.Term) })
		switch {
		case c.is(setting) && c.namesAPlaceBeside(steps):
			all = append(all, goal.Step{Kind: goal.Other, Words: c.text})
		case c.is(setting, aside):
		case c.isDeed() && !c.loose && !c.isAmong(steps),
			c.is(goal.Other) && len(left) > 0 && len(left) == len(telling):
			all = append(all, goal.Step{Kind: goal.Other, Words: c.text})
		default:
			for _, w := range left {
				unread = append(unread, c.text[w.Start:w.End])
			}
		}
	}
	return all, unread
}

var lacking = pattern.Must(`missing|still need|short of|lack|lacking`)

// withLacks has a list leave out what the person has, if they asked for what they lack.
func withLacks(steps []goal.Step) []goal.Step {
	steps = slices.Clone(steps)
	for i := 1; i < len(steps); i++ {
		sought := strings.Join(steps[i-1].Subject.Asks, " ")
		if steps[i].Kind == goal.Add && steps[i].Need.Want == goal.Items && has(sought, lacking) {
			steps[i].Lack = true
		}
	}
	return steps
}

// isAmong reports whether a deed's clause has a step of its kind, or one that has its words.
func (c clause) isAmong(steps []goal.Step) bool {
	return slices.ContainsFunc(steps, func(s goal.Step) bool {
		s.Subject.About = "" // words that are only there have led to no deed
		return s.Kind == c.kind || c.is(goal.Add) && (s.Kind == goal.Move || s.Kind == goal.Remove) ||
			strings.Contains(strings.Join(s.Said(), " "), c.text)
	})
}

// places are the words that only a deed has a use for, at the end of a clause.
var places = map[goal.Kind]pattern.Pattern{
	goal.Add:   pattern.Must(`{what} (on|onto|to|for) (my|the|our) [{name:list}] list`),
	goal.Event: pattern.Must(`{what} (in|into|on|for) (my|the|our) (calendar|diary)`),
	goal.Timer: pattern.Must(`[{what}] (a|an) [{length:list}] timer [for {label}]`),
}

// isSo opens or marks a clause that says how things stand, and asks for nothing.
var isSo = pattern.Must(`is|are|was|were|have|has|got|if|already|not|no|nothing|anything`)

// place is the kind of deed that a clause which fits no frame seems to call for, or empty.
func (c clause) place() goal.Kind {
	for kind, p := range places {
		if _, ok := slotsOf(c.text, p); ok && !has(c.text, isSo) {
			return kind
		}
	}
	return ""
}

func (c clause) namesAPlaceBeside(steps []goal.Step) bool {
	c.kind = c.place()
	return c.kind != "" && !c.isAmong(steps)
}
