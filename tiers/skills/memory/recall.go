package memory

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
	"max/tiers/turn"
)

const longestQuestion = 600 // bytes

// Query is a question about the person, their people or their things.
type Query struct {
	Question string `json:"question" jsonschema:"the question, such as: where is the spare key"`
}

// lookup is what the person's own sources hold on a question.
type lookup struct {
	asked string
	at    time.Time
	seq   int64 // the newest audit row

	question english.Question
	answer   *Answer // nil if nothing plainly answers
	nearest  *Answer // what a file has in place of an answer, if anything
	offer    *Answer // to read out a line that is less near

	aboutAFile bool // which does not answer it
}

// look tries the facts, the kept texts and the passages: the surest first.
func (v *view) look(asked string, personal bool) *lookup {
	q := english.Ask(asked)
	q.Personal = personal
	l := &lookup{asked: asked, at: v.now, seq: v.log.Seq(), question: q}
	hits := v.find(q, false)
	if len(hits) > 0 && hits[0].Exact {
		l.answer = new(v.fromFacts(q, hits))
		return l
	}
	if e := v.endedFact(q, true); e != nil {
		l.answer = new(v.sayEnded(q, e, true))
		return l
	}
	if l.answer = v.fromKept(q); l.answer != nil {
		return l
	}
	read, leans := v.followUp(asked)
	if !read.found() && (!leans || len(q.Words.Terms()) > fewWords) {
		if other := v.fromFiles(q); other.found() || read == nil {
			read = other
		}
	}
	if read != nil && !read.found() {
		if l.aboutAFile = read.aboutAFile; read.offersLine {
			l.offer = read
		} else if read.Quotes != nil {
			l.nearest = read
		}
		read = nil
	}
	switch {
	case read != nil && (read.Certainty == turn.Sure || len(hits) == 0):
		l.answer = read
	case len(hits) > 0:
		l.answer = new(v.fromFacts(q, hits))
	case v.rejectedModel(q):
		l.answer = &Answer{
			Text:      "I don't know. You told me that my last answer to that was wrong.",
			Certainty: turn.Unknown,
			Basis:     Basis{Question: q.Text, Awaits: aCorrection},
		}
	}
	return l
}

// recall never leaves a question to a model alone.
func (v *view) recall(c actions.Context, query Query) (answering, error) {
	switch {
	case strings.TrimSpace(query.Question) == "":
		return nil, actions.Need("question", actions.Words, "What would you like to know?")
	case len(query.Question) > longestQuestion:
		return nil, actions.Refuse(actions.Invalid, "That question is too long for me. Try a shorter one.")
	}
	l := v.recognized.Swap(nil)
	if l == nil || l.asked != query.Question || !l.at.Equal(v.now) || l.seq != v.log.Seq() {
		v.topic = topicOf(c.History, v.now)
		l = v.look(query.Question, true)
	}
	if l.answer != nil {
		return actions.Answer(*l.answer), nil
	}
	if answer := v.fromConversation(l.question, c.History); answer != nil {
		return actions.Answer(*answer), nil
	}
	if e := v.endedFact(l.question, false); e != nil {
		return actions.Answer(v.sayEnded(l.question, e, false)), nil
	}
	if answer := cmp.Or(v.reworded(l.question, c.History), l.nearest, v.nearest(l.question)); answer != nil {
		return actions.Answer(*answer), nil
	}
	if l.offer != nil && c.Via == actions.Conversation {
		return actions.Answer(*l.offer), nil
	}
	return actions.Answer(v.unknown(l.question.Text)), nil
}

// Lookup gives the person's own plain answer to a question, with its source, if there is one.
// A fact that is only alike in meaning is none.
func (m *Memory) Lookup(c actions.Context, question string) (actions.Reply, bool) {
	v, err := m.view(c, c.Now)
	if err != nil || len(question) > longestQuestion {
		return actions.Reply{}, false
	}
	answer := v.look(question, false).answer
	if answer == nil || answer.Loose || len(answer.Sources) == 0 {
		return actions.Reply{}, false
	}
	return answer.Reply(c.Now), true
}

func (v *view) unknown(question string) Answer {
	text := "I don't know. You haven't told me, and I haven't read it anywhere."
	if notice := v.incomplete(); notice != "" {
		text = "I don't know yet." + notice
	}
	return Answer{Text: text, Certainty: turn.Unknown, Basis: Basis{Question: question}}
}

// find gives the facts that answer a question, other than those that the person has called wrong.
func (v *view) find(q english.Question, literal bool) []match.Hit {
	rejected := v.verdictsOn(q, false)
	among := func(q english.Question, keep func(*match.Entry) bool) []match.Hit {
		return v.ix.Find(q, match.Search{Literal: literal, Keep: func(e *match.Entry) bool {
			return keep(e) && !slices.ContainsFunc(rejected, func(r verdict) bool { return r.Fact == e.ID })
		}})
	}
	earlier, asksPast := q.Earlier()
	if !asksPast {
		return among(q, holds)
	}
	if hits := among(earlier, func(e *match.Entry) bool { return e.Ended == facts.Outdated }); len(hits) > 0 {
		return hits
	}
	return among(q, func(e *match.Entry) bool { // "my old phone is in the drawer" holds now
		speaksOfPast := e.Said.Words.Has("past") || strings.Contains(e.Statement, " before ")
		return e.Holds() && (!q.Former || speaksOfPast)
	})
}

// endedFact finds a fact that would answer the question, had it not ended with nothing in its place.
func (v *view) endedFact(q english.Question, literal bool) *match.Entry {
	hits := v.ix.Find(q, match.Search{Literal: literal, Keep: func(e *match.Entry) bool {
		return e.Ended == facts.Outdated && e.ReplacedBy == "" && !e.Said.Former
	}})
	if len(hits) == 0 {
		return nil
	}
	return hits[0].Entry
}

func (v *view) fromFacts(q english.Question, hits []match.Hit) Answer {
	top := hits[0]
	vouched := slices.ContainsFunc(v.verdictsOn(q, true), func(r verdict) bool { return r.Fact == top.ID })
	if vouched {
		hits = hits[:1]
	}
	var entries, via []*match.Entry
	for _, h := range hits {
		entries = append(entries, h.Entry)
		via = append(via, filter(h.Via, func(e *match.Entry) bool { return !slices.Contains(via, e) })...)
	}
	if top.Holds() && top.Exact {
		slices.SortFunc(entries, func(a, b *match.Entry) int { return strings.Compare(a.ID, b.ID) })
	}
	answer := v.tell(entries, via)
	answer.Question, answer.Person = q.Text, personOf(top.Said)
	answer.Loose = !top.Exact && !vouched
	switch {
	case answer.Loose:
		answer.Text = english.Sentence("I think this is what you're after: " + v.retell(entries))
		answer.Certainty = turn.Likely
	case top.Echo && top.Holds() && len(hits) == 1 && answer.Certainty == turn.Sure:
		answer.Text = english.Sentence("Yes, " + v.retell(entries))
	}
	return answer
}
