package match

import (
	"slices"
	"strings"

	"max/tiers/skills/memory/english"
)

// excluded reports whether the fact cannot be the answer, however alike the two sentences are.
func (p *pair) excluded() bool {
	return p.lacks() || p.aboutAnother() || !p.offers(false) || p.general() || p.beside() || p.substitutes()
}

// lacks reports whether the question names a person, a number or a property that the fact does
// not have, or something of which the fact has a rival.
func (p *pair) lacks() bool {
	s := p.fact.Said
	for _, i := range p.missing(synonym) {
		w := p.words[i]
		rival := slices.IndexFunc(s.Words, func(o english.Word) bool { return english.Rivals(w.Term, o.Term) && p.toldGrade(o) < synonym })
		if p.q.Asks == english.YesNo && i >= len(p.words)-2 && !w.Is("property") && (rival >= 0 || p.share(s.Subject) >= synonym && p.verbMatched() && len(p.missing(synonym)) < len(p.words.Terms())) {
			continue // "is my car red?" is answered by its being blue
		}
		if rival >= 0 && (p.asked[i] == 0 || !w.Verb && !s.Words[rival].Verb) {
			return true
		}
		strict := english.Role(w.Term) && !w.Sought || w.Owner || w.Capital || w.Numeric() || w.Is("deictic") || english.Property(w.Term) && !p.reworded(w) || p.ix.people[w.Term] != ""
		if p.asked[i] == 0 && strict {
			return true
		}
	}
	return false
}

// reworded reports whether the fact may give a property in words of its own, as "joined" gives a start.
func (p *pair) reworded(property english.Word) bool {
	s := p.fact.Said
	other := slices.ContainsFunc(s.Words, func(w english.Word) bool { return english.Property(w.Term) && p.toldGrade(w) == 0 })
	acts := slices.ContainsFunc(s.Words, func(w english.Word) bool { return w.Verb && w.Term != "" })
	return !other && p.nouns() > 0 && (property.Verb && acts || property.Sought && (acts || p.nouns() > 1))
}

// aboutAnother reports whether the fact is about somebody whom the question does not mention.
func (p *pair) aboutAnother() bool {
	s := p.fact.Said
	if s.Name != nil && (p.share(s.Name) > 0 || s.Relation != english.Named && p.share(s.Role) >= synonym) {
		return false
	}
	whom := p.fact.whom
	if first := s.Subject.At(0); len(whom) == 0 && p.ix.people[first.Term] != "" {
		whom = english.Words{first}
	}
	for _, w := range whom {
		last := w.Start == s.Subject[len(s.Subject)-1].Start
		sought := p.q.Asks == english.Person && (last && (s.Relation == english.Named || !slices.ContainsFunc(p.words, func(w english.Word) bool { return w.Low == "i" }) || s.Personal() && s.Name == nil || !s.Personal()) || p.words.At(0).Low == "whose")
		if p.toldGrade(w) == 0 && !sought {
			return true
		}
	}
	return false
}

// beside reports whether the fact shares the question's words but not its point: it adds nothing
// to them, has the opposite sense, or is about the glasses' prescription and not the glasses.
func (p *pair) beside() bool {
	s, q := p.fact.Said, p.q
	if q.Asks == english.YesNo || !q.Asked {
		return false
	}
	adds := slices.ContainsFunc(s.Words, func(w english.Word) bool { return w.Term != "" && p.toldGrade(w) < equal })
	against := s.Negative || slices.ContainsFunc(s.Words, func(w english.Word) bool { return w.Is("averse") })
	if !adds && !s.Negative || q.Negative() && !against {
		return true
	}
	head := s.Head()
	if head.Term == "" || p.toldGrade(head) > 0 {
		return slices.ContainsFunc(s.Subject, func(w english.Word) bool { return (w.Low == "middle" || w.Low == "maiden") && p.toldGrade(w) == 0 })
	}
	onlySubject := p.share(s.Subject) > 0 && len(p.missing(related)) == 0 && p.share(s.Value) == 0 && len(p.missing(equal+1)) < len(s.Subject.Terms())
	return onlySubject && q.Asks != english.Time && q.Asks != english.Number && !head.Is("light") && (!head.Is("slot") || q.Asks != english.Other || p.nouns() == 0)
}

// qualifiers lists the words that say which one word i is: "gate" in "gate code" and "code for the gate".
func qualifiers(ws english.Words, i int) (indexes []int) {
	noun := func(j int) bool { return ws.At(j).Term != "" && !ws.At(j).Verb }
	for j := i - 1; noun(j); j-- {
		indexes = append(indexes, j)
	}
	j := i + 1
	if link := ws.At(j).Low; link == "for" || link == "of" || link == "to" && !ws.At(j+1).Verb || (link == "on" || link == "at") && ws[i].Is("slot") {
		j++
		for j < len(ws) && j < i+3 && ws[j].Term == "" {
			j++
		}
		for ; noun(j); j++ {
			indexes = append(indexes, j)
		}
	}
	return indexes
}

// heads lists the nouns that word i qualifies: "insurance" in "car insurance".
func heads(ws english.Words, i int) (indexes []int) {
	for j := i + 1; ws.At(j).Term != "" && !ws[j].Verb; j++ {
		indexes = append(indexes, j)
	}
	return indexes
}

// substitutes reports whether a shared noun is part of a different phrase on each side: "safe
// code" against "gate code", or "car tax" against "car insurance".
func (p *pair) substitutes() bool {
	said, unmatched := p.fact.Said.Words, p.missing(alike)
	for i, j := range p.partner {
		if j < 0 || p.words[i].Verb || said[j].Verb || p.asked[i] < synonym || p.words[i].Is("light") && !p.words[i].Is("slot") {
			continue
		}
		differ := func(around func(english.Words, int) []int) (ours, theirs int, differs bool) {
			a := slices.DeleteFunc(around(p.words, i), func(k int) bool { return !slices.Contains(unmatched, k) })
			b := slices.DeleteFunc(around(said, j), func(k int) bool { return p.told[k] > 0 || said[k].Is("light") || said[k].Numeric() })
			if len(a) == 0 || len(b) == 0 {
				return 0, 0, false
			}
			return a[0], b[0], true
		}
		// The two words may be synonyms that the lexicon lacks, but for codes and the like, alike is the very danger.
		if ours, theirs, differs := differ(qualifiers); differs && !p.words[ours].Sought &&
			(said[j].Is("slot") || said[j].Is("private") || p.ix.likeness(p.words[ours], said[theirs]) < 0.7) {
			return true
		}
		if ours, theirs, differs := differ(heads); differs && !p.words[ours].Sought && p.nouns(i) == 0 && p.ix.likeness(p.words[ours], said[theirs]) < 0.6 {
			return true
		}
	}
	return false
}

// astray reports whether the question is about one thing and the fact about another, with only the
// rest in common: "when does my visa expire" against "my lease expires in May".
func (p *pair) astray() bool {
	said := p.fact.Said
	foreign := func(ws english.Words, grades []float64, from, to int) bool {
		for i := from; i < to; i++ {
			if low := ws[i].Low; low != "my" && low != "our" && low != "the" {
				continue
			}
			nouns := slices.DeleteFunc(heads(ws, i), func(j int) bool { return ws[j].Is("light") })
			if telling := slices.DeleteFunc(slices.Clone(nouns), func(j int) bool { return ws[j].Is("slot") || english.Property(ws[j].Term) }); len(telling) > 0 {
				nouns = telling
			}
			if len(nouns) > 0 && grades[nouns[len(nouns)-1]] < related && !slices.ContainsFunc(nouns, func(j int) bool { return grades[j] == equal && !p.person(ws[j]) }) {
				return true
			}
		}
		return false
	}
	if !foreign(p.words, p.asked, 0, len(p.words)) {
		return false
	}
	if !said.Self() && (!p.person(said.Head()) || p.share(said.Subject) < synonym || said.Name != nil) {
		telling := slices.DeleteFunc(slices.Clone(said.Subject), func(w english.Word) bool { return w.Term == "" || w.Is("slot") || english.Property(w.Term) })
		return len(telling) > 0 && !slices.ContainsFunc(telling, func(w english.Word) bool { return p.toldGrade(w) >= related })
	}
	object := len(said.Words) - len(said.Value)
	return foreign(said.Words, p.told, object, min(object+1, len(said.Words))) ||
		!slices.ContainsFunc(said.Value, func(w english.Word) bool { return p.toldGrade(w) > 0 && !w.Is("slot") }) && (said.Self() || p.q.Asks != english.Other || p.share(said.Value) > 0 || !p.namesSomething())
}

// offers reports whether the fact holds the kind of thing asked for: plainly, or else perhaps.
func (p *pair) offers(plainly bool) bool {
	s := p.fact.Said
	kind := english.KindOf(s.Value)
	bare := !slices.ContainsFunc(p.partner, func(j int) bool { // the question names the subject and no more
		return j >= 0 && !slices.ContainsFunc(s.Subject, func(w english.Word) bool { return w.Start == s.Words[j].Start })
	})
	switch p.q.Asks {
	case english.Time, english.Number:
		return s.Words.Offers(p.q.Asks) || !plainly && p.q.Asks == english.Number && s.Relation == "has" || p.q.Asks == english.Time && s.Relation == "is" && s.Value.Offers(english.Number) && s.Subject.Has("time")
	case english.Place:
		named := s.Relation == "is" && kind == english.Other && !s.Value.Offers(english.Number) || !bare && s.Relation != "like" && p.namesSomething()
		return s.Relation == english.Located || s.Value.Offers(english.Place) || s.Self() && s.Words.Offers(english.Place) || named && !plainly
	case english.Person:
		if bare && s.Name == nil && len(p.fact.whom) > 0 && len(p.words.Terms()) == 1 {
			return s.Relation == "is" || s.Relation == "work as" || s.Relation == "is also" && !plainly
		}
		return s.Name != nil || slices.ContainsFunc(s.Words, func(w english.Word) bool {
			return w.Term != "" && p.toldGrade(w) < synonym && !w.Temporal() && !w.Numeric() && !w.Is("unit") && (w.Capital || english.Role(w.Term) || !english.Known(w.Term) || s.Relation == "is")
		})
	case english.Reason:
		return slices.ContainsFunc(s.Words, func(w english.Word) bool { return slices.Contains([]string{"because", "since", "so", "for"}, w.Low) })
	case english.Manner:
		return !bare && kind != english.Time || !plainly && len(p.words.Terms()) > 1 && kind != english.Time || strings.HasPrefix(p.words.At(0).Low, "how_") && s.Words.Offers(english.Number)
	}
	return true
}

// general reports whether a question that shares the fact's words asks about the world instead:
// "what is chess?" is not answered by "I like chess".
func (p *pair) general() bool {
	s := p.fact.Said
	if p.q.AboutListener() {
		return !slices.ContainsFunc(s.Words, func(w english.Word) bool { return w.Low == "you" || w.Low == "your" })
	}
	if ws := p.q.Words; !p.q.Self() && (ws.At(2).Low == "a" || ws.At(2).Low == "an") {
		return true
	}
	if p.q.Self() || p.ix.Mentions(p.words) || len(p.via) > 0 {
		return false
	}
	matched := 0
	for i, j := range p.partner {
		if j < 0 || p.slight(i) {
			continue
		}
		matched++
		if article := p.words.At(i - 1).Low; (article == "a" || article == "an") && s.Words.At(j-1).Low != article {
			return true
		}
	}
	if s.Self() || s.Relation == english.Says {
		return matched < 2 && p.q.Asks != english.Time && !p.q.Personal
	}
	return matched < 2 && p.share(s.Subject) < synonym && !p.q.Personal && (p.q.Asks != english.Time || p.share(s.Subject) == 0)
}
