package extract

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/memory/english"
)

// Earlier is the question before, with what answered it.
type Earlier struct {
	Question string
	Words    string
	Quote    string
}

var (
	goesOn   = pattern.Must(`[and|so|then] (what|how) about|and [then]`)
	pointing = "it its they them their he him his she her hers"
)

// FollowUp words a question that leans on the one before so that it stands alone: "when is it due"
// after "how much is my rent" is "when is the rent due". It reports false for one that does not lean.
func (e Earlier) FollowUp(text string) (string, bool) {
	sentence := pattern.NewSentence(text, nil)
	end := slices.Max(append(sentence.Ends(goesOn, 0), 0))
	if end > 0 && end < len(sentence.Words) {
		text = strings.TrimLeft(text[sentence.Words[end-1].End:], ", ")
	}
	text = strings.TrimRight(text, "?.! ")
	said, _ := english.ReadQuestion(text)
	before, q := ask(e.Question), ask(text)
	at := slices.IndexFunc(q.Words, q.points)
	switch {
	case len(q.Words) == 0:
		return text, false
	case end > 0 && q.Words[0].Among("if when") && !q.Words.At(1).Among("is are was do does did will can"):
		return strings.TrimSpace("what happens " + q.Text + " " + e.Words), true
	case end > 0 && !said.Asked:
		return e.instead(before, q)
	case at >= 0:
		w := q.Words[at]
		return q.Text[:w.Start] + e.meantBy(w, before) + q.Text[w.End:], true
	case said.Asked && len(q.terms) == 0 && len(q.Words) <= 3: // "for how long"
		return strings.TrimSpace(q.Text + " " + before.statement() + " " + before.counted()), true
	}
	return text, false
}

// points reports whether a word stands for something in the question before.
func (q question) points(w english.Word) bool {
	at := slices.Index(q.Words, w)
	next := q.Words.At(at + 1)
	alone := w.Among("that those this") && (next.Term == "" && !next.Among("i we you") || next.Among("due cost"))
	// In "does the gym have its own pool", the question has its own subject.
	ownSubject := slices.ContainsFunc(q.terms, func(t term) bool {
		return t.thing && t.index < at && q.Words.At(t.index-1).Among("the my our")
	})
	empty := w.Low == "it" && next.Low == "to" // "how much is it to park"
	// "How much do they want for a sofa" is about whoever the source speaks for.
	anybody := w.Low == "they" && next.Among("want charge looking asking take accept")
	return (w.Among(pointing) || alone) && !ownSubject && !empty && !anybody
}

// meantBy gives the person who was the answer, or else the thing that was asked about.
func (e Earlier) meantBy(pronoun english.Word, before question) string {
	meant := e.Words
	if before.Asks != english.Person || meant == "" || pronoun.Among("it its that this") {
		meant = before.subject()
	}
	if meant == "" {
		return pronoun.Low
	}
	if pronoun.Among("its their his") {
		return meant + "'s"
	}
	return meant
}

// subject is the last run of words that name something.
func (q question) subject() string {
	things := slices.DeleteFunc(slices.Clone(q.terms), func(t term) bool {
		return !t.thing || t.Sought || t.Counted || t.Among("number due") || t.Temporal()
	})
	if len(things) == 0 {
		return ""
	}
	last := len(things) - 1
	first := last
	for first > 0 && things[first-1].index == things[first].index-1 {
		first--
	}
	return "the " + q.Text[things[first].Start:things[last].End]
}

// statement is the question from its first helping verb on.
func (q question) statement() string {
	const helping = "is are was were do does did can will"
	at := slices.IndexFunc(q.Words, func(w english.Word) bool { return w.Among(helping) })
	return q.Text[q.Words.At(at).Start:]
}

// counted is the "drops" of "how many drops".
func (q question) counted() string {
	return q.Words.Without(func(w english.Word) bool { return !w.Counted }).Join()
}

// instead asks the question before again, with other words for those that picked out its answer.
func (e Earlier) instead(before, other question) (string, bool) {
	const longestFragment = 4
	if len(other.terms) == 0 || len(other.terms) > longestFragment || len(before.terms) == 0 {
		return other.Text, false
	}
	fresh, quoted := other.terms[0], scopeOf(e.Quote)
	likeness := func(t term) float64 {
		alike := english.Rivals(t.Term, fresh.Term) || t.Numeric() && fresh.Numeric()
		general := t.Sought || t.Is("slot") || t.Is("property")
		return 4*oneIf(alike) + 2*quoted.bears(t) + oneIf(t.thing) - 2*oneIf(general)
	}
	at := 0
	for i, t := range before.terms {
		if likeness(t) > likeness(before.terms[at]) {
			at = i
		}
	}
	// One new word replaces one old word, and several replace a whole name.
	first, last := before.terms[at], before.terms[at]
	for i := at + 1; i < len(before.terms) && before.terms[i].index == last.index+1; i++ {
		if t := before.terms[i]; t.thing && len(other.terms) > 1 {
			last = t
		}
	}
	end := last.End
	if rest := before.Text[end:]; strings.HasPrefix(rest, "-") {
		end += strings.IndexByte(rest+" ", ' ')
	}
	words := other.Text[fresh.Start:]
	return before.Text[:first.Start] + words + before.Text[end:], true
}
