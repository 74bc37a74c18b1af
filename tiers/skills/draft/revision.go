package draft

import (
	"cmp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/memory/english"
)

var (
	adding = pattern.Must(`[no|and|but|also|yes but] [also]
		((add|say|mention) [that] {news:clause}|add that {news})`)
	mentions = pattern.Must(`[no|and|but|also|yes but] [also] mention {topic}`)
	swapping = pattern.Must(`[no|but] (change|replace) {old} (to|with) {new}`)
	amending = pattern.Must(`no [it is|make it|make that] {new}|make (it|that) {new}`)
	cutting  = pattern.Must(`shorter|shorten|brief|concise|too long|one sentence|
		leave out|remove|do not (say|mention)`)
	softening = pattern.Must(`polite|politer|politely|nicer|nicely|kinder|kindly|friendly|friendlier|gentler|gently|
		warmer|soften|tactful|less (rude|blunt|harsh)`)
	correcting = pattern.Must(`proofread|spelling|grammar|typos`)
)

const newWordsAnyway = 2 // that even the shortest text may gain by being reworded

// revision is the task of changing a text as the person wishes. The wish may be empty.
func revision(text, wish string) task {
	t := task{old: text, prompt: shown("You reword the user's messages. Write only the new message. Keep its facts.",
		"Reword (more polite): Bring my drill back on Sunday.",
		"Could you please bring my drill back on Sunday? Thank you.",
		"Reword (shorter): I just wanted to let you know that the hall is booked for noon.",
		"The hall is booked for noon.",
		"Reword ("+cmp.Or(wish, "differently")+"): "+text)}
	wished := pattern.NewSentence(wish, parts)
	if wished.Has(softening) {
		t.prompt, t.whole = politely(text), true
	}
	if wish == "" {
		t.prompt.Temperature = 0.6 // at zero, a small model gives the same text again
	}
	if changed, ok := edited(text, wished); ok {
		t.bounds = bounds{said: changed, keep: meaning(changed)}
		t.plain.Text = changed
		return t
	}
	t.bounds = rewording(text, wished)
	t.plain = Written{Text: text, Remark: "I couldn't change it that way and keep its meaning, so it is as it was."}
	if wished.Has(softening) {
		t.plain = softened(text)
	}
	return t
}

// rewording lets fewer than half of a text's words be put another way.
func rewording(text string, wish *pattern.Sentence) bounds {
	b := bounds{said: text + "\n" + wish.Text, keep: meaning(text), misspelt: wish.Has(correcting)}
	if wish.Has(softening) {
		b.keep = slices.DeleteFunc(b.keep, func(w word) bool { return w.Among(rudeWords) })
	}
	loose := len(b.keep) - len(exactIn(b.keep))
	b.mayLose, b.mayAdd = max(0, loose-1)/2, max(newWordsAnyway, loose/2)
	if wish.Has(softening) && b.mayLose == 0 { // then a new word could only be a new fact
		b.mayAdd = 0
	}
	if wish.Has(cutting) {
		unwanted := meaning(wish.Text)
		b.keep = slices.DeleteFunc(b.keep, func(w word) bool { return len(b.like(w, unwanted)) > 0 })
		b.mayLose, b.mayAdd = loose/2, 0
	}
	return b
}

// edited carries out a wish that says exactly what to put.
func edited(text string, wish *pattern.Sentence) (string, bool) {
	if slots, ok := wish.Slots(adding); ok {
		return text + " " + english.Sentence(slots["news"]), true
	}
	if slots, ok := wish.Slots(mentions); ok {
		return text + " I also wanted to mention " + slots["topic"] + ".", true
	}
	if slots, ok := wish.Slots(swapping); ok && strings.Contains(text, slots["old"]) {
		return strings.ReplaceAll(text, slots["old"], slots["new"]), true
	}
	if slots, ok := wish.Slots(amending); ok {
		return amended(text, slots["new"])
	}
	return "", false
}

// amended puts a day or a figure in the place of the text's only other one.
func amended(text, right string) (string, bool) {
	fresh := english.Split(right)
	if len(fresh) != 1 || !fresh[0].Numeric() && !fresh[0].Temporal() {
		return "", false
	}
	rivals := english.Split(text).Without(func(w english.Word) bool {
		return w.Numeric() != fresh[0].Numeric() || !w.Numeric() && !w.Temporal()
	})
	if len(rivals) != 1 {
		return "", false
	}
	return text[:rivals[0].Start] + right + text[rivals[0].End:], true
}
