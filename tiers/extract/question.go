package extract

import (
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/memory/english"
)

// question is a question with the parts that its words play.
type question struct {
	english.Question
	terms []term
}

// term is a word of the question that a source should bear out.
type term struct {
	english.Word
	index int
	thing bool // it names or describes something, unlike a verb, which people vary freely
	exact bool // a name, a code or a day: nothing else will do
	// fellows are the question's terms. "Account" in a source does not bear out the "bank" of "bank account".
	fellows []string
}

func (t term) weight() float64 {
	if t.thing {
		return 1
	}
	return 0.5
}

// haveWe asks for a value, and not for a yes: "have we a number for the plumber".
var haveWe = pattern.Must(`(have (i|we|you) [got]|do (i|we|you) have|is there) (a|an|the|any)`)

// fillers say nothing of what a question is about.
const fillers = "mean happens going doing got having worth bit lot fella man woman lady people"

func ask(text string) question {
	q := question{Question: english.Ask(text)}
	sentence := pattern.NewSentence(q.Text, nil)
	if ends := sentence.Ends(haveWe, 0); len(ends) > 0 && q.asksAbout("number address email code password") {
		q.Question = english.Ask("what is the" + q.Text[sentence.Words[slices.Max(ends)-1].End:])
	}
	for i, w := range q.Words {
		before := q.Words.At(i - 1)
		measure := before.Low == "how" || strings.HasPrefix(w.Low, "how_")
		modal := w.Low == "may" && !before.Preposition()
		if w.Term == "" || measure || modal || w.Is("light") && !w.Capital || w.Among(fillers) {
			continue
		}
		described := before.Owner || before.Among("the a an my our his her their")
		acts := w.Verb || before.Among("i we you they he she it") || w.Is("verb") && !w.Sought ||
			strings.HasSuffix(w.Low, "ed") || strings.HasSuffix(w.Low, "ly") || isDoing(q.Words, i)
		// In "what colour is it", the answer stands in the source in the word's place.
		acts = acts || w.Sought && !before.Sought && !q.Words.At(i+1).Sought
		written := strings.ContainsAny(w.Low, "0123456789")
		exact := w.Capital || written || w.Is("weekday") || w.Is("month")
		q.terms = append(q.terms, term{Word: w, index: i, thing: exact || described || !acts, exact: exact})
	}
	for i := range q.terms {
		q.terms[i].fellows = q.Words.Terms()
	}
	return q
}

// isDoing reports whether a word in -ing is a verb, and not a part of a name such as "parking fee".
func isDoing(words english.Words, i int) bool {
	return strings.HasSuffix(words[i].Low, "ing") && words.At(i+1).Term == ""
}

// after takes the words of the question before as settled: its answer bore them out well enough.
func (q question) after(earlier string) question {
	settled := english.Split(earlier).Terms()
	for i, t := range q.terms {
		if !t.exact && slices.Contains(settled, t.Term) {
			q.terms[i].thing = false
		}
	}
	return q
}

// impersonal is how a document would put the asker's words.
var impersonal = map[string]string{"my": "the", "our": "the", "i": "you", "me": "you", "am": "are", "mine": "yours"}

// wordedFor puts the question as the reading model learned them: not in the first person, and with
// the capitals that its names have in the text.
func (q question) wordedFor(text string) string {
	told := english.Split(text)
	var worded strings.Builder
	done := 0
	for i, w := range q.Words {
		word := q.Text[w.Start:w.End]
		if other, personal := impersonal[w.Low]; personal && !q.Words.At(i-1).Numeric() {
			word = other
		} else if name, found := asName(w, told); found && name.End-name.Start <= len(word) {
			word = text[name.Start:name.End] + word[name.End-name.Start:]
		}
		worded.WriteString(q.Text[done:w.Start] + word)
		done = w.End
	}
	return strings.TrimRight(english.Sentence(worded.String()), ".?!") + "?"
}

// asName finds a word in a text that never writes it without a capital.
func asName(w english.Word, told english.Words) (name english.Word, found bool) {
	same := told.Without(func(other english.Word) bool { return other.Low != w.Low || other.Owner })
	if w.Term == "" || len(same) == 0 || same.Any(func(other english.Word) bool { return !other.Capital }) {
		return english.Word{}, false
	}
	return same[0], true
}

// asksAbout reports whether one of the question's words is among those given.
func (q question) asksAbout(words string) bool {
	return slices.ContainsFunc(q.Words, func(w english.Word) bool { return w.Among(words) })
}

var (
	phoneNumber = regexp.MustCompile(`(?:\d[ ().-]*){6}|\b(?:911|999|112|111)\b`)
	clockTime   = regexp.MustCompile(`(?i)\d[:.]\d\d|\d ?[ap]\.?m\b|noon|midnight|o'clock|(?:at|between) \w+`)
)

// offeredBy reports whether words could be the kind of thing that is asked for.
func (q question) offeredBy(answer string) bool {
	words := english.Split(answer)
	switch {
	case q.asksAbout("email") && q.Asks == english.Other && q.Words.At(len(q.Words)-1).Low != "say":
		return strings.Contains(answer, "@") || q.asksAbout("password subject")
	case q.asksAbout("number") && q.asksAbout("phone ring call dial") && q.Asks == english.Other:
		return phoneNumber.MatchString(answer)
	case q.Words.At(1).Low == "time" && q.Asks == english.Time && words.Has("month"):
		return clockTime.MatchString(answer)
	case q.Asks == english.Other && q.Words.At(1).Low == "is" && q.Words.At(2).Among("a an") && len(q.Words) <= 4:
		return !words.At(0).Numeric() // it asks what a word means
	case q.asksAbout("number code") && q.Asks == english.Other:
		return words.Any(english.Word.Numeric) || q.asksAbout("code") && answer == strings.ToUpper(answer)
	case q.asksAbout("day") && q.Asks == english.Time:
		length := words.At(0).Numeric() && words.At(1).Low == "days"
		return words.Offers(english.Time) && !length
	case q.Asks == english.Time:
		return words.Offers(english.Time) || words.Any(english.Word.Numeric) && !strings.ContainsAny(answer, "$€£%")
	case q.Asks == english.Number:
		code := len(words) == 1 && words[0].Numeric() && strings.Count(answer, "-") > 1
		date := q.asksAbout("much") && words.Has("month")
		return words.Offers(english.Number) && !code && !date
	case q.Asks == english.Person:
		return !words.At(0).Numeric() || q.asksAbout("call ring phone")
	}
	return true
}

// echoedBy reports whether words add nothing to the question.
func (q question) echoedBy(answer string) bool {
	if q.asksAbout("or") {
		return false
	}
	return !slices.ContainsFunc(english.Split(answer).Terms(), func(term string) bool {
		return !slices.Contains(q.Words.Terms(), term)
	})
}
