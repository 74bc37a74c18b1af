package memory

import (
	"slices"
	"strings"

	"max/internal/phrase"
	"max/retrieval/facts"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

const longestQuestion = 600 // bytes

func (t *turn) question() (english.Question, bool) {
	if len(t.Text) > longestQuestion {
		return english.Question{}, false
	}
	text := t.Text
	if rest, ok := explicit(text); ok && !errand.MatchString(english.Plain(rest)) {
		text = "do you remember " + rest
	}
	return english.ReadQuestion(english.Resolve(text, t.last.Person, ""))
}

// recallLiterally answers a question that has just a fact's words, before a skill can mistake
// "what time is my flight?" for its own.
func (t *turn) recallLiterally() (skill.Plan, bool) {
	q, ok := t.question()
	if !ok || !q.Asked || forSkill(q.Words) {
		return pass()
	}
	if hits := t.find(q, true).Hits; len(hits) > 0 {
		return t.fromFacts(q, hits)
	}
	return pass()
}

// answer tries the facts, then the passages. What only they could know is not left to a model.
func (t *turn) answer() (skill.Plan, bool) {
	q, ok := t.question()
	if topic, described := t.topic(); described {
		q, ok = english.ReadQuestion("tell me about " + topic)
	}
	if !ok {
		return pass()
	}
	found := t.find(q, false)
	if len(found.Hits) > 0 && found.Hits[0].Exact {
		return t.fromFacts(q, found.Hits)
	} else if forSkill(q.Words) && q.Self() && q.Asks != english.Manner {
		found.Hits = nil // "do I have an alarm set?" is not about the alarm code
	}
	personal := q.Personal() || q.Asked && !q.AboutListener() && (t.ix.Knows(q.Words) || found.Near && q.Familiar()) || t.asksAboutSomebody()
	read := t.search(q)
	switch rejected := t.rejectedModel(q); {
	case read.Plain() && (len(found.Hits) == 0 || read.Sure()):
		return t.fromPassage(q, read)
	case len(found.Hits) > 0:
		return t.fromFacts(q, found.Hits)
	case rejected:
		return plan("memory.recall", skill.Answer{Certainty: skill.Unknown, Focus: focus{Question: q.Text, Awaits: aCorrection},
			Reply: "I don't know. You told me that my last answer to that was wrong."})
	case t.config.Model != nil && read.Promising(personal):
		return t.fromModel(q, read, personal)
	case personal:
		return plan("memory.recall", t.unknown(q))
	case q.Asked && !q.AboutListener() && t.incomplete() != "":
		return t.withNotice()
	}
	return pass()
}

func (t *turn) unknown(q english.Question) skill.Answer {
	reply := "I don't know. You haven't told me, and I haven't read it anywhere."
	if t.incomplete() != "" {
		reply = "I don't know yet." + t.incomplete()
	}
	return skill.Answer{Reply: reply, Certainty: skill.Unknown, Focus: focus{Question: q.Text, Person: t.last.Person}}
}

func (t *turn) find(q english.Question, literal bool) match.Result {
	if len(t.ix.Entries) == 0 {
		return match.Result{}
	}
	rejected := t.verdictsOn(q, false)
	allowed := func(e *match.Entry) bool {
		return !slices.ContainsFunc(rejected, func(v verdict) bool { return v.Fact == e.ID })
	}
	current := match.Search{Literal: literal, Keep: func(e *match.Entry) bool { return e.Holds() && allowed(e) }}
	past := match.Search{Literal: literal, Keep: func(e *match.Entry) bool { return e.Ended == facts.Outdated && allowed(e) }}
	earlier, asksPast := q.Earlier()
	if !asksPast {
		return t.ix.Find(q, current)
	}
	if found := t.ix.Find(earlier, past); len(found.Hits) > 0 {
		return found
	}
	// "My old phone is in the drawer" holds now.
	current.Keep = func(e *match.Entry) bool {
		return e.Holds() && allowed(e) && (!q.Former || e.Said.Words.Has("past") || strings.Contains(e.Statement, " before "))
	}
	return t.ix.Find(q, current)
}

func (t *turn) fromFacts(q english.Question, hits []match.Hit) (skill.Plan, bool) {
	top := hits[0]
	vouched := slices.ContainsFunc(t.verdictsOn(q, true), func(v verdict) bool { return v.Fact == top.ID })
	if vouched {
		hits = hits[:1]
	}
	var entries, via []*match.Entry
	for _, h := range hits {
		entries = append(entries, h.Entry)
		for _, e := range h.Via {
			if !slices.Contains(via, e) {
				via = append(via, e)
			}
		}
	}
	if top.Holds() && top.Exact {
		slices.SortFunc(entries, func(a, b *match.Entry) int { return strings.Compare(a.ID, b.ID) })
	}
	answer := t.tell(entries, via)
	next := focus{Question: q.Text, Facts: idsOf(entries), Via: idsOf(via), Loose: !top.Exact && !vouched, Person: personOf(top.Said)}
	switch {
	case next.Loose:
		answer.Reply, answer.Certainty = "I think this is what you're after: "+t.retell(entries)+".", skill.Likely
	case top.Echo && top.Holds() && len(hits) == 1 && answer.Certainty == skill.Sure:
		answer.Reply = "Yes, " + t.retell(entries) + "."
	}
	answer.Focus = next
	return plan("memory.recall", answer)
}

// tell says facts back, no surer than the least certain of them.
func (t *turn) tell(entries, via []*match.Entry) skill.Answer {
	answer := skill.Answer{Reply: english.Sentence(t.retell(entries)), Certainty: skill.Sure}
	for _, e := range slices.Concat(entries, via) {
		answer.Sources = append(answer.Sources, sourceOf(e.Fact))
		if e.Certainty < sureFrom {
			answer.Reply, answer.Certainty = "I think "+t.retell(entries)+", but you weren't sure.", skill.Likely
		}
	}
	return answer
}

func sourceOf(f facts.Fact) skill.Source {
	return skill.Source{Path: "memory:" + f.ID, Quote: f.Source.Quote}
}

func (t *turn) retell(entries []*match.Entry) string {
	parts := make([]string, len(entries))
	for i, e := range entries {
		text, vague := english.Dated(Wording(e.Fact), e.From, t.Now, true)
		if parts[i] = strings.TrimRight(text, "."); vague && e.Question == "" {
			parts[i] += ", as of " + phrase.SayDate(e.From.In(t.Now.Location()), t.Now)
		}
	}
	if len(parts) > 2 {
		return strings.Join(parts[:len(parts)-1], "; ") + "; and " + parts[len(parts)-1]
	}
	return strings.Join(parts, ", and ")
}

// Wording is a fact as MAX says it to the person, without a capital or a final stop.
func Wording(f facts.Fact) string {
	switch {
	case f.Question != "" && f.Source.Kind == facts.Correction:
		return "you told me the answer is " + english.Retell(f.Statement)
	case f.Question != "":
		return f.Statement
	case f.Ended == facts.Outdated:
		return english.Formerly(f.Statement)
	}
	return english.Retell(f.Statement)
}
