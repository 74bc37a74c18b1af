package memory

import (
	"regexp"
	"slices"
	"strings"

	"max/audit"
	"max/retrieval/facts"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
)

// verdict is the person's word on one answer to one question: a fact, a quote, or with neither,
// whatever a model said. A verdict on a quote stands in for a fact, so that the answer still
// follows its file.
type verdict struct {
	ID       string `json:"id"`
	Question string `json:"question"`
	Fact     string `json:"fact,omitempty"`
	Quote    string `json:"quote,omitempty"`
	Right    bool   `json:"right"`
}

const verdicts audit.Table[verdict] = "memory.verdicts"

func (t *turn) verdictsOn(q english.Question, right bool) []verdict {
	return slices.DeleteFunc(verdicts.All(t.log), func(v verdict) bool {
		if v.Right != right {
			return true
		}
		asked, _ := english.ReadQuestion(v.Question)
		return !english.SameQuestion(q, asked)
	})
}

func (t *turn) rejectedModel(q english.Question) bool {
	return slices.ContainsFunc(t.verdictsOn(q, false), func(v verdict) bool { return v.Fact == "" && v.Quote == "" })
}

// record stores a verdict on each part of the last answer, in place of any earlier one.
func (t *turn) record(tx *audit.Tx, right bool) error {
	var given []verdict
	for _, id := range t.last.Facts {
		given = append(given, verdict{Fact: id})
	}
	for _, q := range t.last.Quotes {
		given = append(given, verdict{Quote: q.Quote})
	}
	if t.last.Answer != "" && !right && t.factual() {
		given = append(given, verdict{})
	}
	for _, v := range given {
		v.ID, v.Question, v.Right = audit.NewID(), t.last.Question, right
		for _, old := range verdicts.All(tx) {
			if old.Question == v.Question && old.Fact == v.Fact && old.Quote == v.Quote {
				v.ID = old.ID
			}
		}
		if err := verdicts.Put(tx, v.ID, v); err != nil {
			return err
		}
	}
	return nil
}

// factual reports whether the last request was a question whose answer is worth keeping.
func (t *turn) factual() bool {
	q, ok := english.ReadQuestion(t.last.Question)
	return ok && q.Asked && q.Standalone() && !q.AboutListener() && q.Words.At(0).Low != "a" && q.Words.At(0).Low != "an" && q.Words.At(0).Low != "another"
}

const adverb = `(?:(?:absolutely|exactly|quite|totally|completely|all|just|still|definitely|actually) )?`

var (
	agreeing = regexp.MustCompile(`^(?:(?:yes|yeah|yep|ok|okay|good|great|thanks|oh) )*(?:(?:that|this|it) (?:is|was|sounds) ` + adverb + `(?:right|correct|true|it|the one)|` +
		`its (?:right|correct)|you (?:are|were) ` + adverb + `(?:right|correct)|you got it(?: right)?|correct|exactly(?: right)?|spot on|(?:right|good|correct) answer)(?: thanks| thank you| max)*$`)
	denial = `(?:(?:that|this|it) (?:is|was) ` + adverb + `(?:wrong|incorrect|false|mistaken|a mistake|out of date|not ` + adverb + `(?:right|correct|true|it|what i (?:asked|meant)))|` +
		`you (?:are|were) ` + adverb + `(?:wrong|mistaken)|you got (?:it|that) wrong|wrong(?: answer)?|incorrect|not (?:true|right|correct|quite))`
	denying    = regexp.MustCompile(`^(?:(?:no|nope|sorry|oh|um|hmm|actually|i think) )*` + denial + `(?: anymore| any more| max)?$`)
	correcting = regexp.MustCompile(`(?i)^((?:(?:no|nope|sorry|oops|wait|actually|correction|` + denial + `)[,.:;!]* )*)` +
		`((?:it is|its|it was|that is|they are|he is|she is|it should be|that should be|the (?:right |correct )?answer is|i meant|i mean|i said|make that|change (?:it|that) to) (?:actually |really )?)?(.+?)[.!]*$`)
	contrast   = regexp.MustCompile(`(?i)^(?:(.+?),? not (.+)|not (.+?),? (?:but|it is|its) (.+))$`)
	pleasantry = regexp.MustCompile(`^(?:thanks?|ok|okay|fine|all|never|no|not|stop|cancel|undo|wait|good|great|enough|problem|way|worries|need|more|idea|sorry|forget|nothing|what|cool|interesting|funny)\b`)
)

// judge takes "that's right" and "that's wrong".
func (t *turn) judge() (skill.Plan, bool) {
	if t.last.empty() || t.last.Awaits != "" {
		return pass()
	}
	switch plain := english.Plain(t.Text); {
	case agreeing.MatchString(plain):
		return t.right()
	case denying.MatchString(plain):
		return t.wrong()
	}
	return pass()
}

func (t *turn) right() (skill.Plan, bool) {
	answer := skill.Answer{Reply: "Good. I'm sure of it now.", Focus: t.last}
	switch {
	case len(t.last.Facts) > 0:
		answer.Act = func(tx *audit.Tx) error {
			for _, e := range t.entries(slices.Concat(t.last.Facts, t.last.Via)) {
				if e.Holds() {
					if err := t.store.Confirm(tx, e.ID, confirmed); err != nil {
						return err
					}
				}
			}
			if t.last.Loose {
				return t.record(tx, true)
			}
			return nil
		}
	case len(t.last.Quotes) > 0 && t.last.Question != "":
		answer.Act = func(tx *audit.Tx) error { return t.record(tx, true) }
	case t.last.Answer != "" && t.factual():
		l := t.answerLesson(t.last.Answer, facts.Confirmed)
		answer.Reply, answer.Focus = "Good. I'll remember that.", focus{Question: t.last.Question, Facts: []string{l.added[0].ID}}
		answer.Act = func(tx *audit.Tx) error { return l.apply(t.store, tx) }
	default:
		answer.Reply = "Good."
	}
	return closed("memory.right", answer)
}

// answerLesson makes a fact of the answer to the last question, in place of any earlier answer.
func (t *turn) answerLesson(answer string, origin facts.Origin) lesson {
	q, _ := english.ReadQuestion(t.last.Question)
	f := facts.Fact{ID: audit.NewID(), Question: t.last.Question, Statement: answer, Source: facts.Source{Kind: origin, Quote: t.Text},
		Subject: facts.Entity{Key: q.Words.Key(), Name: q.Text}, Relation: facts.Relation{Name: "has the answer", Single: true},
		Object: facts.Entity{Key: strings.Join(english.Split(answer).Terms(), " "), Name: answer}, Standing: facts.Standing{Certainty: told}}
	l := lesson{added: []facts.Fact{f}, ended: map[string]string{}, why: facts.Mistaken}
	for _, e := range t.ix.Entries {
		if asked, _ := english.ReadQuestion(e.Question); e.Question != "" && e.Ended != facts.Undone && e.ReplacedBy == "" && english.SameQuestion(q, asked) {
			l.ended[e.ID] = f.ID
		}
	}
	return l
}

func (t *turn) wrong() (skill.Plan, bool) {
	next := t.last
	next.Awaits = aCorrection
	answer := skill.Answer{Reply: "Sorry. I won't give that answer again.", Focus: next}
	entries := t.entries(t.last.Facts)
	switch {
	case len(entries) > 1 && !t.last.Loose:
		answer.Reply, answer.Status, answer.Focus = "Which part? Tell me what's right, or what to forget.", skill.Asked, nil
	case len(entries) == 1 && !t.last.Loose:
		answer.Reply = "Sorry. I won't say that again. Tell me what's right, and I'll keep that."
		answer.Act = func(tx *audit.Tx) error {
			if e := entries[0]; e.Question != "" {
				if err := verdicts.Put(tx, e.ID, verdict{ID: e.ID, Question: e.Question}); err != nil {
					return err
				}
			}
			return t.store.End(tx, entries[0].ID, facts.Mistaken, entries[0].ReplacedBy)
		}
	case t.last.Question == "" || t.last.Answer != "" && !t.factual():
		answer.Reply = "Sorry about that."
	default:
		answer.Act = func(tx *audit.Tx) error { return t.record(tx, false) }
	}
	return plan("memory.wrong", answer)
}
