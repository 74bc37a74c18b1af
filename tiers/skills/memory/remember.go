package memory

import (
	"cmp"
	"slices"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// The most that a fact may have. More is a document, and is better read as one.
const (
	longestFact = 100  // words
	largestFact = 2000 // bytes
)

// Telling is something that the person says is so.
type Telling struct {
	Text   string `json:"text" jsonschema:"the fact as the person would say it, such as: my vet is Dr Lee"`
	Person string `json:"person,omitempty" jsonschema:"who he or she in the text is"`
}

func checkLength(text string) error {
	const advice = "Put it in a file, and I'll read it."
	switch words := len(strings.Fields(text)); {
	case words > longestFact:
		return actions.Refuse(actions.Invalid, "That is too long for a fact: %d words, and I take %d at most. %s",
			words, longestFact, advice)
	case len(text) > largestFact:
		return actions.Refuse(actions.Invalid, "That is too long for a fact. %s", advice)
	}
	return nil
}

const onceMore = "I heard you correct yourself. Say it once more, as it should be."

var secondThought = pattern.Must(`no (wait|sorry|hang on|actually)|(wait|actually|sorry) no|i mean|sorry i meant|
	or rather|scratch that`)

// takesBack reports whether the speaker corrects something that they said earlier in the text.
func takesBack(text string) bool {
	words := english.Split(text)
	for i, w := range words {
		literal := words.At(i - 1).Among("is was with has what") // "there is no wait"
		if literal || len(words[:i].Terms()) < 2 {
			continue
		}
		if len(pattern.NewSentence(text[w.Start:], nil).Ends(secondThought, 0)) > 0 {
			return true
		}
	}
	return false
}

// remember stores each statement in a text, and says back what it understood.
func (v *view) remember(c actions.Context, t Telling) (answering, error) {
	if err := checkLength(t.Text); err != nil {
		return nil, err
	}
	if c.Via == actions.Conversation && takesBack(t.Text) {
		return nil, actions.Need("text", actions.Afresh, onceMore)
	}
	l := v.learn(t)
	if len(l.ids) == 0 {
		return nil, actions.Need("text", actions.Words, "What should I remember?")
	}
	answer := Answer{
		Text:  english.Sentence("Got it: " + phrase.Join(l.said)),
		Basis: Basis{Facts: l.ids, Via: idsOf(l.replaced()), Person: l.person},
	}
	if len(l.ended) > 0 {
		answer.Text += " That replaces what I had."
	} else if len(l.added) == 0 {
		answer.Text = english.Sentence("Yes, I have that: " + phrase.Join(l.said))
	}
	return actions.Commit(answer, l.apply), nil
}

func (v *view) learn(t Telling) *lesson {
	l := v.newLesson(facts.Outdated)
	person, thing := t.Person, ""
	for line := range strings.Lines(t.Text) {
		for _, clause := range english.Clauses(strings.TrimSpace(line)) {
			s := english.ReadStatement(english.Resolve(clause, person, thing))
			if len(s.Words.Terms()) == 0 {
				continue
			}
			l.add(s, facts.Source{Kind: facts.Told, Quote: clause})
			person, thing = cmp.Or(l.person, person), s.Subject.In(s.Text)
			if slices.Contains([]string{"i", "we", "they"}, strings.ToLower(thing)) { // none of them is an "it"
				thing = ""
			}
		}
	}
	return l
}

// Citation is a fact that did not come from the person.
type Citation struct {
	Text   string `json:"text" jsonschema:"one sentence, word for word as the source has it"`
	Source string `json:"source" jsonschema:"where the sentence comes from"`
}

// cite stores a fact that is said with a hedge, and replaces none of the person's own.
func (v *view) cite(_ actions.Context, cited Citation) (answering, error) {
	text, source := strings.TrimSpace(cited.Text), strings.TrimSpace(cited.Source)
	if err := checkLength(text); err != nil {
		return nil, err
	}
	s := english.ReadStatement(text)
	switch {
	case source == "" || len(source) > 2*largestFact:
		return nil, actions.Refuse(actions.Invalid, "A tool's result needs a short citation.")
	case len(s.Words.Terms()) < 2:
		return nil, actions.Refuse(actions.Invalid, "A fact is one sentence of up to %d words.", longestFact)
	}
	f := v.factOf(s, facts.Source{Kind: facts.Tool, Quote: "“" + text + "”, from " + source})
	f.Certainty = hedged
	l := v.newLesson(facts.Outdated)
	l.added = []facts.Fact{f}
	answer := Answer{Text: "Remembered: " + english.Sentence(text), Basis: Basis{Facts: []string{f.ID}}}
	return actions.Commit(answer, l.apply), nil
}

// retract undoes the turn that stored a fact, so that whatever it replaced holds again.
func (v *view) retract(c actions.Context, t Turn) (answering, error) {
	e, err := v.exchange(c, t.Seq)
	if err != nil {
		return nil, err
	}
	basis := basisOf(e)
	var stored []string
	for _, f := range v.entries(basis.Facts...) {
		if f.Source.Seq == e.Seq && f.Ended != facts.Undone {
			stored = append(stored, f.ID)
		}
	}
	changed := len(stored) > 0 || e.Skill == endAction && e.Status == turn.Answered && len(basis.Via) > 0
	if !changed {
		return actions.Answer(Answer{Text: "OK. I kept nothing new from that."}), nil
	}
	answer := Answer{Text: "OK, I've taken that back.", Basis: Basis{Via: append(stored, basis.Via...)}}
	return actions.Commit(answer, func(tx *audit.Tx) error { return tx.Undo(e.Seq) }), nil
}
