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
	s, missing := p.fact.Said, p.missing(synonym)
	sameMatter := p.share(s.Subject) >= synonym && p.verbMatched() && len(missing) < len(p.words.Terms())
	for _, i := range missing {
		w := p.words[i]
		rival := slices.IndexFunc(s.Words, func(o english.Word) bool {
			return english.Rivals(w.Term, o.Term) && p.toldGrade(o) < synonym
		})
		guessesValue := p.q.Asks == english.YesNo && i >= len(p.words)-2 && !w.Is("property")
		if guessesValue && (rival >= 0 || sameMatter) {
			continue // "is my car red?" is answered by its being blue
		}
		if rival >= 0 && (p.asked[i] == 0 || !w.Verb && !s.Words[rival].Verb) {
			return true
		}
		if p.asked[i] == 0 && p.essential(w) {
			return true
		}
	}
	return false
}

// essential reports whether no fact can answer without this word of the question.
func (p *pair) essential(w english.Word) bool {
	somebody := english.Role(w.Term) && !w.Sought || w.Owner || w.Capital || p.ix.people[w.Term] != ""
	return somebody || w.Numeric() || w.Is("deictic") || english.Property(w.Term) && !p.reworded(w)
}

// reworded reports whether the fact may give a property in words of its own, as "joined" gives a start.
func (p *pair) reworded(property english.Word) bool {
	s := p.fact.Said
	other := s.Words.Any(func(w english.Word) bool { return english.Property(w.Term) && p.toldGrade(w) == 0 })
	acts := s.MainVerb().Term != ""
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
	// "Who do I see?" does not ask whom my sister Anna sees.
	asksOwn := p.words.Any(func(w english.Word) bool { return w.Low == "i" })
	mayBeSought := s.Relation == english.Named || !asksOwn || s.Name == nil || !s.Personal()
	return whom.Any(func(w english.Word) bool {
		last := w.Start == s.Subject[len(s.Subject)-1].Start
		sought := p.q.Asks == english.Person && (last && mayBeSought || p.words.At(0).Low == "whose")
		return p.toldGrade(w) == 0 && !sought
	})
}

// beside reports whether the fact shares the question's words but not its point: it adds nothing
// to them, has the opposite sense, or is about the glasses' prescription and not the glasses.
func (p *pair) beside() bool {
	s, q := p.fact.Said, p.q
	if q.Asks == english.YesNo || !q.Asked {
		return false
	}
	adds := s.Words.Any(func(w english.Word) bool { return w.Term != "" && p.toldGrade(w) < equal })
	if !s.Negative && (!adds || q.Negative() && !s.Words.Has("averse")) {
		return true
	}
	head := s.Head()
	if head.Term == "" || p.toldGrade(head) > 0 {
		return s.Subject.Any(func(w english.Word) bool { return w.Among("middle maiden") && p.toldGrade(w) == 0 })
	}
	if q.Asks == english.Time || q.Asks == english.Number || head.Is("light") {
		return false
	}
	partOfSubject := p.share(s.Subject) > 0 && len(p.missing(equal+1)) < len(s.Subject.Terms())
	nothingElse := len(p.missing(related)) == 0 && p.share(s.Value) == 0
	asksSlot := head.Is("slot") && q.Asks == english.Other && p.nouns() > 0
	return partOfSubject && nothingElse && !asksSlot
}

// qualifiers lists the words that say which one word i is: "gate" in "gate code" and "code for the gate".
func qualifiers(ws english.Words, i int) (indexes []int) {
	noun := func(j int) bool { return ws.At(j).Term != "" && !ws.At(j).Verb }
	for j := i - 1; noun(j); j-- {
		indexes = append(indexes, j)
	}
	j := i + 1
	link := ws.At(j)
	if link.Among("for of") || link.Low == "to" && !ws.At(j+1).Verb || link.Among("on at") && ws[i].Is("slot") {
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
	said, unmatched := p.fact.Said.Words, p.missing(related)
	ours := func(k int) bool { return slices.Contains(unmatched, k) && !p.words[k].Sought }
	theirs := func(k int) bool { return p.told[k] == 0 && !said[k].Is("light") && !said[k].Numeric() }
	for i, j := range p.partner {
		w := p.words[i]
		if j < 0 || w.Verb || said[j].Verb || p.asked[i] < synonym || w.Is("light") && !w.Is("slot") {
			continue
		}
		differ := func(around func(english.Words, int) []int) bool {
			return slices.ContainsFunc(around(p.words, i), ours) && slices.ContainsFunc(around(said, j), theirs)
		}
		if differ(qualifiers) || differ(heads) && p.nouns(i) == 0 {
			return true
		}
	}
	return false
}

// foreign reports whether "my", "our" or "the" at i begins the name of something that is not matched.
func (p *pair) foreign(ws english.Words, grades []float64, i int) bool {
	if !ws.At(i).Among("my our the") {
		return false
	}
	nouns := slices.DeleteFunc(heads(ws, i), func(j int) bool { return ws[j].Is("light") })
	if slices.ContainsFunc(nouns, func(j int) bool { return !attribute(ws[j]) }) {
		nouns = slices.DeleteFunc(nouns, func(j int) bool { return attribute(ws[j]) })
	}
	shared := slices.ContainsFunc(nouns, func(j int) bool { return grades[j] == equal && !p.person(ws[j]) })
	return len(nouns) > 0 && grades[nouns[len(nouns)-1]] < related && !shared
}

// astray reports whether the question is about one thing and the fact about another, with only the
// rest in common: "when does my visa expire" against "my lease expires in May".
func (p *pair) astray() bool {
	said, asksOther := p.fact.Said, false
	for i := range p.words {
		asksOther = asksOther || p.foreign(p.words, p.asked, i)
	}
	if !asksOther || said.Self() && p.shared() >= 2 { // two shared words outweigh a name for the whole
		return false
	}
	ofSamePerson := said.Self() || p.person(said.Head()) && p.share(said.Subject) >= synonym && said.Name == nil
	if !ofSamePerson {
		telling := said.Subject.Without(func(w english.Word) bool { return w.Term == "" || attribute(w) })
		return len(telling) > 0 && !telling.Any(func(w english.Word) bool { return p.toldGrade(w) >= related })
	}
	if p.foreign(said.Words, p.told, len(said.Words)-len(said.Value)) {
		return true
	}
	sharesValue := said.Value.Any(func(w english.Word) bool { return p.toldGrade(w) > 0 && !w.Is("slot") })
	namesIt := !said.Self() && p.q.Asks == english.Other && p.share(said.Value) == 0 && p.namesSomething()
	return !sharesValue && !namesIt
}

// offers reports whether the fact holds the kind of thing asked for: plainly, or else perhaps.
func (p *pair) offers(plainly bool) bool {
	s := p.fact.Said
	kind := english.KindOf(s.Value)
	bare := !slices.ContainsFunc(p.partner, func(j int) bool { // the question names the subject and no more
		return j >= 0 && !s.Subject.Any(func(w english.Word) bool { return w.Start == s.Words[j].Start })
	})
	switch p.q.Asks {
	case english.Time:
		hour := s.Relation == "is" && s.Value.Offers(english.Number) && s.Subject.Has("time")
		return hour || s.Words.Offers(english.Time)
	case english.Number:
		return s.Words.Offers(english.Number) || !plainly && s.Relation == "has"
	case english.Place:
		placed := s.Value.Offers(english.Place) || s.Self() && s.Words.Offers(english.Place)
		named := s.Relation == "is" && kind == english.Other && !s.Value.Offers(english.Number) ||
			!bare && s.Relation != "like" && p.namesSomething()
		return s.Relation == english.Located || placed || named && !plainly
	case english.Person:
		if bare && s.Name == nil && len(p.fact.whom) > 0 && len(p.words.Terms()) == 1 {
			return s.Relation == "is" || s.Relation == "work as" || s.Relation == "is also" && !plainly
		}
		return s.Name != nil || s.Words.Any(p.mayName)
	case english.Reason:
		return s.Words.Any(func(w english.Word) bool { return w.Among("because since so for") })
	case english.Manner:
		measured := strings.HasPrefix(p.words.At(0).Low, "how_") && s.Words.Offers(english.Number)
		return measured || kind != english.Time && (!bare || !plainly && len(p.words.Terms()) > 1)
	}
	return true
}

// mayName reports whether a word of the fact could be the answer to "who?".
func (p *pair) mayName(w english.Word) bool {
	if w.Term == "" || p.toldGrade(w) >= synonym || w.Temporal() || w.Numeric() || w.Is("unit") {
		return false
	}
	return w.Capital || english.Role(w.Term) || !english.Known(w.Term) || p.fact.Said.Relation == "is"
}

// general reports whether a question that shares the fact's words asks about the world instead:
// "what is chess?" is not answered by "I like chess".
func (p *pair) general() bool {
	s := p.fact.Said
	switch {
	case p.q.AboutListener():
		return !s.Words.Any(func(w english.Word) bool { return w.Among("you your") })
	case !p.q.Self() && p.q.Words.At(2).Among("a an"):
		return true
	case p.q.Self() || p.ix.Mentions(p.words) || len(p.via) > 0:
		return false
	}
	matched := 0
	for i, j := range p.partner {
		if j < 0 || p.slight(i) {
			continue
		}
		matched++
		if article := p.words.At(i - 1); article.Among("a an") && s.Words.At(j-1).Low != article.Low {
			return true
		}
	}
	if matched >= 2 || p.q.Personal {
		return false
	}
	if s.Self() || s.Relation == english.Says {
		return p.q.Asks != english.Time
	}
	return p.share(s.Subject) < synonym && (p.q.Asks != english.Time || p.share(s.Subject) == 0)
}
