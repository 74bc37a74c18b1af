package phrase

import (
	"slices"
	"strings"
	"unicode"
)

// maxPasses bounds the work on a text in which each edit uncovers another.
const maxPasses = 6

// Fluent returns what a speaker meant to say. It drops fillers ("um", ", like,")
// and stutters ("the the"), and applies corrections ("at six, sorry, seven").
// All other bytes stay as they are, and so does whatever is in doubt: quoted
// words, a password, or a correction of something that the text does not hold.
//
// Fluent is idempotent and takes time linear in the length of the text.
func Fluent(text string) string {
	edited := text
	for range maxPasses {
		said, end := splitSpeech(edited)
		kept := said.withoutFillers().withoutStutters().corrected()
		if len(kept) == len(said) || len(kept) == 0 {
			return edited
		}
		kept[0].space = said[0].space
		edited = kept.String() + end
	}
	return text
}

var (
	fillers = setOf("um umm ummm uh uhh uhhh uhm er erm ermm hm hmm hmmm")
	// asides are fillers only between commas.
	asides        = []string{"like", "you know", "y'know", "ah", "eh", "err"}
	mentions      = setOf("word spell say says said define mr mrs ms dr")
	hospitalLeads = setOf("the an nearest closest local")
	hospitalNouns = setOf("doctor nurse visit bill wait staff department")
)

func (s speech) withoutFillers() speech {
	kept := make(speech, 0, len(s))
	for i := 0; i < len(s); {
		next := s.filler(i)
		if next == i {
			kept = append(kept, s[i])
			i++
			continue
		}
		mark := s[next-1].mark
		for i = next; s.filler(i) > i; {
			i = s.filler(i)
			mark = s[i-1].mark
		}
		if last := len(kept) - 1; last >= 0 {
			kept[last].mark = markAcross(kept[last], mark, s.at(i))
		}
	}
	return kept
}

// filler steps over a filler at i.
func (s speech) filler(i int) int {
	w := s.at(i)
	if w.quoted || w.key == "" {
		return i
	}
	afterBreak := i == 0 || s[i-1].mark != ""
	for _, aside := range asides {
		next := s.phrase(i, aside)
		// "Share, like, and subscribe" is a list.
		if next > i && afterBreak && s[next-1].pauses() && !w.secret && s.at(next).key != "and" {
			return next
		}
	}
	switch {
	case !fillers[w.key], w.text == strings.ToUpper(w.text), s.at(i+1).key == "oh", s.at(i+1).key == "huh":
		return i
	case afterBreak && w.pauses():
		return i + 1
	case w.secret, !afterBreak && s.namesSomething(i):
		return i
	}
	return i + 1
}

// namesSomething tells "Mr Um", "the word um" and "to the er" from a hesitation.
func (s speech) namesSomething(i int) bool {
	w, before, after := s[i], s.at(i-1), s.at(i+1)
	endsPhrase := s.endsClause(i+1) && !w.pauses() || prepositions[after.key] || auxiliaries[after.key]
	switch {
	case w.capital(), after.key == "mean", after.key == "means":
		return true
	case w.key == "er" && hospitalLeads[before.key]:
		return endsPhrase || hospitalNouns[after.key] || after.key == "now"
	}
	return mentions[before.key] && endsPhrase
}

// markAcross is the punctuation that stays between two words when a filler, which had its own, is taken out.
func markAcross(before spoken, mark string, after spoken) string {
	filler := spoken{mark: mark}
	switch {
	case before.stops():
		return before.mark
	case filler.stops() && (after.text == "" || !before.leadsOn()):
		return mark
	case after.text == "", continues(before, after):
		return ""
	case before.mark == "" && mark == ",":
		return mark
	}
	return before.mark
}

// continues reports whether two words are of one phrase, so that a comma between them came with the filler.
func continues(before, after spoken) bool {
	if before.numeric() && after.numeric() {
		digit := len(after.key) == 1 || smallWords[after.key] > 0 && smallWords[after.key] < 10
		return !digit || tensWords[before.key] > 0 || before.key == "hundred"
	}
	return before.leadsOn() || before.numeric() || prepositions[after.key]
}

const longestStutter = 4 // words

var (
	// Doubling any other word may be meant: "had had", "bye bye", "turn it on on Monday".
	stuttered = setOf("the a an my your our to for at of with from about and i i'm i'll i've we it's " +
		"what what's when where how who please")
	// These leave a preposition behind them: "who do I talk to to get in".
	stranding = setOf("talk talking speak speaking spoke listen listening go going went get reply write " +
		"look looking pay paid paying ask asked wait waiting forward used up")
	linking = setOf("and or by after upon")
)

func (s speech) withoutStutters() speech {
	kept := make(speech, 0, len(s))
	for i := 0; i < len(s); {
		if n := s.stutter(i); n > 0 {
			s[i+n].space = s[i].space
			i += n
			continue
		}
		kept = append(kept, s[i])
		i++
	}
	return kept
}

// stutter counts the words at i that are said again at once.
func (s speech) stutter(i int) int {
	if s.brokenOff(i) {
		return 1
	}
	for n := 1; n <= longestStutter && i+2*n < len(s); n++ {
		first, second := s[i:i+n], s[i+n:i+2*n]
		if !slices.EqualFunc(first, second, sameWord) || !s.runsOn(i, n) {
			continue
		}
		if n == 1 && s.doubled(i) || n > 1 && falseStart(first) {
			return n
		}
	}
	return 0
}

// sameWord refuses a capital on the second alone, which begins a name: "play the The Wall album".
func sameWord(a, b spoken) bool {
	return a.key == b.key && !a.verbatim() && !b.verbatim() && (!b.capital() || isFirstPerson(b.key))
}

func isFirstPerson(key string) bool { return key == "i" || strings.HasPrefix(key, "i'") }

// runsOn reports whether n words and their repetition lead into more, with at most a pause between the two.
func (s speech) runsOn(i, n int) bool {
	for k, w := range s[i : i+2*n] {
		if w.mark != "" && (k != n-1 || !w.pauses()) && (n > 1 || !w.pauses() || s[i].key != s[i+2].key) {
			return false
		}
	}
	return true
}

func (s speech) doubled(i int) bool {
	key, before, after := s[i].key, s.at(i-1), s.at(i+2)
	spelled := len(key) == 1 && (len(before.key) == 1 && before.key != key || len(after.key) == 1 && after.key != key)
	switch {
	case spelled, key == "a" && (strings.HasPrefix(after.key, "batter") || s[i].capital() && i > 0):
		return false
	case key == "to" && (after.key == "do" || after.key == "dos"), prepositions[key] && stranding[before.key]:
		return false
	}
	// A verb is doubled by mistake only where it begins an order; elsewhere it may be a noun: "the show show".
	begins := i == 0 || before.mark != "" || before.key == "to" || before.key == "please" || before.key == "you"
	return stuttered[key] || commands[key] && begins && !s[i].pauses()
}

// falseStart tells "set a, set a" from "New York, New York" and "on and on and on".
func falseStart(words speech) bool {
	for _, w := range words {
		if w.numeric() || linking[w.key] {
			return false
		}
	}
	last := words[len(words)-1]
	if words[0].key == "to" && commands[last.key] { // "what do I need to take to take the test"
		return false
	}
	return last.leadsOn() || commands[words[0].key] && !last.pauses() || auxiliaries[words[0].key]
}

// brokenOff reports whether the word at i is the cut beginning of the next: "ti- timer".
func (s speech) brokenOff(i int) bool {
	start, cut := strings.CutSuffix(s[i].key, "-")
	plain := !s[i].verbatim() && s[i].mark == "" && startsWith(start, unicode.IsLetter)
	return cut && plain && strings.HasPrefix(s.at(i+1).key, start)
}
