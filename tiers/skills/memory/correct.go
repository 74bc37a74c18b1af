package memory

import (
	"slices"
	"strings"

	"max/audit"
	"max/retrieval/facts"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

// correct takes "no, it's Thursday" and "no, the party is on Thursday".
func (t *turn) correct() (skill.Plan, bool) {
	if t.last.empty() && t.last.Question == "" || t.last.Awaits != "" && t.last.Awaits != aCorrection || len(t.Text) > longestQuestion {
		return pass()
	}
	m := correcting.FindStringSubmatch(english.Expand(t.Text))
	if m == nil || strings.HasSuffix(t.Text, "?") {
		return pass()
	}
	objects, points, value := m[1] != "", m[2] != "", m[3]
	invited := t.last.Awaits == aCorrection || t.last.empty() // by "that's wrong", or by "I don't know"
	rewords := strings.HasPrefix(strings.ToLower(m[2]), "i mean") || strings.Contains(strings.ToLower(m[2]), " that ") || strings.Contains(m[2], " to ")
	ws := english.Split(value)
	q, _ := english.ReadQuestion(value)
	if !objects && !invited && (!rewords || t.last.Question != "") || rewords && t.last.Question != "" || q.Asked || forSkill(ws) || len(ws.Terms()) == 0 {
		return pass()
	}
	if s := english.ReadStatement(english.Resolve(value, t.last.Person, "")); !points && s.Informs() {
		return t.restate(value, s)
	}
	if pleasantry.MatchString(english.Plain(value)) && !contrast.MatchString(value) || len(ws.Described()) == 1 && ws.Has("mood") ||
		!points && (!objects && t.last.empty() || !t.bareValue(ws, objects)) {
		return pass()
	}
	wrong := ""
	if c := contrast.FindStringSubmatch(value); c != nil {
		value, wrong = c[1]+c[4], c[2]+c[3]
	}
	return t.amend(value, wrong)
}

// bareValue reports whether words with no "it's" before them can only be a value: "no, Thursday".
func (t *turn) bareValue(ws english.Words, objects bool) bool {
	if english.KindOf(ws) != english.Other {
		return true
	}
	placed := ws.Offers(english.Place) && ws[0].Term == "" && ws[0].Low != "i"
	return len(ws) <= 5 && !ws[0].Is("request") && !ws[0].Is("verb") && (placed || objects && !slices.ContainsFunc(ws, func(w english.Word) bool { return w.Term == "" && w.Low != "dr" && w.Low != "not" }))
}

// restate takes a correction that is a whole statement.
func (t *turn) restate(text string, s english.Statement) (skill.Plan, bool) {
	asked := english.Split(t.last.Question).Terms()
	entries := t.entries(t.last.Facts)
	for _, e := range entries {
		asked = append(asked, e.Said.Words.Terms()...)
	}
	if t.last.empty() || !slices.ContainsFunc(s.Words.Terms(), func(term string) bool { return slices.Contains(asked, term) }) {
		return pass() // a new subject
	}
	l := lesson{ended: map[string]string{}, why: facts.Mistaken}
	id := t.add(&l, s, facts.Source{Kind: facts.Correction, Quote: t.Text})
	if len(entries) == 1 && entries[0].ID != id && !t.last.Loose && (entries[0].Question != "" ||
		entries[0].Said.Relation == s.Relation && (slices.Contains(t.ix.Keys(s.Subject), entries[0].Said.Subject.Key()) || slices.Equal(entries[0].Said.Value.Terms(), s.Value.Terms()))) {
		l.ended[entries[0].ID] = id
	}
	return t.corrected(l, id, english.Retell(english.ReadStatement(english.Resolve(text, t.last.Person, "")).Text))
}

// amend takes a correction that is only the value.
func (t *turn) amend(value, wrong string) (skill.Plan, bool) {
	entries := t.entries(t.last.Facts)
	if wrong != "" && len(entries) > 1 {
		entries = slices.DeleteFunc(entries, func(e *match.Entry) bool {
			return !strings.Contains(strings.ToLower(e.Statement), strings.ToLower(wrong))
		})
	}
	if len(entries) > 1 {
		return plan("memory.correct", skill.Answer{Reply: "Which one? Say it as a whole sentence.", Status: skill.Asked, Focus: focus{Awaits: aFact}})
	}
	// A fact that was only alike in meaning may be about something else, and is left as it is.
	if len(entries) == 1 && entries[0].Question == "" && (!t.last.Loose || english.KindOf(english.Split(value)) == english.KindOf(entries[0].Said.Value) && t.last.Awaits == "") {
		if text, ok := entries[0].Said.Amend(value, wrong); ok {
			return t.replace(entries[0], text)
		}
	}
	if text, ok := english.Answering(t.last.Question, value); ok {
		l := lesson{ended: map[string]string{}, why: facts.Mistaken}
		origin := facts.Correction
		if t.last.empty() && t.last.Awaits == "" {
			origin = facts.Told
		}
		return t.corrected(l.with(t, text, origin))
	}
	if !t.factual() {
		return pass()
	}
	l := t.answerLesson(value, facts.Correction)
	return t.corrected(l, l.added[0].ID, "the answer is "+english.Retell(value))
}

func (l lesson) with(t *turn, text string, origin facts.Origin) (lesson, string, string) {
	s := english.ReadStatement(text)
	id := t.add(&l, s, facts.Source{Kind: origin, Quote: t.Text})
	return l, id, english.Retell(s.Text)
}

// replace puts a new statement in the place of a mistaken fact.
func (t *turn) replace(old *match.Entry, text string) (skill.Plan, bool) {
	l, id, said := lesson{ended: map[string]string{}, why: facts.Mistaken}.with(t, text, facts.Correction)
	if id != old.ID {
		l.ended[old.ID] = id
	}
	return t.corrected(l, id, said)
}

func (t *turn) corrected(l lesson, id, said string) (skill.Plan, bool) {
	reply := "Thanks. I've corrected it: " + said + "."
	if t.last.empty() {
		reply = "Got it: " + said + "."
	}
	return plan("memory.correct", skill.Answer{Reply: reply, Sources: []skill.Source{{Path: "memory:" + id, Quote: t.Text}},
		Focus: focus{Question: t.last.Question, Facts: []string{id}, Via: t.last.Facts, Person: t.last.Person},
		Act: func(tx *audit.Tx) error {
			if len(t.last.Facts) == 0 && t.last.Question != "" {
				if err := t.record(tx, false); err != nil {
					return err
				}
			}
			return l.apply(t.store, tx)
		}})
}
