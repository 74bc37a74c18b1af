package match

import (
	"slices"
	"strings"

	"max/tiers/skills/memory/english"
)

// How well a word is matched.
const (
	equal   = 1.0
	synonym = 0.9
	related = 0.65
	alike   = 0.5 // by embedding alone
)

// pair is a question laid against a fact, word by word.
type pair struct {
	ix   *Index
	q    english.Question
	fact *Entry
	wording
	asked, told   []float64 // how well each word of the question, and of the fact, is matched
	partner       []int     // for each word of the question, its word in the fact, or -1
	touches       bool      // a word that matters is matched
	cosine, rough float64
}

func align(ix *Index, q english.Question, w wording, e *Entry) *pair {
	said := e.Said.Words
	p := &pair{ix: ix, q: q, fact: e, wording: w, asked: make([]float64, len(w.words)), told: make([]float64, len(said)), partner: make([]int, len(w.words))}
	for i, a := range w.words {
		if p.partner[i] = -1; a.Term == "" {
			continue
		}
		for j, b := range said {
			if b.Term == "" {
				continue
			}
			g := grade(a, b, said.At(j-1))
			if q.Asks == english.YesNo && a.Is("feeling") && b.Is("feeling") {
				g = max(g, synonym) // "do I like it?" is answered by hating it
			}
			if noun := w.words.At(i - 1).Low; e.Said.Self() && (a.Verb && said.At(j-1).Low == "to" && j > 2 || b.Verb && (noun == "a" || noun == "from")) {
				g = min(g, related) // "I work" is not "the bus to work"
			}
			if p.told[j] = max(p.told[j], g); g > p.asked[i] {
				p.asked[i], p.partner[i] = g, j
			}
		}
		p.touches = p.touches || p.asked[i] > 0 && !p.slight(i) && (a.Low != "number" || !e.Said.Self()) && (q.Self() || !a.Temporal())
	}
	for i, a := range w.words {
		if p.touches && a.Term != "" && p.asked[i] < synonym && english.Property(a.Term) {
			p.asked[i] = max(p.asked[i], p.implied(a))
		}
	}
	p.touches = p.touches || q.Self() && p.onlySlight() && slices.Max(append(p.asked, 0)) >= synonym
	return p
}

func grade(asked, told, beforeTold english.Word) float64 {
	a, b := asked.Term, told.Term
	switch {
	case a == b:
		return equal
	case english.Same(a, b):
		return synonym
	case english.Covers(a, b):
		if asked.Is("property") && (beforeTold.Low == "my" || beforeTold.Low == "the" || beforeTold.Low == "our") {
			return 0 // "my dentist" is not my job
		}
		return synonym
	case english.Related(a, b), english.Covers(b, a) && !told.Is("property") && !asked.Temporal():
		return related
	}
	return 0
}

// implied grades a property that the fact gives without naming it, as "Anna is 34" gives an age.
func (p *pair) implied(w english.Word) float64 {
	s := p.fact.Said
	has := func(words ...string) bool {
		return slices.ContainsFunc(s.Words, func(w english.Word) bool { return slices.Contains(words, w.Term) })
	}
	digits := slices.ContainsFunc(s.Value, english.Word.Numeric)
	var yes, perhaps bool
	switch is := func(word string) bool { return english.Same(w.Term, english.Stem(word)) }; {
	case is("name"):
		whole := p.share(s.Subject) >= related
		yes = s.Name != nil || s.Relation == "is" && whole
		perhaps = whole && p.namesSomething() && (!slices.ContainsFunc(p.words, func(w english.Word) bool { return english.Role(w.Term) }) || s.Relation == "has")
	case is("age"):
		yes = s.Relation == "measures "
		perhaps = p.nouns() > 0 && slices.ContainsFunc(s.Value, func(w english.Word) bool { return len(w.Term) == 4 && w.Numeric() && w.Temporal() })
	case is("price"), is("salary"), is("owe"):
		perhaps = strings.ContainsAny(s.Text, "$€£") || has("dollar", "euro", "pound", "buck") || s.Relation == "is number"
	case is("height"):
		yes = has("foot", "cm", "centimetr", "centimet")
	case is("weight"):
		yes = has("kg", "kilo", "kilogram", "lb", "stone")
	case is("email"):
		yes = strings.Contains(s.Value.In(s.Text), "@")
	case w.Low == "address":
		yes = strings.Contains(s.Text, "@") || has("email") || s.Relation == english.Located && digits
		perhaps = s.Relation == english.Located
	case is("number"), is("size"):
		perhaps = digits && english.KindOf(s.Value) != english.Time || is("size") && has("small", "medium", "larg", "xl", "king", "queen", "doubl")
	case is("phone"):
		perhaps = digits && (has("call", "reach") || s.Head().Low == "number" && len(s.Subject.Terms()) <= 1+len(p.fact.whom))
	case is("start"):
		perhaps = s.Relation == english.Timed
	case is("due"):
		perhaps = s.Value.Offers(english.Time)
	case is("open"):
		yes = has("close", "shut") && slices.ContainsFunc(p.words, func(w english.Word) bool { return w.Low == "how_late" || w.Low == "until" || w.Low == "till" })
	case is("like"):
		perhaps = p.q.Asks == english.Manner || has("drink", "take", "order", "eat", "wear", "use", "play", "listen", "read", "watch")
	case is("live"):
		perhaps = s.Relation == english.Located && len(p.fact.whom) > 0 && !s.Subject.Has("trade") && len(s.Subject.Terms()) == 1
	}
	if yes {
		return synonym
	} else if perhaps {
		return related
	}
	return 0
}

// namesSomething reports whether the fact has a name or a rare word that the question lacks.
func (p *pair) namesSomething() bool {
	return slices.ContainsFunc(p.fact.Said.Value, func(w english.Word) bool {
		return w.Term != "" && p.toldGrade(w) < equal && !w.Temporal() && !w.Numeric() && (w.Capital || !english.Known(w.Term))
	})
}

func (p *pair) person(w english.Word) bool { return english.Role(w.Term) || p.ix.people[w.Term] != "" }

// nouns counts the things that both name, other than people, properties and the words given.
func (p *pair) nouns(except ...int) (n int) {
	for i, w := range p.words {
		if p.asked[i] >= synonym && !w.Verb && !p.slight(i) && !english.Property(w.Term) && !w.Is("slot") && !p.person(w) && !slices.Contains(except, i) {
			n++
		}
	}
	return n
}

// slight reports whether word i of the question can go unmatched at little cost.
func (p *pair) slight(i int) bool {
	w, next := p.words[i], p.words.At(i+1)
	if w.Is("kin") && len(p.via) == 0 && next.Term != "" && !w.Owner && (next.Capital || p.ix.people[next.Term] != "") {
		return true // "my sister Anna"
	}
	if w.Low == "money" && slices.Contains(p.words.Terms(), "owe") {
		return true
	}
	return w.Is("light") && !w.Capital && !w.Counted && !english.Property(w.Term) || w.Low == "how_late" || w.Low == "like" && p.words.At(i-1).Low == "look"
}

func (p *pair) onlySlight() bool {
	for i, w := range p.words {
		if w.Term != "" && !p.slight(i) {
			return false
		}
	}
	return true
}

// missing lists the question's words that matter and are matched less well than this.
func (p *pair) missing(below float64) (indexes []int) {
	for i, w := range p.words {
		if w.Term != "" && p.asked[i] < below && !p.slight(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// toldGrade is how well a word of the fact is matched.
func (p *pair) toldGrade(w english.Word) float64 {
	return p.told[slices.IndexFunc(p.fact.Said.Words, func(o english.Word) bool { return o.Start == w.Start })]
}

// share is how much of a part of the fact is matched; all of a part without content words.
func (p *pair) share(part english.Words) float64 {
	var sum, n float64
	for _, w := range part {
		if g := p.toldGrade(w); w.Term != "" && (g > 0 || !w.Is("light") || w.Is("slot")) {
			sum, n = sum+g, n+1
		}
	}
	if n == 0 {
		return 1
	}
	return sum / n
}

// soften matches leftover words by embedding, unless the lexicon knows them to differ.
func (p *pair) soften() {
	for _, i := range p.missing(alike) {
		for j, b := range p.fact.Said.Words {
			a := p.words[i]
			if b.Term != "" && p.told[j] < synonym && !b.Numeric() && !english.Rivals(a.Term, b.Term) && p.ix.likeness(a, b) >= 0.5 {
				p.asked[i], p.told[j] = alike, max(p.told[j], alike)
			}
		}
	}
}

func (p *pair) verbMatched() bool {
	s := p.fact.Said
	i := slices.IndexFunc(s.Words, func(w english.Word) bool { return w.Verb })
	return i < 0 || s.Words[i].Term == "" || p.told[i] >= synonym || s.Words[i].Is("light") || strings.HasPrefix(s.Relation, "is")
}

func (p *pair) exact() bool {
	s := p.fact.Said
	if !p.touches || len(p.missing(synonym)) > 0 || !p.offers(true) {
		return false
	}
	whole := func(part english.Words) bool { return p.share(part) >= synonym-0.001 }
	if s.Relation == english.Says {
		return len(p.words.Terms()) > 1
	}
	verb := s.Words.At(slices.IndexFunc(s.Words, func(w english.Word) bool { return w.Verb }))
	if verb.Term != "" && p.toldGrade(verb) == 0 && p.q.Asks == english.Other && s.Relation != "has" && !strings.HasPrefix(s.Relation, "is") && !p.findsSought() {
		return false // "I get my car washed" does not say what my car is
	}
	// A question names the subject and asks for the value, or the other way round.
	namesValue := p.q.Asked && len(s.Value.Terms()) > 0 && whole(s.Value)
	if p.q.Asks == english.Person {
		namesValue = namesValue || s.Value.At(0).Low == "me" && p.q.Self() // "who owes me?"
	} else if p.q.Asks == english.Place || len(p.missing(equal+1)) <= 1 {
		namesValue = false
	}
	return p.verbMatched() && (whole(s.Subject) || namesValue)
}

// findsSought reports whether the fact has a member of a class that the question names.
func (p *pair) findsSought() bool {
	for i, j := range p.partner {
		if j >= 0 && english.Covers(p.words[i].Term, p.fact.Said.Words[j].Term) && !p.words[i].Is("kin") {
			return true
		}
	}
	return false
}

func (p *pair) echoes() bool {
	return p.q.Asks == english.YesNo && !p.fact.Said.Negative && !p.q.Negative() && slices.Equal(p.words.Terms(), p.fact.Said.Words.Terms())
}

func (p *pair) score() float64 {
	var sum, total float64
	for i, w := range p.words {
		weight := 1.0
		switch {
		case w.Term == "":
			continue
		case p.slight(i):
			weight = 0.25
		case w.Sought && p.asked[i] == 0:
			weight = 0.6 // the fact has the film's title, not the word "film"
		}
		sum, total = sum+weight*p.asked[i], total+weight
	}
	s := p.fact.Said
	subject := p.share(s.Subject)
	if s.Self() && !p.q.Self() {
		subject = 0.5
	}
	if p.q.Asks == english.Person {
		subject = max(subject, p.share(s.Value))
	}
	score := 0.45*sum/max(total, 0.25) + 0.4*p.cosine + 0.12*subject - 0.02*float64(len(p.via))
	if p.verbMatched() {
		score += 0.03
	}
	if p.q.Asks == english.Person && s.Relation == english.Named || p.q.Asks == english.Place && s.Relation == english.Located {
		score += 0.05
	}
	if p.q.Asks == english.Other && p.findsSought() {
		score += 0.05
	}
	if p.exact() {
		score += 0.2
	}
	return score
}
