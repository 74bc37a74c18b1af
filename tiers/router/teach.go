package router

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skill"
)

// lesson says what the person means by a wording. Its id is a hash of the wording, so that the
// words themselves stand only in the audit log, where they can be erased.
type lesson struct {
	Family string `json:"family"`
	Verb   string `json:"verb"`
}

const lessons = audit.Table[lesson]("router_lesson")

var familyWords = map[string]string{
	"timer": "timer", "countdown": "timer", "alarm": "alarm", "reminder": "reminder", "list": "list", "note": "note", "memo": "note",
	"volume": "volume", "speed": "volume", "screenshot": "frame", "frame": "frame", "time": "clock", "date": "clock", "clock": "clock",
	"math": "math", "sum": "math", "calculation": "math", "arithmetic": "math", "conversion": "convert", "unit": "convert", "undo": "control",
}

// FamilyNamed is the family of skills that people call by this word, or empty.
func FamilyNamed(word string) string { return familyWords[strings.TrimSuffix(word, "s")] }

// wording identifies a request whatever its numbers. One that names a skill was probably a slip
// of the tongue, so its lesson holds for those very words only.
func wording(s *pattern.Sentence) string {
	text := bare(s)
	if !slices.ContainsFunc(s.Words, func(w pattern.Word) bool { return FamilyNamed(w.Text) != "" }) {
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
func (r *Router) taught(c Call) (skill.Plan, bool) {
	l, ok := lessons.Get(r.log, wording(r.sentence(c)))
	if !ok {
		return skill.Plan{}, false
	}
	return r.as(c, l.Family, l.Verb)
}

var correction = pattern.Must(`[no|nope|sorry|oops|wait] [no|actually] [not (a|an|the) {wrong:word}|that is not what i meant]
	(i (meant|mean|wanted|said|asked for)|make (it|that)|(it|that) (should be|should have been|was meant to be|was supposed to be))
	[to (set|make|add|take)|it] [as|on|for] [a|an|the|my] {meant:word} [instead|not (a|an|the) {wrong:word}] [please]|
	(no|not (a|an) {wrong:word}) [as] (a|an) {meant:word} [instead|not (a|an) {wrong:word}]`)

// corrected takes "no, I meant a reminder": it undoes the last turn, redoes it as that, and
// learns the wording, all in one commit.
func (r *Router) corrected(c Call) (skill.Plan, bool) {
	kinds := pattern.Kinds{"word": func(text string) bool { return FamilyNamed(strings.ToLower(text)) != "" }}
	slots, ok := pattern.NewSentence(c.Text, kinds).Slots(correction)
	last, family := c.Last(), FamilyNamed(strings.ToLower(slots["meant"]))
	h, known := r.help[family]
	if !ok || !known || last.Heard == "" || skill.Family(last.Skill) == family {
		return skill.Plan{}, false
	}
	original, whole := last.Heard, last.Heard
	if n := len(c.History); n > 1 && c.History[n-2].Status == skill.Asked && c.History[n-2].Skill == last.Skill {
		original = c.History[n-2].Heard
		if whole = original; !IsYes(last.Heard) {
			whole = strings.TrimRight(original, ".?!") + " for " + last.Heard
		}
	}
	_, action, _ := strings.Cut(last.Skill, ".")
	plan, ok := r.as(c.alone().saying(whole), family, family+"."+action)
	if ok {
		id, learned := wording(r.sentence(c.saying(original))), lesson{family, plan.Skill}
		plan.Act = both(plan.Act, func(tx *audit.Tx) error { return lessons.Put(tx, id, learned) })
		plan.Reply = "Got it, for next time too. " + plan.Reply
	} else {
		plan = skill.Plan{Skill: "help.topic", Answer: skill.Answer{Reply: "Sorry, I need it in other words. " + h.Advice()}}
	}
	if row, err := r.log.LastChange(c.Ctx); err == nil && row.Seq == last.Seq {
		plan.Act = both(func(tx *audit.Tx) error { return tx.Undo(row.Seq) }, plan.Act)
		plan.Reply = "Undone. " + plan.Reply
	}
	return plan, true
}

// as decides a request within one family, with that family's name in place of another's.
func (r *Router) as(c Call, family, likely string) (skill.Plan, bool) {
	things := []string{"timer", "alarm", "reminder", "note", "list"}
	for _, w := range pattern.Words(c.Text) {
		if slices.Contains(things, w.Text) && slices.Contains(things, family) {
			c = c.saying(c.Text[:w.Start] + family + c.Text[w.End:])
			break
		}
	}
	if plan, ok := r.exact(c); ok && skill.Family(plan.Skill) == family {
		return plan, true
	}
	verbs := slices.Concat([]string{likely, family + ".set", family + ".add"}, r.guesser.odds(c.Text).ranked(), slices.Sorted(maps.Keys(r.verbs)))
	for _, verb := range verbs {
		if skill.Family(verb) != family {
			continue
		}
		// A verb may want to hear its own name before it takes the words.
		for _, text := range []string{c.Text, family + " that " + c.Text} {
			if plan, ok := r.loosely(verb, c.saying(text)); ok {
				return plan, true
			}
		}
	}
	return skill.Plan{}, false
}
