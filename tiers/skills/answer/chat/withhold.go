package chat

import (
	"regexp"

	"max/internal/pattern"
)

// What MAX says in place of a sentence that a model must not say.
const (
	honestReply = "I can't do that yet."
	// NoDose is said in place of any dose that has no source.
	NoDose = "I won't guess at a dose. Follow the label, and ask a pharmacist or a doctor before giving or taking more."
)

const (
	done = `set|added|created|started|turned|switched|sent|emailed|texted|called|ordered|booked|scheduled|canceled|
		cancelled|deleted|removed|saved|stored|noted|updated|changed|locked|unlocked|opened|closed|played|paused|
		stopped|posted|bought|paid|transferred|reserved|dimmed|moved|put|made`
	doing = `setting|adding|creating|starting|turning|switching|sending|calling|ordering|booking|scheduling|canceling|
		cancelling|deleting|removing|saving|locking|opening|playing|pausing|posting|dimming`
	toDo = `set|add|create|start|turn|switch|send|email|text|call|order|book|schedule|cancel|delete|remove|save|note|
		update|change|lock|open|play|pause|post|buy|pay|transfer|reserve|remind|remember|keep|wake|move|put|make|
		take care|get (that|it|right)|do (that|it)`
)

var (
	// The model has no tools, so none of these can be true.
	ownClaim = pattern.Must(`i [have] [just|now|already] (` + done + `)|i am [now] (` + doing + `)|
		i (will|am going to) [now|go ahead and] (` + toDo + `)`)
	// In reply to words that ask for no information, these are claims too.
	openingClaim = pattern.Must(`[ok|sure|alright] [now] (done|` + doing + `|` + done + `)`)
	stateClaim   = pattern.Must(`(has|have) been|(is|are) now|
		(is|are|timer|alarm|reminder|message) (on|off|playing|` + done + `)`)
	// A sentence that opens so may turn out to be a claim.
	aboutItself = pattern.Must(`i|ok|sure|alright|certainly|of course|absolutely|no problem|got it|yes`)

	doseUnit = pattern.Must(`mg|mcg|µg|iu|milligram|milligrams|microgram|micrograms|
		{count:figure} (tablet|tablets|pill|pills|capsule|capsules|dose|doses|puff|puffs|units)`)
	figure     = pattern.Must(`one|two|three|four|five|six|eight|ten|twenty|fifty|hundred|half`)
	doseFigure = pattern.Kinds{"figure": isFigure}
)

func isFigure(word string) bool {
	return word[0] >= '0' && word[0] <= '9' || pattern.NewSentence(word, nil).Is(figure)
}

// substitute is what MAX says in place of a model's sentence, or empty if it may stand.
func substitute(sentence string, wary bool) string {
	words := pattern.NewSentence(spacedFigures.ReplaceAllString(sentence, "$1 $2"), doseFigure)
	switch {
	case words.Has(doseUnit):
		return NoDose
	case words.Has(ownClaim), wary && (words.Begins(openingClaim) || words.Has(stateClaim)):
		return honestReply
	}
	return ""
}

// safeToSay is how much of an unfinished sentence can be said now, whatever follows: none if it
// may be a claim, and otherwise up to a figure whose unit is still to come.
func safeToSay(sentence string) int {
	words := pattern.NewSentence(sentence, nil)
	if len(words.Words) <= 2 || words.Begins(aboutItself) {
		return 0
	}
	for i, word := range words.Words {
		unitToCome := i >= len(words.Words)-unitWithin
		if isFigure(word.Text) && (unitToCome || substitute(sentence, false) != "") {
			return word.Start
		}
	}
	return len(sentence)
}

// A figure's unit is known once more words than this stand from it on.
const unitWithin = 2

var spacedFigures = regexp.MustCompile(`(\d)(\pL)`)
