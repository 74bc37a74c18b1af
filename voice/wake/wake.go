// Package wake finds MAX's name in a transcript, where it is used to address MAX.
package wake

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/antzucaro/matchr"
)

// How much less likely than the transcript, in nats, a wording that addresses MAX may be: when
// it mends a similar word, and when it only adds the comma.
const misheard, unpunctuated = 4.5, 1.5

var (
	wordPattern = regexp.MustCompile(`[\pL\pN]+(?:['’][\pL]+)*`)
	greetings   = strings.Fields("hey hay hi hello ok okay oh so um uh yo and now well please")
	runIn       = strings.Fields("hey hay hi ok okay")
	// After the name, these open a request ("Max set…") rather than continue a phrase ("max speed").
	openers = strings.Fields(`what what's whats when when's where where's who who's whose why how how's which
		can could would will do don't did should i i'm i've i'd i'll my me we let let's please thanks thank
		set start stop cancel pause resume add put remove delete clear tell give show read say remind remember
		forget make take turn undo repeat convert calculate explain summarize draft write find ask help wake
		snooze speak go list note never no yes good hello hi`)
	linking  = strings.Fields("is are was were am has have does")
	subjects = strings.Fields("it there i you we they my our this that he she")
)

type word struct {
	text       string // lower case
	start, end int
}

// Find returns the request in text without the name, if the name addresses MAX: it opens a
// sentence, perhaps after a greeting, follows a comma at the end, or stands between commas before
// a request. doubt, which may be nil, scores other wordings of the sound, so that a misheard name counts too.
func Find(text, name string, doubt func(wording string) float64) (request string, found bool) {
	called := split(name)
	if len(called) == 0 {
		return text, false
	}
	whole := text
	text = parted(text, called[0].text)
	words := split(text)
	for i := 0; i+len(called) <= len(words); i++ {
		span := words[i : i+len(called)]
		before, after := text[:span[0].start], text[span[len(span)-1].end:]
		rest := strings.TrimLeftFunc(after, func(r rune) bool {
			return unicode.IsSpace(r) || strings.ContainsRune(",.!?:;-—…", r)
		})
		opens, closes := opensSentence(before), rest == "" && strings.HasSuffix(before, ", ")
		heard, wanted := join(span), join(called)
		cutsIn := heard == wanted && setOff(before, after, words[i+len(called):])
		if (!opens && !closes && !cutsIn) || (heard != wanted && !alike(heard, wanted)) {
			continue
		}
		sounds := func(rest string, tolerance float64) bool {
			return doubt != nil && doubt(strings.TrimSuffix(before+name+", "+rest, ", ")) <= tolerance
		}
		switch {
		case addresses(after, words[i+len(called):]):
			// The recogniser often leaves out the comma, and then doubts any wording that has one.
			if heard != wanted && !sounds(rest, misheard) && (doubt == nil || doubt(before+name+after) > misheard) {
				continue
			}
		case heard != wanted:
			continue
		case imperative(rest) != rest && sounds(imperative(rest), misheard):
			rest = imperative(rest)
		case !sounds(rest, unpunctuated):
			continue
		}
		if rest != "" || onlyGreetings(before) {
			return rest, true
		}
		return strings.TrimRight(before, ", "), true
	}
	return whole, false
}

// Mentions reports a word like the name before one that opens a request, wherever in text it stands.
func Mentions(text, name string) bool {
	called, words := split(name), split(text)
	for i := len(called); i < len(words) && len(called) > 0; i++ {
		if slices.Contains(openers, imperative(words[i].text)) && alike(join(words[i-len(called):i]), join(called)) {
			return true
		}
	}
	return false
}

// setOff reports a name between commas and before a request, as when it cuts into somebody else's words.
func setOff(before, after string, next []word) bool {
	commas := strings.HasSuffix(before, ", ") && strings.HasPrefix(after, ",")
	return commas && len(next) > 0 && slices.Contains(openers, next[0].text)
}

// parted puts back the space in a greeting that was run into the name: "Haymax".
func parted(text, name string) string {
	for _, w := range slices.Backward(split(text)) {
		if greeting, named := strings.CutSuffix(w.text, name); named && slices.Contains(runIn, greeting) {
			text = text[:w.start+len(greeting)] + " " + text[w.start+len(greeting):]
		}
	}
	return text
}

// imperative undoes the recogniser's guess that the name is a subject: "Max cancelled the timer".
func imperative(rest string) string {
	first, tail, _ := strings.Cut(rest, " ")
	for _, ending := range []string{"s", "d", "ed", "led", "ped"} {
		if stem, inflected := strings.CutSuffix(first, ending); inflected && slices.Contains(openers, stem) {
			return strings.TrimSpace(stem + " " + tail)
		}
	}
	return rest
}

func split(text string) (words []word) {
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		words = append(words, word{strings.ReplaceAll(strings.ToLower(text[at[0]:at[1]]), "’", "'"), at[0], at[1]})
	}
	return words
}

func join(words []word) string {
	var joined strings.Builder
	for _, w := range words {
		joined.WriteString(w.text)
	}
	return joined.String()
}

func opensSentence(before string) bool {
	before = strings.ReplaceAll(before, " - ", ". ") // as in subtitles, a new speaker
	return onlyGreetings(before[strings.LastIndexAny(before, ".?!")+1:])
}

func onlyGreetings(text string) bool {
	return !slices.ContainsFunc(split(text), func(w word) bool { return !slices.Contains(greetings, w.text) })
}

// addresses tells "Max, …" and "Max is it late" from "max speed" and "Max is a good dog".
func addresses(after string, next []word) bool {
	switch {
	case len(next) == 0 || strings.ContainsAny(after[:1], ",.!?:;"):
		return true
	case slices.Contains(linking, next[0].text):
		return len(next) > 1 && slices.Contains(subjects, next[1].text)
	}
	return slices.Contains(openers, next[0].text)
}

func alike(heard, wanted string) bool {
	sound, _ := matchr.DoubleMetaphone(heard)
	wantedSound, _ := matchr.DoubleMetaphone(wanted)
	return matchr.Levenshtein(sound, wantedSound) <= 1 || matchr.Levenshtein(heard, wanted) <= (len(wanted)+1)/3
}
