package understanding

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/dialogue"
	"max/tiers/turn"
)

// Relearn is the action that undoes a misunderstood turn and keeps its lesson. Its arguments are Correction.
const Relearn = "control.relearn"

// Correction is what "no, I meant a reminder" changes, besides the reminder.
type Correction struct {
	Undo    int64  `json:"undo,omitempty" jsonschema:"the audit row of the misunderstood turn"`
	Wording string `json:"wording,omitempty" jsonschema:"a hash of the words that were misunderstood"`
	Action  string `json:"action,omitempty" jsonschema:"what those words mean from now on"`
}

// lesson says what the person means by a wording. Its id is a hash of the wording, so that the
// words themselves stand only in the audit log, where they can be erased.
type lesson struct {
	Family string `json:"family"`
	Verb   string `json:"verb"` // the action
}

const lessons = audit.Table[lesson]("router_lesson")

// Keep stores the correction's lesson, if it has one.
func (c Correction) Keep(tx *audit.Tx) error {
	if c.Wording == "" {
		return nil
	}
	return lessons.Put(tx, c.Wording, lesson{turn.Family(c.Action), c.Action})
}

// familyNamed is the family that people call by this word, or empty.
func (u *Understanding) familyNamed(word string) string {
	for family, h := range u.help {
		if slices.Contains(h.Words, strings.TrimSuffix(strings.ToLower(word), "s")) {
			return family
		}
	}
	return ""
}

// wordingID identifies a request whatever its numbers. One that names a skill was probably a slip
// of the tongue, so its lesson holds for those very words only. It is a stored format.
func (u *Understanding) wordingID(text string) string {
	namesSkill := slices.ContainsFunc(pattern.Words(text), func(w pattern.Word) bool {
		return u.familyNamed(w.Text) != ""
	})
	if !namesSkill {
		for _, d := range slices.Backward(phrase.Durations(text)) {
			text = text[:d.Start] + " #length " + text[d.End:]
		}
		for _, n := range slices.Backward(phrase.Numbers(text)) {
			text = text[:n.Start] + " # " + text[n.End:]
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(pattern.Plain(text))))
}

// taught follows an earlier correction of the same wording.
func (u *Understanding) taught(in Input) Meaning {
	l, ok := lessons.Get(u.log, u.wordingID(in.Text))
	if !ok {
		return Meaning{}
	}
	return single(u.readAs(in, l.Family, l.Verb), Certain)
}

var correction = pattern.Must(`[no|nope|sorry|oops|wait] [no|actually]
		[not (a|an|the) {wrong:word}|that is not what i meant]
		(i (meant|mean|wanted|said|asked for)|make (it|that)|
			(it|that) (should be|should have been|was meant to be|was supposed to be))
		[to (set|make|add|take)|it] [as|on|for] [a|an|the|my] {meant:word}
		[instead|not (a|an|the) {wrong:word}] [please]|
	(no|not (a|an) {wrong:word}) [as] (a|an) {meant:word} [instead|not (a|an) {wrong:word}]`)

// corrected takes "no, I meant a reminder": the last turn is undone, done again as that, and its
// wording is learned, all in one commit.
func (u *Understanding) corrected(in Input) Meaning {
	kinds := pattern.Kinds{"word": func(text string) bool { return u.familyNamed(text) != "" }}
	slots, ok := pattern.NewSentence(in.Said, kinds).Slots(correction)
	history, family := in.Dialogue.History, u.familyNamed(slots["meant"])
	if !ok || len(history) == 0 {
		return Meaning{}
	}
	last := history[len(history)-1]
	if last.Heard == "" || turn.Family(last.Skill) == family {
		return Meaning{}
	}
	first, whole := requestIn(history)
	_, verb, _ := strings.Cut(last.Skill, ".")
	fix := Correction{Undo: last.Seq}
	meant := u.readAs(in.alone().saying(whole), family, family+"."+verb)
	if meant == nil {
		meant = Call(HelpOn, HelpTopic{family})
	} else {
		fix.Wording, fix.Action = u.wordingID(Normalize(first).Text), meant.Call.Action
	}
	preface := Call(Relearn, fix)
	preface.Preface = true
	return Meaning{Readings: []Reading{*preface, *meant}, Class: meant.Call.Action, Confidence: Certain}
}

// requestIn gives the last request as it was first said, and with the detail that MAX then asked for.
func requestIn(history []turn.Exchange) (first, whole string) {
	last := history[len(history)-1]
	if len(history) < 2 {
		return last.Heard, last.Heard
	}
	before := history[len(history)-2]
	switch {
	case before.Status != turn.Asked || before.Skill != last.Skill:
		return last.Heard, last.Heard
	case dialogue.ReadAssent(last.Heard) != dialogue.Neither:
		return before.Heard, before.Heard
	}
	return before.Heard, strings.TrimRight(before.Heard, ".?!") + " for " + last.Heard
}

// readAs reads a sentence within one family, with that family's name in place of another's.
func (u *Understanding) readAs(in Input, family, likely string) *Reading {
	for _, w := range pattern.Words(in.Said) {
		if u.familyNamed(w.Text) == w.Text && u.familyNamed(family) == family {
			in = in.saying(in.Said[:w.Start] + family + in.Said[w.End:])
			break
		}
	}
	if meaning := u.phrased(in); groupOf(meaning.Class) == family {
		return &meaning.Readings[0]
	}
	classes := []string{likely, family + ".set", family + ".add"}
	for _, class := range append(classes, odds(in.guess().Odds).ranked()...) {
		if groupOf(class) != family {
			continue
		}
		if reading := u.readTagged(in, class); reading != nil {
			return reading
		}
	}
	return nil
}
