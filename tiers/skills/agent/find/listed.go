package find

import (
	"cmp"
	"math"
	"regexp"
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

var (
	justOne = pattern.Must(`the one|one of|one thing|somebody|someone`)
	notYet  = pattern.Must(`still (need|needs|to|have to|waiting)|yet to|out of stock|sold out|unavailable`)
)

// spokenOf keeps the items that are named where the texts come closest to a description.
func (s *search) spokenOf(found Finding, subject goal.Subject) (Finding, bool) {
	if shared := s.alsoListed(subject.Part, found.Items); len(shared) > 0 {
		found.Items = shared
		return found, true
	}
	q := newQuery(goal.Subject{Asks: []string{subject.Part}, Source: subject.Source, About: subject.About})
	q.terms = filter(q.terms, func(t term) bool { return !t.Among(anyItem + " one") })
	for i, t := range q.terms { // the item stands in the place of what it is: "the film I watched"
		q.terms[i].thing = t.thing && !t.Among(found.List) && (i > 0 || t.Capital || t.place || len(q.terms) == 1)
	}
	var all []mention
	for _, t := range s.shelf(q) {
		picked := q.picked(t).lines
		for _, l := range t.lines {
			switch {
			case l.level > 0 && len(t.lines) > 1:
			case slices.Contains(picked, l):
				all = append(all, namedInRow(l, found.Items)...)
			case len(picked) == 0 && q.fit(l).about && q.touches(slices.Concat(l.words, l.lead(), t.title)):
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

// namedInRow are the items of a row that the description has picked out.
func namedInRow(row *line, items []string) (all []mention) {
	for _, item := range items {
		if shareIn(item, row.words) == 1 {
			all = append(all, mention{item: item, line: row, worth: math.Inf(1)})
		}
	}
	return all
}

const completed = "done finished completed"

var (
	noneLeft = regexp.MustCompile(`: 0;`)
	wasDone  = regexp.MustCompile(`(?i)\b(was|were|been|i|we|and) (also )?\pL+ed\b`)
)

// clauses are the parts of a line that may each say something else of an item. A row is one.
func (l *line) clauses() (all []string) {
	if l.row {
		return []string{l.text}
	}
	for _, statement := range l.statements() {
		from := 0
		for _, at := range turns.FindAllStringIndex(statement, -1) {
			all, from = append(all, statement[from:at[0]]), at[0]
		}
		all = append(all, statement[from:])
	}
	return all
}

func (q query) mentionsIn(l *line, items []string) (all []mention) {
	denied := denies(q.ask+" "+q.Source) || denies(q.About) && pattern.NewSentence(q.ask, nil).Is(goal.Pronoun)
	for _, clause := range l.clauses() {
		words := english.Split(clause)
		refused := denies(clause) || anyAmong(words, "no") || l.row && noneLeft.MatchString(clause+";") ||
			pattern.NewSentence(clause, nil).Has(notYet) && !q.mentions("still need needs out")
		if refused != denied || anyAmong(words, "next later") && !q.mentions("next later") {
			continue
		}
		for _, item := range items {
			name := english.Split(item)
			borne := len(filter(q.terms, func(t term) bool { return t.in(words) > 0 && t.in(name) == 0 }))
			if q.mentions(completed) && wasDone.MatchString(clause) {
				borne = max(borne, 1) // any deed in the past will do
			}
			if share := shareIn(item, words); share == 1 || share > 0 && borne > 0 {
				all = append(all, mention{item: item, line: l, worth: float64(borne) + share})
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

var onAnother = pattern.Must(`{which} (on|in) (my|the|our) {name} list`)

// alsoListed are the items that are on the other list that a description names.
func (s *search) alsoListed(description string, items []string) []string {
	slots, names := pattern.NewSentence(description, nil).Slots(onAnother)
	if !names || denies(slots["which"]) {
		return nil
	}
	other, _ := s.list(slots["name"]) // one that is not there has no items
	return filter(items, func(item string) bool {
		return slices.ContainsFunc(other.Items, func(there string) bool { return SameItem(item, there) })
	})
}
