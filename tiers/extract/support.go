package extract

import (
	"slices"
	"strings"

	"max/tiers/skills/memory/english"
)

// scope is the words of some part of a source.
type scope struct {
	words english.Words
	terms []string // with those that the words imply
}

var weekdays = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")

func scopeOf(texts ...string) scope {
	s := scope{words: english.Split(strings.Join(texts, " . "))}
	s.terms = s.words.Terms()
	for i, w := range s.words {
		for _, word := range implied(s.words, i) {
			s.terms = append(s.terms, english.Stem(word))
		}
		if w.Numeric() { // "INV-204" and "$85" hold their numbers
			joins := func(r rune) bool { return strings.ContainsRune("-/#$€£", r) }
			s.terms = append(s.terms, strings.FieldsFunc(w.Low, joins)...)
		}
	}
	slices.Sort(s.terms)
	s.terms = slices.Compact(s.terms)
	return s
}

// implied gives what a word stands for without saying it: the days of "Monday to Friday", or "phone number".
func implied(words english.Words, i int) []string {
	w := words[i]
	switch first := dayOf(w); {
	case w.Among("weekday weekdays"):
		return weekdays[:5]
	case w.Among("weekend weekends"):
		return weekdays[5:]
	case w.Among("daily everyday"), w.Low == "every" && words.At(i+1).Low == "day":
		return weekdays
	case first >= 0:
		next := words.At(i + 1)
		if next.Among("to through thru until") {
			next = words.At(i + 2)
		} else if w.Pause {
			return weekdays[first : first+1]
		}
		return weekdays[first : max(first, dayOf(next))+1]
	case strings.Contains(w.Low, "@"):
		return []string{"email", "address"}
	case strings.ContainsAny(w.Low, "$€£"), w.Among("euro euros dollars pounds"):
		return []string{"cost", "money", "bill"}
	case w.Numeric() && len(w.Low) >= len("555-0100") && strings.Trim(w.Low, "0123456789-") == "":
		return []string{"phone", "number"}
	case w.Capital && len(w.Low) <= len("sept"):
		return monthsFrom(w.Low)
	}
	return nil
}

// dayOf gives the place of a weekday, perhaps shortened, or -1.
func dayOf(w english.Word) int {
	name := strings.TrimSuffix(w.Low, "s")
	return slices.IndexFunc(weekdays, func(day string) bool { return len(name) >= 3 && strings.HasPrefix(day, name) })
}

func monthsFrom(short string) []string {
	months := strings.Fields("january february march april june july august september october november december")
	other := func(month string) bool { return len(short) < 3 || !strings.HasPrefix(month, short) }
	return slices.DeleteFunc(months, other)
}

// bears says how well the scope bears a term out, from 0 to 1.
func (s scope) bears(t term) (best float64) {
	for _, other := range s.terms {
		switch {
		case english.Same(t.Term, other), sameRoot(t.Term, other), sameNumber(t.Term, other):
			return 1
		case t.exact, slices.Contains(t.fellows, other):
		case standsFor(t.Term, other):
			best = 0.8
		case english.Related(t.Term, other), english.Covers(t.Term, other), isKindOf(other, t.Term):
			best = max(best, 0.6)
		}
	}
	return best
}

// sameRoot joins what the stemmer leaves apart: "Egypt" and "Egyptian".
func sameRoot(a, b string) bool {
	const root = 4
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) > root+1 {
		a = a[:len(a)-1]
	}
	return len(a) >= root && strings.HasPrefix(b, a) && !strings.ContainsAny(b, "0123456789")
}

// isKindOf reports whether a word ends in another, as "textbook" does in "book".
func isKindOf(compound, word string) bool {
	return len(word) >= 4 && len(compound) >= len(word)+3 && strings.HasSuffix(compound, word)
}

// sameNumber takes "the 5th" for "5".
func sameNumber(a, b string) bool {
	bare := func(term string) string { return strings.TrimRight(term, "stndrh") }
	return a != "" && a[0] >= '0' && a[0] <= '9' && bare(a) == bare(b)
}

// coverage is the share of the question that a scope bears out.
func (q question) coverage(s scope) float64 {
	var borne, all float64
	for _, t := range q.terms {
		borne, all = borne+t.weight()*s.bears(t), all+t.weight()
	}
	return borne / max(all, 0.5)
}

// missing gives the things in the question that a scope has nothing of.
func (q question) missing(s scope) []term {
	return slices.DeleteFunc(slices.Clone(q.terms), func(t term) bool { return !t.thing || s.bears(t) > 0 })
}

// asksFor reports whether the question has every word of a label.
func (q question) asksFor(label string) bool {
	terms := english.Split(label).Terms()
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(term string) bool {
		return !q.Words.Any(func(w english.Word) bool { return english.Same(w.Term, term) })
	})
}

// pickedBy reports whether words are the cell by which the question chose a row, and so no answer.
func (q question) pickedBy(row line, words string) bool {
	cell := english.Split(words).Terms()
	named := slices.ContainsFunc(q.terms, func(t term) bool { return t.thing && slices.Contains(cell, t.Term) })
	return named && !q.asksFor(row.labelOf(words))
}

// qualifiers checks each pair of words such as "pet deposit". One is unmet if the source has only
// half of it, and contradicted if the line has another word in the missing one's place: "security deposit".
func (q question) qualifiers(own, around scope) (unmet, contradicted bool) {
	for i := 1; i < len(q.terms); i++ {
		first, second := q.terms[i-1], q.terms[i]
		if second.index != first.index+1 || !first.thing || !second.thing {
			continue
		}
		hasFirst, hasSecond := around.bears(first) == 1, around.bears(second) == 1
		unmet = unmet || hasFirst != hasSecond && min(around.bears(first), around.bears(second)) == 0
		if around.bears(first) == 0 && own.qualifies(second) {
			contradicted = true
		}
	}
	return unmet, contradicted
}

// idleQualifiers are said of a thing without making it another.
const idleQualifiers = "old new whole entire full actual exact usual normal regular proper little big"

// ofAnotherSort reports whether a line has the question's thing, while its file lacks the word that
// says which one: the "car" of "car lease". Such a line is no answer, and would mislead.
func (r *reading) ofAnotherSort(c *candidate) bool {
	q, file := r.question, r.fileScope(c.line.passage.Path)
	around := scopeOf(c.window.plain(), c.line.lead())
	for i := 1; i < len(q.terms) && !r.inProse(c.window); i++ {
		which, thing := q.terms[i-1], q.terms[i]
		absent := which.thing && file.bears(which) == 0 && !q.implies(c.line, which)
		// A code needs no word to pick it out, and the "charge" of "the garage charge me" is no thing.
		idle := which.Among(idleQualifiers) || which.Low == r.unnamedPerson(r.files[c.line.passage.Path]) ||
			thing.Numeric() || q.Words.At(thing.index+1).Among("me us")
		if absent && !idle && thing.index == which.index+1 && (around.bears(thing) >= 0.8 || q.implies(c.line, thing)) {
			return true
		}
	}
	return false
}

// unnamedThings gives the question's particular things, as in "the fridge", that a line's file has no word for.
func (r *reading) unnamedThings(c *candidate) []term {
	q, file := r.question, r.fileScope(c.line.passage.Path)
	return slices.DeleteFunc(slices.Clone(q.terms), func(t term) bool {
		particular := t.thing && q.Words.At(t.index-1).Among("the my our")
		return !particular || file.bears(t) >= 0.8 || q.implies(c.line, t)
	})
}

// ofARival reports whether a line's file is by its title about a rival of such a thing: the oven, for the fridge.
func (r *reading) ofARival(c *candidate) bool {
	return question{terms: r.unnamedThings(c)}.opposed(scopeOf(c.line.source()), anyTerm)
}

// unnamedPerson gives a person's name if that is all that a file lacks of the question's things, as a
// letter from a school does of "when is Teo's school trip". Its lines are at best the nearest.
func (r *reading) unnamedPerson(f *file) string {
	q := r.question
	missing := q.missing(f.scope)
	if len(missing) != 1 {
		return ""
	}
	name, before := missing[0], q.Words.At(missing[0].index-1)
	person := name.Capital && !name.Temporal() && !name.Numeric() && before.Term == "" &&
		(name.Owner || !before.Preposition() && before.Low != "the")
	borne := slices.DeleteFunc(slices.Clone(q.terms), func(t term) bool { return !t.thing || f.scope.bears(t) < 1 })
	if !person || len(borne) < 2 {
		return ""
	}
	return name.Low
}

// implies reports whether a line bears a term out by its form alone, as any price does "cost".
func (q question) implies(l line, t term) bool {
	return q.kind != nil && t.Among(q.kind.words) && q.offeredBy(l.plain) || l.list != nil && t.Among(listWords)
}

// qualifies reports whether the scope has the term after a word that says which one it is.
func (s scope) qualifies(t term) bool {
	for i, w := range s.words {
		before := s.words.At(i - 1)
		adjoins := before.Term != "" && w.Start-before.End == 1 && !before.Numeric() && !before.Is("verb")
		if adjoins && w.Term == t.Term {
			return true
		}
	}
	return false
}

// aboutAnother reports whether a line is about another day or month than the question, or about
// "check-out" where that has "check in".
func (q question) aboutAnother(own scope) bool {
	const particles = "in out"
	for at, t := range q.Words {
		asked := q.Words.At(at + 1)
		for i, w := range own.words {
			told := own.words.At(i + 1)
			if w.Low == t.Low && asked.Among(particles) && told.Among(particles) && told.Pause {
				return asked.Low != told.Low
			}
		}
	}
	return q.opposed(own, func(t term) bool { return t.exact && t.Temporal() })
}

// opposed reports whether a line has the rival of a word that it lacks: Sunday for Saturday.
func (q question) opposed(own scope, among func(term) bool) bool {
	return slices.ContainsFunc(q.terms, func(t term) bool {
		rival := func(other string) bool { return english.Rivals(t.Term, other) }
		return among(t) && own.bears(t) < 1 && slices.ContainsFunc(own.terms, rival)
	})
}
