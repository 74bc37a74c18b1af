package memory

import (
	"max/internal/pattern"
	"max/tiers/skills/memory/english"
	"max/tiers/understanding"
)

// plausibly is the probability from which a class cannot be dismissed.
const plausibly = 0.4

// asked is the question with a name for its "he" or "she".
func asked(in input) string {
	if in.Has(callingMe) {
		return "what is my nickname"
	}
	return english.Resolve(in.Text, personIn(in), "")
}

var callingMe = pattern.Must(`what (do|will|should) you (call|be calling) me`)

// readQuestion sends a personal question to memory, whether or not memory has the answer.
func (v *view) readQuestion(in input) reading {
	return understanding.Call(recallAction, Query{Question: asked(in)})
}

// readFollowUp takes "and Bo?" as the last question again, about somebody or something else.
func (v *view) readFollowUp(in input) reading {
	if topicOf(in.Dialogue.History, v.now) != nil {
		return v.readFileFollowUp(in)
	}
	basis := basisOf(lastExchange(in))
	other := english.Resolve(in.Slots["other"], personIn(in), "")
	words := english.Split(other)
	if held := v.entries(basis.Facts...); len(words) == 1 && words[0].Among("his hers") && len(held) == 1 {
		if _, thing, owned := held[0].Said.Subject.Owned(); owned && personIn(in) != "" {
			return in.Call(Query{Question: "what is " + personIn(in) + "'s " + thing.Join()})
		}
	}
	states := len(words) > 2 && english.ReadStatement(other).Complete()
	if q, _ := english.ReadQuestion(other); q.Asked || states || len(words) > 4 {
		return nil
	}
	if basis.Question == "" || len(words.Terms()) == 0 || words.Has("mood") {
		return nil
	}
	question, ok := english.Ask(basis.Question).Instead(words, v.ix.Names)
	asks := in.Odds("question")+in.Odds("talk")+in.Odds("statement") >= plausibly
	if !ok || !asks && len(v.find(english.Ask(question), true)) == 0 {
		return nil
	}
	return in.Call(Query{Question: question})
}

// recognize knows a question by its having an answer. One that has just a fact's words is memory's
// even if it looks like another skill's, as "what time is my flight?" does.
func (m *Memory) recognize(in input) (reading, understanding.Confidence) {
	if len(in.Text) > longestQuestion {
		return nil, 0
	}
	question := asked(in)
	q, readable := english.ReadQuestion(question)
	v := m.viewFor(in)
	if v == nil {
		return nil, 0
	}
	if followUp := v.readFileFollowUp(in); followUp != nil {
		return followUp, understanding.Awaited
	}
	if !readable {
		return nil, 0
	}
	// A dose is looked up by its own skill, which takes no likeness of meaning for an answer.
	open := in.Odds("question")+in.Odds("unable")+in.Odds("talk") >= plausibly && in.Likeliest() != "question dose"
	if in.Odds("emergency") >= plausibly || !q.Asked && in.Odds("question") < plausibly {
		return nil, 0
	}
	recall := understanding.Call(recallAction, Query{Question: question})
	q.Personal = v.personal(in) || q.Words.Self() && in.Odds(personalClass) >= plausibly/10
	if len(v.find(q, true)) > 0 {
		return recall, understanding.Awaited
	}
	if !open && in.Classified() || !q.Asked {
		return nil, 0
	}
	l := v.look(question, q.Personal)
	mayBeOwn := q.Personal || q.Words.Self() || in.Odds(personalClass) >= plausibly/4
	answered := l.answer != nil && (!l.answer.Loose || mayBeOwn) || l.aboutAFile
	if answered || q.Personal {
		m.recognized.Store(l)
	}
	if !answered {
		return nil, 0
	}
	return recall, understanding.Awaited
}
