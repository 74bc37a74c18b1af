package understanding

import (
	"cmp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/understanding/classify"
)

// The recogniser's extra cost, in nats, up to which an expected wording is taken or offered.
const (
	taken     = 6.0
	offered   = 8.0
	clearLead = 1.0 // over a wording that means something else
)

// How probable it must be that a sentence asks for no action, for the recogniser not to be asked.
// In a short one, one wrong word can mislead the classifier.
const (
	plainLong  = 0.8
	plainShort = 0.99
)

// How near in sound another word, or another whole request, must be to be tried.
const (
	nearWord    = 0.5
	nearRequest = 0.55
)

const (
	longestReheard = 14 // words
	shortRequest   = 5  // words
	mostMatched    = 40 // wordings tried against the phrasings
	mostRescored   = 4  // each costs a pass of the recogniser's decoder
)

// easilyLost are the short, soft verbs that a recogniser drops from the start of a request.
var easilyLost = []string{"add", "set"}

// expectations are what MAX is likely to be told.
type expectations struct {
	words    []sound // of the phrasings
	requests []sound // short ones, whole
}

func (u *Understanding) expectations() (e expectations) {
	var words []string
	for _, p := range u.phrasings {
		p.pattern.Literals(func(word string) { words = append(words, word) })
	}
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		e.words = append(e.words, soundOf(word))
	}
	for _, example := range u.examples() {
		short := len(strings.Fields(example.Text)) <= shortRequest
		if short && isAction(example.Class) && example.After == "" {
			e.requests = append(e.requests, soundOf(example.Text))
		}
	}
	return e
}

func (u *Understanding) examples() (all []classify.Example) {
	for _, g := range u.grammars {
		if g.Data != nil {
			examples, _ := classify.ReadExamples(g.Data) // a test reports faults in them
			all = append(all, examples...)
		}
	}
	return all
}

// Strained reports words that fit nothing as they were heard.
func (m Meaning) Strained() bool {
	return m.Class == Unclear || m.Heard != "" || m.Confidence == maybeSaid
}

// plainlyNoAction reports whether the words are not worth hearing again.
func plainlyNoAction(in Input) bool {
	if !in.Classified() {
		return false
	}
	none := 1 - odds(in.guess().Odds).ofActions()
	return none >= plainShort || none >= plainLong && len(pattern.Words(in.Said)) > 3
}

// reheard looks for a phrasing that the recogniser finds nearly as likely as what it wrote.
func (u *Understanding) reheard(in Input) Meaning {
	if in.Doubt == nil || len(pattern.Words(in.Said)) > longestReheard || plainlyNoAction(in) {
		return Meaning{}
	}
	scored := u.phrasedWordings(in)
	for i := range scored {
		scored[i].doubt = in.Doubt(scored[i].text)
	}
	slices.SortStableFunc(scored, func(a, b wording) int { return cmp.Compare(a.doubt, b.doubt) })
	if len(scored) == 0 || scored[0].doubt > offered {
		return Meaning{}
	}
	best := scored[0]
	meaning, reading := best.meaning, &best.meaning.Readings[0]
	rivalled := slices.ContainsFunc(scored[1:], func(other wording) bool {
		return other.doubt-best.doubt < clearLead && !other.meaning.Readings[0].Call.Same(reading.Call)
	})
	if best.doubt <= taken && !rivalled {
		meaning.Confidence, meaning.Heard = misheard, best.text
		return meaning
	}
	reading.Asking(agreeTo(`Did you mean "` + strings.TrimRight(best.text, ".?!") + `"?`))
	meaning.Confidence = maybeSaid
	return meaning
}

// phrasedWordings are the nearest few wordings that a phrasing explains well.
func (u *Understanding) phrasedWordings(in Input) (matching []wording) {
	seen := map[string]bool{}
	for _, w := range u.nearWordings(in) {
		plain := pattern.Plain(w.text)
		if seen[plain] {
			continue
		}
		seen[plain] = true
		w.meaning = u.phrased(in.saying(w.text))
		if w.meaning.Confidence >= phrased && w.meaning.Class != "control.decline" {
			matching = append(matching, w)
		}
		if len(matching) == mostRescored {
			break
		}
	}
	return matching
}

func (u *Understanding) nearWordings(in Input) []wording {
	s, expected, heard := u.sentence(in), u.expected(), soundOf(in.Said)
	found := swaps(s, expected.words, nearWord, func(string) bool { return true })
	for _, word := range easilyLost {
		found = append(found, wording{text: word + " " + strings.ToLower(in.Said)})
	}
	for i := range found {
		found[i].distance = heard.distance(soundOf(found[i].text))
	}
	found = nearestFirst(found, mostMatched)
	if len(s.Words) <= shortRequest+1 {
		for _, request := range expected.requests {
			if distance := heard.distance(request); distance <= nearRequest {
				found = append(found, wording{text: request.text, distance: distance})
			}
		}
	}
	return nearestFirst(found, 2*mostMatched)
}
