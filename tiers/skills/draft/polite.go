package draft

import (
	"regexp"
	"strings"

	"max/internal/pattern"
	"max/providers"
	"max/tiers/skills/memory/english"
)

// politely is the prompt for a softer text. Each example keeps every word that states something, as
// the bounds demand, and all but the last turn are the same for any text.
func politely(text string) providers.Request {
	blunt := func(words string) string { return "Rewrite politely, with the same words: “" + words + "”" }
	return shown("You rewrite messages to be polite. Never answer them. Write only the new message.",
		blunt("Bring my drill back on Sunday."),
		"Could you please bring my drill back on Sunday? Thank you.",
		blunt("You forgot the keys again."),
		"Sorry to bother you, but I'm afraid you forgot the keys again.",
		blunt("I can't do Monday. Pick another day."),
		"I'm sorry, but I can't do Monday. Would you mind picking another day?",
		blunt("Where is my parcel? It's a week late."),
		"Could you please let me know where my parcel is? I'm afraid it's a week late. Thank you.",
		blunt("I need the 3 photos tonight."),
		"If possible, I would be grateful to have the 3 photos tonight. Thank you.",
		blunt(text))
}

// rudeWords state nothing, so a polite text may drop them.
const rudeWords = "damn damned bloody stupid freaking idiot hell asap seriously ridiculous"

var (
	rude      = regexp.MustCompile(`(?i),? \b(` + strings.ReplaceAll(rudeWords, " ", "|") + `)\b`)
	thanks    = pattern.Must(`thanks|thank you`)
	courteous = pattern.Must(`please|sorry|afraid|thanks|thank you|grateful|kindly|unfortunately|would you`)
	bluntness = []form{
		{pattern.Must(`(you (need to|have to|must)|i (need|want) you to|can you) {rest}`), "Could you please %s?"},
		{pattern.Must(`(do not|never) {rest}`), "I'd be grateful if you didn't %s."},
		{pattern.Must(`(i want|i need) {rest}`), "If possible, I'd like %s."},
	}
	complaining = pattern.Must(`not|never|still|again|late|overdue|wrong|broken|too|forgot|
		haven't|hasn't|aren't|wasn't`)
)

// softened makes a text polite by rule: orders become requests, and a complaint gets an apology.
// It says so if it could do no more than add thanks.
func softened(text string) Written {
	all, changed, apologised := sentences(text), false, false
	for i, sentence := range all {
		bare := strings.TrimRight(sentence, ".!? \n")
		space, words := sentence[len(strings.TrimRight(sentence, " \n")):], pattern.NewSentence(bare, nil)
		polite := asRequest(rude.ReplaceAllString(bare, ""))
		switch {
		case bare == "" || words.Has(courteous):
			continue
		case polite != "":
		case strings.Contains(sentence, "?"):
			polite = "May I ask, " + midSentence(bare) + "?"
		case words.Has(complaining) && !apologised:
			polite, apologised = "I'm sorry, but "+midSentence(bare)+".", true
		default:
			continue
		}
		all[i], changed = polite+space, true
	}
	written := Written{Text: strings.Join(all, "")}
	switch thanked := pattern.NewSentence(text, nil).Has(thanks); {
	case thanked && !changed:
		written.Remark = "I found nothing in it to soften, so it is as it was."
	case !changed:
		written.Remark = "I couldn't reword it and keep its meaning, so I only added thanks."
		fallthrough
	case !thanked:
		written.Text = english.Sentence(written.Text) + " Thank you."
	}
	return written
}

// asRequest words an order or a demand as a request. It is empty for any other sentence.
func asRequest(sentence string) string {
	for _, f := range bluntness {
		if slots, fits := pattern.NewSentence(sentence, nil).Slots(f.said); fits {
			return strings.Replace(f.written, "%s", slots["rest"], 1)
		}
	}
	if orders(sentence) {
		return "Could you please " + midSentence(sentence) + "?"
	}
	return ""
}

// midSentence takes the capital off a first word that is no name.
func midSentence(sentence string) string {
	first := english.Split(english.Expand(sentence)).At(0)
	if first.Low == "i" || first.Term != "" && !orders(sentence) {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}
