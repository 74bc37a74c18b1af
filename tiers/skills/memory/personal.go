package memory

import (
	"slices"

	"max/internal/pattern"
	"max/tiers/skills/memory/english"
	"max/tiers/understanding"
)

// How probable the classifier must find it that a question is about the person: on its word alone,
// where the question speaks of the asker, and where it names somebody whom they have spoken of.
const (
	likelyPersonal = 0.35
	ifOfSelf       = 0.1
	ifOfKnown      = 0.02
)

// surelyPersonal is the probability from which the classifier is in no doubt.
const surelyPersonal = 0.9

// Concern says how surely the words ask about the person, their people or their things, which
// neither a library nor a model can know. Nothing else decides that.
func (m *Memory) Concern(in understanding.Input) english.Concern {
	v := m.viewFor(in)
	switch {
	case v == nil: // in doubt, the words stay here
		return english.Own
	case !v.personal(in):
		return english.General
	case len(in.Text) > longestQuestion || v.namesOwn(english.Ask(in.Text).Words):
		return english.Own
	case in.Odds(personalClass) >= surelyPersonal:
		return english.LikelyOwn
	}
	return english.MaybeOwn
}

// namesOwn reports whether words speak of the asker, or of somebody whom they have spoken of.
func (v *view) namesOwn(words english.Words) bool {
	named := func(name string) bool { return words.HasName(english.Split(name)) }
	return words.Self() || slices.ContainsFunc(v.ix.People(), named)
}

var (
	somebody = pattern.Must(`he|she|him|his|her`)
	owning   = pattern.Must(`do (i|we) (have|own) (a|an|any) {thing}`)
	// aboutMine stands in for the classifier while that cannot run.
	aboutMine = pattern.Must(`(what|when|where|who|which|how (much|old)) [time|day] (is|are|was|were|does|do|did)
		(my|our) {thing}|
		(where|when|who) (do|did|am|was|are|were) (i|we) {deed}|what do (i|we) (like|prefer|own|owe)`)
)

func (v *view) personal(in input) bool {
	odds := in.Odds(personalClass)
	if len(in.Text) > longestQuestion {
		return odds >= likelyPersonal
	}
	q, _ := english.ReadQuestion(asked(in))
	sentence := pattern.NewSentence(q.Text, nil)
	switch {
	case in.Topic.Is("lookup") && sentence.Has(somebody) && !q.Words.Self() && !v.ix.Knows(q.Words):
		return false // "she" is whoever was just looked up
	case odds >= likelyPersonal:
		return true
	case !q.Asked || q.AboutListener() || q.AboutTalk():
		return false
	case sentence.Is(owning):
		return true
	case !in.Classified():
		return sentence.Is(aboutMine) || v.ix.Knows(q.Words)
	}
	return odds >= ifOfSelf && q.Words.Self() || odds >= ifOfKnown && v.ix.Knows(q.Words)
}

// readPersonal declines what the classifier takes for personal, where the conversation shows that it is not.
func (v *view) readPersonal(in input) reading {
	if in.Odds(personalClass) >= likelyPersonal && !v.personal(in) {
		return nil
	}
	return v.readQuestion(in)
}
