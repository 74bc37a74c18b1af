package english

import (
	"regexp"
	"slices"
	"strings"
)

var (
	addressed = setOf("you your yours yourself please")
	degrees   = setOf("too so")
	modals    = setOf("would could should must might shall will can")
)

// Informs reports whether a sentence, said with no "remember", plainly offers a lasting fact.
// Wishes, requests, complaints and small talk do not.
func (s Statement) Informs() bool {
	ws := s.Words
	if s.verb < 0 || len(ws) > 40 || strings.Contains(s.Text, "?") || ws.any(addressed) || !s.plainSubject() || s.asksToo() {
		return false
	}
	group, rest := ws[s.verb:s.rest], ws[s.rest:]
	if len(rest.Terms()) == 0 && (len(group.Terms()) == 0 || !s.Negative && len(group) < 2) || ws.Has("trouble") {
		return false
	}
	if degrees[ws.low(s.rest-1)] || degrees[rest.low(0)] || pointers[rest.low(0)] && (rest.At(1).Term == "" || !determiners[rest.low(0)]) || s.points(rest) {
		return false
	}
	if copulas[ws.low(s.rest-1)] || adverbs[ws.low(s.rest-1)] {
		if !slices.ContainsFunc(rest, func(w Word) bool { return w.Term != "" && !w.Is("mood") && !w.Is("time") }) && KindOf(rest) != Time || rest.At(0).Is("mood") && s.Self() {
			return false
		}
	}
	if speaker(ws[s.start]) {
		return s.lasting(group, rest)
	}
	wants := group.any(setOf("needs need wants want should must")) && rest.low(0) == "to" && !rest.Has("time") && !rest.Has("month")
	return !wants && !group.any(setOf("would could seems seem sounds looks feels"))
}

// points reports whether the words need the moment to be understood: "I like this song", "the noise annoys me".
func (s Statement) points(rest Words) bool {
	if rest.Offers(Time) || s.Subject.Has("property") {
		return false
	}
	for i, w := range rest {
		joins := w.Low == "that" && i > 0 && rest[i-1].Term != ""
		if !joins && (w.Low == "this" || w.Low == "that" || w.Low == "these") || w.Low == "me" && !s.aboutPerson() {
			return true
		}
	}
	return s.Self() && rest.any(setOf("me"))
}

// lasting reports whether what the person says of themselves will still hold tomorrow.
func (s Statement) lasting(group, rest Words) bool {
	dated := rest.Has("weekday") || rest.Has("month")
	switch {
	case s.Relation == "has" && s.Negative && !rest.Has("kin") && !rest.Has("property"):
		return false // "I have no idea"
	case group.any(modals):
		return group.any(setOf("can")) && group.any(setOf("eat drink speak play swim drive")) || group.any(setOf("will")) && dated && group.any(setOf("be"))
	case group.any(setOf("going_to")):
		return dated && !rest.At(0).Is("verb")
	case group.Has("passing"):
		return group.any(setOf("see")) && rest.Has("trade")
	case rest.low(0) == "to" && rest.At(1).Is("verb") || rest.low(0) == "to" && rest.low(1) == "be":
		return group.Has("feeling") && !rest.At(1).Is("passing") && !rest.At(1).Is("request")
	}
	return dated || !rest.any(setOf("today tonight")) || s.Relation == Located
}

func (s Statement) plainSubject() bool {
	subject := s.Words[s.start:s.verb]
	first := subject.At(0)
	if pointers[first.Low] || first.Low == "its" || auxiliaries[first.Low] && !capital(s.Words.In(s.Text)) || questioners[first.Low] || strings.HasPrefix(first.Low, "how_") || subject.any(setOf("me if whether what how when where why")) {
		return false
	}
	if speaker(first) || first.Low == "my" || first.Low == "our" || first.Low == "the" || titles[first.Low] {
		return len(subject) > 1 || speaker(first)
	}
	// "Book club meets on Monday" only looks like an order.
	verb := s.Words.At(s.verb)
	compound := len(subject) <= 3 && len(subject.Terms()) == len(subject) && (copulas[verb.Low] && !s.restored || verb.Is("single") || verb.Low == "meets") &&
		strings.HasSuffix(verb.Low, "s") && (len(subject) > 1 || first.Low == "mark")
	if s.restored && !prepositions[s.Words.low(s.verb+1)] && !s.Words.Offers(Number) || first.Term == "" || first.Is("request") && !first.Owner && !compound {
		return false
	}
	return len(subject) <= 6 && !determiners[subject.low(1)] && !pointers[subject.low(1)] && !speaker(subject.At(1))
}

// asksToo finds a question or a request after the statement: "my bill is due, how do I pay it".
func (s Statement) asksToo() bool {
	ws := s.Words
	for i := s.verb + 1; i < len(ws); i++ {
		w, before, next := ws[i], ws[i-1], ws.At(i+1)
		opens := before.Pause || conjunctions[before.Low]
		switch {
		case w.Capital:
		case w.Low == "what" || w.Low == "how" || w.Low == "why" || strings.HasPrefix(w.Low, "how_"),
			questioners[w.Low] && auxiliaries[next.Low] && w.Low != "who" && w.Low != "which",
			auxiliaries[w.Low] && (speaker(next) || next.Low == "it" || next.Low == "there"),
			opens && (w.Is("request") && !w.Is("slot") && next.Term == "" || auxiliaries[w.Low] && before.Pause),
			w.Is("request") && !w.Verb && before.Term != "" && (next.Low == "me" || next.Low == "the" && w.Low == w.Term && !w.Is("slot")),
			w.Low == "thanks" || w.Low == "goodbye" || w.Low == "needed" || w.Low == "necessary" || w.Low == "should" && ws.At(s.verb).Low != "should" && next.Low == "i",
			w.Low == "need" || w.Low == "want" || w.Low == "would":
			return true
		}
	}
	return false
}

// Complete reports whether a subject, a verb and something more were found.
func (s Statement) Complete() bool {
	return s.verb >= 0 && s.plainSubject() && (s.rest < len(s.Words) || s.Words.At(s.rest-1).Term != "")
}

var joints = regexp.MustCompile(`(?i)[.;!] +|,? +(?:and|but) +|, +`)

// Clauses cuts a text into its statements, each word for word as it stands there.
// "I like salt and pepper" stays whole, as "pepper" is no statement.
func Clauses(text string) []string {
	cuts := joints.FindAllStringIndex(text, 40)
	for i, cut := range cuts {
		left, end := Split(text[:cut[0]]), len(text)
		if i+3 < len(cuts) {
			end = cuts[i+3][0]
		}
		if titles[left.low(len(left)-1)] || left.low(len(left)-1) == "st" || !ReadStatement(text[:cut[0]]).Complete() {
			continue
		}
		right := ReadStatement(Resolve(text[cut[1]:end], "Somebody", "the thing"))
		if right.Complete() && !right.Words[:right.verb].any(conjunctions) && !slices.ContainsFunc(right.Words[:right.verb], func(w Word) bool { return w.Pause }) {
			return append([]string{text[:cut[0]]}, Clauses(text[cut[1]:])...)
		}
	}
	return []string{text}
}
