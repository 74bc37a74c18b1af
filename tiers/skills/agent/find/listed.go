package find

import (
	"cmp"
	"slices"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file picks items of a list by what a text says of them: "what Sam bought".

// mention is an item that a clause names, wholly or by one of its words.
type mention struct {
	item  string
	line  *line
	worth float64
}

var justOne = pattern.Must(`the one|one of|one thing|somebody|someone`)

// spokenOf keeps the items that are named where the texts come closest to a description.
func (s *search) spokenOf(found Finding, subject goal.Subject) (Finding, bool) {
	q := newQuery(goal.Subject{Asks: []string{subject.Part}, Source: subject.Source, About: subject.About})
	q.terms = filter(q.terms, func(t term) bool { return !t.Among(anyItem + " one") })
	for i, t := range q.terms { // the item stands in the place of what it is: "the film I watched"
		q.terms[i].thing = t.thing && !t.Among(found.List) && (i > 0 || t.Capital || t.place || len(q.terms) == 1)
	}
	var all []mention
	for _, t := range s.shelf(q) {
		lines := t.lines
		if rows := q.picked(t).lines; len(rows) > 0 {
			lines = rows
		}
		for _, l := range lines {
			if q.fit(l).about && q.touches(slices.Concat(l.words, l.lead(), t.title)) {
				all = append(all, q.mentionsIn(l, found.Items)...)
			}
		}
	}
	if len(all) == 0 {
		return found, false
	}
	best := slices.MaxFunc(all, func(a, b mention) int { return cmp.Compare(a.worth, b.worth) })
	all = filter(all, func(m mention) bool { return m.worth == best.worth })
	if pattern.NewSentence(q.search(), nil).Has(justOne) {
		all = all[:1]
	}
	found.Items, found.Doubtful = nil, true
	for _, m := range all {
		if !slices.Contains(found.Items, m.item) {
			found.Items, found.Sources = append(found.Items, m.item), append(found.Sources, m.line.source)
		}
	}
	found.Said = "I found " + phrase.Join(found.Items) + " in " + all[0].line.of.where + "."
	return found, true
}

func (q query) mentionsIn(l *line, items []string) (all []mention) {
	for _, statement := range l.statements() {
		for _, clause := range turns.Split(statement, -1) {
			words := english.Split(clause)
			refused := denies(clause) || anyAmong(words, "no")
			if refused != denies(q.search()) || anyAmong(words, "next later") && !q.mentions("next later") {
				continue
			}
			borne := len(filter(q.terms, func(t term) bool { return t.in(words) > 0 }))
			for _, item := range items {
				if share := shareIn(item, words); share == 1 || share > 0 && borne > 0 {
					all = append(all, mention{item: item, line: l, worth: float64(borne) + share})
				}
			}
		}
	}
	return all
}

// shareIn is how much of an item's name some words have.
func shareIn(item string, words english.Words) float64 {
	name := english.Split(Core(item)).Without(func(w english.Word) bool { return w.Term == "" })
	if len(name) == 0 {
		return 0
	}
	lacking := name.Without(func(w english.Word) bool { return words.Any(term{Word: w, thing: true}.matches) })
	return 1 - float64(len(lacking))/float64(len(name))
}

// isListed reports whether words name an item of a list themselves, and so describe none.
func (s *search) isListed(subject goal.Subject) bool {
	c, _ := s.list(subject.From) // one that is not there has no items
	beside := func(item string) bool { return shareIn(item, english.Split(subject.About)) == 1 }
	return len(Meant(subject.Part, c.Items)) > 0 || isVague(subject) && slices.ContainsFunc(c.Items, beside)
}
