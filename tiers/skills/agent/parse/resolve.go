package parse

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file works out what words stand for, in the light of the goal so far.

// thingsIn parts the words, and gives each part the source that they end with.
func thingsIn(text string) []string {
	slots, placed := slotsOf(text, inSource)
	if !placed || located(text).From != "" {
		return apart(text)
	}
	all := apart(slots["ask"])
	if len(all) == 1 {
		return []string{text}
	}
	for i := range all {
		all[i] += " from " + slots["source"]
	}
	return all
}

// resolve gives what words would stand for, in the light of the goal so far, and how surely they do.
// beside are the words around them, which may say whose it is.
func (r *reader) resolve(text, beside string, want goal.Want) ([]goal.Subject, grade) {
	s, g := located(text), gradeOf(text, want)
	ask := strings.Join(s.Asks, " ")
	if whole := r.ofHandled(ask); whole != "" {
		return []goal.Subject{{Asks: []string{whole}, Source: s.Source}}, surely
	}
	if s.From == "" && s.Source == "" && (isVague(ask) || r.echoes(ask)) {
		return r.pointedAt(ask, want)
	}
	if ask != "" {
		if name := LastName(r.about); name != "" && english.Split(ask).Any(among("he she his her")) {
			ask = spelled(ask, name)
		} else if owner := r.ownerBefore(text); owner != "" && speaksOfThem(ask, want) {
			ask = spelled(ask, owner)
		}
		s.Asks[0], s.When = withoutDay(ask)
	}
	if beside != text && s.From == "" {
		s.About = beside
	}
	if s.About = join(s.About, r.about); len(r.topic) == 0 {
		if namesNothing(ask) && s.About != "" && isDefinite(ask) && want == goal.Items {
			g = surely
		}
		return []goal.Subject{s}, g
	}
	topic := r.topic[0]
	switch {
	case g == literal && !namesNothing(ask), s.From != "":
		return []goal.Subject{s}, g
	case topic.From != "" && r.pending:
		s = goal.Subject{From: topic.From}
		if !namesNothing(ask) {
			s.Part = ask
		}
	case len(topic.Asks) > 0 && r.pending && strings.HasPrefix(ask, "its "):
		s, s.Part, g = topic, ask, surely
	case want == goal.Date && namesNothing(ask) && len(topic.Asks) > 0:
		s, s.Part = topic, ask
	case len(topic.Asks) == 0 && s.Source == "":
		s.Source = topic.Source
	case r.pending || namesNothing(ask) || begins(ask, ofTheTopic):
		s.About = join(s.About, strings.Join(topic.Asks, " "), topic.Source)
	}
	if r.pending && !r.asked || namesNothing(ask) {
		g = surely
	}
	return []goal.Subject{s}, g
}

// ofHandled spells out words that ask about what the last request of no frame was for, or else is empty.
func (r *reader) ofHandled(ask string) string {
	switch {
	case r.handled == "" || len(r.topic) > 0:
	case begins(ask, ofTheTopic):
		return spelled(ask, r.handled)
	case begins(ask, asMoved):
		return "when " + r.handled + " is"
	}
	return ""
}

// echoing pairs a sort of question with the words that stand for its answer.
var echoing = [][2]pattern.Pattern{
	{pattern.Must(`how much|owe|owes|cost|costs`), pattern.Must(`the amount`)},
	{pattern.Must(`where`), pattern.Must(`the (place|address|venue|location)`)},
	{pattern.Must(`split|divide`), pattern.Must(`[what|how much] (his|her|their|my|each|everyone's) share [is]`)},
	{pattern.Must(`split|divide`), pattern.Must(`(what|how much) (he|she|they) (owe|owes) [me|us]`)},
	{
		pattern.Must(`cheapest|cheaper|lowest|highest|dearest|most|least`),
		pattern.Must(`(who it is|which [one] [it is]|the name) [and the (price|cost|amount)]|the (price|cost|amount)`),
	},
}

// echoes reports whether words stand for the answer to what has just been asked.
func (r *reader) echoes(words string) bool {
	if len(r.topic) == 1 && r.topic[0].Figure != "" && (words == "the number" || words == "the amount") {
		return true
	}
	return len(r.topic) == 1 && slices.ContainsFunc(echoing, func(pair [2]pattern.Pattern) bool {
		return has(r.question(), pair[0]) && pattern.NewSentence(words, nil).Is(pair[1])
	})
}

func speaksOfThem(ask string, want goal.Want) bool {
	return want == goal.Date && begins(ask, theirs) ||
		want == goal.Items && english.Split(ask).Any(among("he she he'd she'd"))
}

// ownerBefore is whom a "his" or a "her" at the front of some words would mean.
func (r *reader) ownerBefore(text string) string {
	before, _, _ := strings.Cut(r.text, text)
	for _, w := range slices.Backward(english.Split(before)) {
		if w.Owner && w.Capital && !w.Temporal() {
			return LastName(before[:w.End])
		}
	}
	return LastName(before)
}

var (
	ofTheTopic = pattern.Must(`its|their`)
	asMoved    = pattern.Must(`the new (time|date|day)`)
	theirs     = pattern.Must(`his|her`)
	ofTime     = pattern.Must(`when|date|dates|day|time|deadline`)
	many       = pattern.Must(`both|each|all|every|dates`)
)

// pointedAt is what "it" stands for: the topic, or else what the goal's statements speak of.
func (r *reader) pointedAt(words string, want goal.Want) (all []goal.Subject, g grade) {
	switch {
	case len(r.topic) > 0:
		for _, s := range r.topic {
			if has(words, ofTime) && !has(strings.Join(s.Asks, " "), ofTime) || has(words, many) && want == goal.Date {
				s.Part = words
			}
			all = append(all, s)
		}
		return all, surely
	case r.about == "", want == goal.Date && (namesADay(r.about) || namesAnHour(r.about)):
		return nil, literal
	case isFragment(r.about) && want != goal.Length:
		return []goal.Subject{located(withArticle(r.about))}, gradeOf(withArticle(r.about), want)
	case want == goal.Date && referent(r.about) != "":
		for _, thing := range apart(referent(r.about)) {
			all = append(all, goal.Subject{Asks: []string{thing}, About: r.about})
		}
		return all, perhaps
	case want == goal.Items && english.Split(r.about+" "+words).Any(among(collections+" everything rest")):
		return []goal.Subject{{Asks: []string{"the things"}, About: r.about}}, surely
	case want == goal.Length:
		return []goal.Subject{{Asks: []string{"how long"}, About: r.about}}, perhaps
	}
	return nil, literal
}

// described gives what to look up for some words, or nothing if they are to be kept as they stand.
func (r *reader) described(text, beside string, need goal.Need) []goal.Subject {
	subjects, g := r.resolve(text, beside, need.Want)
	known := func(s goal.Subject) bool { return r.known(s, need) }
	if g == surely || g == perhaps && slices.ContainsFunc(subjects, known) {
		return subjects
	}
	return nil
}
