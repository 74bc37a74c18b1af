package memory

import (
	"cmp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/memory/english"
	"max/tiers/understanding"
)

// How probable it must be that unprompted words state a fact, for MAX to offer to keep them, to
// keep them unasked, and to let them replace or end another unasked.
const (
	toOffer   = 0.6
	toKeep    = 0.9
	toReplace = 0.95
)

// errand begins what a reminder is for, or a question.
var errand = pattern.Must(`to|about|(i|we) (need|have|have got|must|should|ought) to|
	what|where|when|who|which|how|why|if|whether|me|anything`)

// readRemember takes "remember that…".
func (v *view) readRemember(in input) reading {
	text := asTyped(in, in.Slots["fact"])
	if !in.Exact {
		text = taggedFact(in)
	}
	s := english.ReadStatement(text)
	if len(s.Words.Terms()) == 0 {
		last := lastExchange(in)
		if basis := basisOf(last); basis.Worded != "" && basis.judgeable() && !in.Has(somethingNew) {
			return understanding.Call("memory.right", Turn{Seq: last.Seq})
		}
		return in.Call(Telling{})
	}
	isErrand := len(pattern.NewSentence(text, nil).Ends(errand, 0)) > 0 && !in.Has(rememberThat)
	fragment := !s.Complete() && !s.Words.Offers(english.Number) &&
		(len(s.Words.Terms()) < 3 || strings.HasSuffix(in.Text, "?"))
	if in.Exact && (isErrand || fragment) {
		return nil
	}
	return in.Call(Telling{Text: text, Person: personIn(in)})
}

var (
	somethingNew = pattern.Must(`this|something`)
	rememberThat = pattern.Must(`(remember|forget|mind|know) that`)
	// The sense of a statement changes if it loses one of these.
	qualifying = pattern.Must(`not|never|if|maybe|perhaps|probably|might|i (think|believe|guess|reckon)|used to`)
)

// taggedFact is the statements that the tagger finds, one on a line. It is empty if there are none.
func taggedFact(in input) string {
	spans := in.Spans()
	if len(spans) == 0 {
		return ""
	}
	from, to := spans[0].Start, spans[len(spans)-1].End
	if pattern.NewSentence(in.Text[:from], nil).Has(qualifying) && in.Class != rememberAction {
		from = 0
	}
	after := english.Split(in.Text[to:])
	if slices.ContainsFunc(after, english.Word.Numeric) || english.ReadStatement(in.Text[from:]).Hedged {
		to = len(in.Text)
	}
	whole := asTyped(in, in.Text[from:to])
	parts := in.Tagged("fact")
	for i, part := range parts {
		if !english.ReadStatement(english.Resolve(part, "Somebody", "the thing")).Complete() {
			return whole
		}
		parts[i] = asTyped(in, part)
	}
	if len(parts) == 1 || from < spans[0].Start || to > spans[len(spans)-1].End {
		return whole
	}
	return strings.Join(parts, "\n")
}

// readLasting keeps an unprompted statement if it is surely a lasting fact, and offers to if it may be.
func (v *view) readLasting(in input) reading {
	t := Telling{Text: cmp.Or(taggedFact(in), in.Text), Person: personIn(in)}
	if fix := v.readChange(in, t.Text); fix != nil {
		return fix
	}
	odds := in.Odds("statement")
	if odds < toOffer || checkLength(t.Text) != nil || strings.HasSuffix(in.Text, "?") {
		return nil
	}
	t.Text = v.inParallel(in, t.Text)
	first := english.ReadStatement(english.Resolve(t.Text, t.Person, ""))
	l := v.learn(t)
	if len(l.ids) == 0 || first.Points() {
		return nil
	}
	keep := understanding.Call(rememberAction, t)
	question := "Shall I remember that " + phrase.Join(l.said)
	switch {
	case len(l.ended) > 0 && odds < toReplace:
		return keep.Checking(question + ", instead of that " + v.retell(l.replaced()) + "?")
	case odds < toKeep || !first.Complete():
		return keep.Checking(question + "?")
	}
	return keep
}

// inParallel fills in what a statement leaves to the one before: after "Kim's hat size is six",
// "Bo is a seven" is about Bo's hat size.
func (v *view) inParallel(in input, text string) string {
	before := v.entries(basisOf(lastExchange(in)).Facts...)
	if len(before) != 1 {
		return text
	}
	if full, ok := english.ReadStatement(text).Like(before[0].Said); ok {
		return full
	}
	return text
}

// readEnded ends the fact that a statement is the end of. If there is none, the statement may be
// worth keeping itself.
func (v *view) readEnded(in input) reading {
	text := cmp.Or(taggedFact(in), in.Text)
	odds := in.Odds("statement")
	if odds < toOffer || checkLength(text) != nil {
		return nil
	}
	if len(v.learn(Telling{Text: text, Person: personIn(in)}).ended) > 0 {
		return v.readLasting(in)
	}
	ended, sure := v.ends(english.Resolve(text, personIn(in), ""))
	topic := filter(v.entries(basisOf(lastExchange(in)).Facts...), holds)
	if !sure && len(topic) == 1 && in.Has(pointing) {
		ended, sure = topic, len(ended) == 0 || ended[0] == topic[0]
	}
	if len(ended) == 0 {
		return v.offerEnding(in)
	}
	end := understanding.Call(endAction, Ending{IDs: idsOf(ended)})
	if !sure || odds < toKeep {
		return end.Checking("I have that " + v.retell(ended) + ". Has that ended?")
	}
	return end
}

func (v *view) offerEnding(in input) reading {
	keep := v.readLasting(in)
	if keep == nil || keep.Check != "" || in.Odds(lastingClass) >= plausibly/2 {
		return keep
	}
	said := english.Retell(english.ReadStatement(english.Resolve(taggedFact(in), personIn(in), "")).Text)
	return keep.Checking("I had nothing on that. Shall I remember that " + cmp.Or(said, "for you") + "?")
}

var (
	pointing = pattern.Must(`it|that|there|them`)
	changing = pattern.Must(`now|moved|changed|switched|rescheduled|postponed|pushed|brought forward|gone (up|down)`)
	// objection is all that may come before a correction that is a whole statement.
	objection = pattern.Must(`[no|nope|sorry|oops|wait] [no|sorry|wait] [(that is|you are) (wrong|not right)]
		[actually|correction|i (mean|meant|said)] {statement}`)
)

// readChange takes "it has moved to Friday", said of the fact in hand, as a correction of it.
func (v *view) readChange(in input, text string) reading {
	if !english.ReadStatement(text).Points() || !in.Has(changing) || len(basisOf(lastExchange(in)).Facts) != 1 {
		return nil
	}
	in.Class = correctAction
	in.Slots = map[string]string{"to": strings.Join(in.Tagged("to"), " ")}
	fix := v.readCorrection(in)
	if fix != nil && in.Odds("statement")+in.Odds(correctAction) < toKeep {
		return fix.Checking("Shall I change that to " + in.Slots["to"] + "?")
	}
	return fix
}

// readCorrection takes "no, it's Thursday" and "no, the party is on Thursday".
func (v *view) readCorrection(in input) reading {
	last := lastExchange(in)
	basis := basisOf(last)
	if basis.empty() && basis.Question == "" || len(in.Text) > longestQuestion || strings.HasSuffix(in.Text, "?") {
		return nil
	}
	fix := Correction{Turn: Turn{Seq: last.Seq}, Changed: in.Has(changing)}
	slots, _ := pattern.NewSentence(in.Said, nil).Slots(objection)
	whole := english.ReadStatement(slots["statement"])
	switch {
	case whole.Complete() && v.sameMatter(whole, basis):
		fix.Text = asTyped(in, slots["statement"])
	case whole.Complete(), in.Exact && !isValue(in, basis):
		return nil
	default:
		fix.Text = asTyped(in, cmp.Or(in.Slots["to"], in.Slots["bare"]))
	}
	if len(english.Split(fix.Text).Terms()) == 0 {
		return nil
	}
	return understanding.Call(correctAction, fix)
}

// sameMatter reports whether a statement shares a word with the last question or its answer.
func (v *view) sameMatter(s english.Statement, basis Basis) bool {
	terms := english.Split(basis.Question).Terms()
	for _, e := range v.entries(basis.Facts...) {
		terms = append(terms, e.Said.Words.Terms()...)
	}
	shares := slices.ContainsFunc(s.Words.Terms(), func(term string) bool { return slices.Contains(terms, term) })
	return shares && !basis.empty()
}

// isValue reports whether the free words of a phrasing give a value, and are no remark or request.
func isValue(in input, basis Basis) bool {
	words := english.Split(in.Slots["to"] + in.Slots["bare"])
	invited := basis.Awaits == aCorrection || basis.empty() // by "that's wrong", or by "I don't know"
	if !invited && !in.Has(objecting) {
		return false
	}
	if english.KindOf(words) != english.Other {
		return true
	}
	doubt := in.Odds("talk") + in.Odds("control") + in.Odds("memory.retract") + in.Odds("memory.wrong")
	if in.Slots["bare"] != "" {
		return in.Odds(correctAction) >= plausibly
	}
	return !words.Has("mood") && doubt < toKeep && in.Odds("emergency") < plausibly/2
}

var objecting = pattern.Must(`no|nope|not|sorry|oops|wait|actually|correction|wrong|should`)
