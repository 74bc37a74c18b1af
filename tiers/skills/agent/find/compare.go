package find

import (
	"cmp"
	"slices"
	"strings"

	"max/tiers/skills/agent/goal"
)

// This file sets amounts of one sort side by side: two quotes, three fares.

const (
	least    = "cheaper cheapest lower lowest less least smaller smallest shorter shortest"
	greatest = "expensive dearer dearest higher highest bigger biggest larger largest longer longest"
	// comparing are the words of a comparison that name none of the things compared.
	comparing = least + " " + greatest + " more most one which two three four both all difference between"
)

// rival is one of the amounts, with what it is the amount of.
type rival struct {
	Finding
	name string
}

// apart gives the things that a subject names, where one mark has them all: "the flat and the house".
func apart(subject goal.Subject) goal.Subject {
	if len(subject.Asks) == 1 {
		subject.Asks = between.Split(subject.Asks[0], -1)
	}
	return subject
}

// rivals has one amount for each thing that is named, or else for each text about the one thing.
func (s *search) rivals(subject goal.Subject) (all []rival) {
	subject.Part, subject.Figure = "", ""
	if subject = apart(subject); len(subject.Asks) > 1 {
		for _, ask := range subject.Asks {
			found, err := s.amount(newQuery(goal.Subject{Asks: []string{ask}, Source: subject.Source}))
			if err != nil {
				return nil
			}
			all = append(all, rival{Finding: found, name: ask})
		}
		return all
	}
	q := newQuery(subject)
	q.terms = filter(q.terms, func(t term) bool { return !t.Among(comparing) })
	amounts := s.amounts(q)
	var seen []*text
	for _, c := range amounts {
		if c.value.Unit != amounts[0].value.Unit || slices.Contains(seen, c.line.of) || c.line.row {
			continue
		}
		found := c.finding(c.value.String())
		found.Amounts, found.Doubtful = []Amount{c.value}, false
		name := c.line.of.lines[0].text
		if c.line.index == 0 && c.Start > 0 {
			name = strings.TrimSuffix(strings.TrimRight(name[:c.Start], " :"), " is")
		}
		seen, all = append(seen, c.line.of), append(all, rival{Finding: found, name: name})
	}
	return all
}

// sideBySide is all the rivals as one finding.
func sideBySide(all []rival) (found Finding) {
	var each []string
	for _, r := range all {
		each = append(each, strings.TrimSuffix(r.name, ".")+", "+r.Amounts[0].String())
		found.Amounts, found.Sources = append(found.Amounts, r.Amounts[0]), append(found.Sources, r.Sources...)
		found.Doubtful = found.Doubtful || r.Doubtful || r.Amounts[0].Unit != all[0].Amounts[0].Unit
	}
	found.Said = "I compared " + strings.Join(each, "; ") + "."
	return found
}

// extreme picks the least or the greatest of the rivals, if the subject asks for that and has some.
func (s *search) extreme(subject goal.Subject) (Finding, bool) {
	q := newQuery(subject)
	if !q.mentions(least + " " + greatest) {
		return Finding{}, false
	}
	subject.Asks = filter(subject.Asks, func(ask string) bool { // drops "which is cheaper"
		return slices.ContainsFunc(newQuery(goal.Subject{Asks: []string{ask}}).terms, func(t term) bool {
			return !t.Among(comparing)
		})
	})
	all := s.rivals(subject)
	if len(all) < 2 {
		return Finding{}, false
	}
	byAmount := func(a, b rival) int { return cmp.Compare(a.Amounts[0].Value, b.Amounts[0].Value) }
	best, word := slices.MinFunc(all, byAmount), "lowest"
	if q.mentions(greatest) && !q.mentions("less least") {
		best, word = slices.MaxFunc(all, byAmount), "highest"
	} else if q.mentions("cheaper cheapest") {
		word = "cheapest"
	}
	found := sideBySide(all)
	found.Topic, found.Amounts = "the "+word, best.Amounts
	found.Words = strings.TrimSuffix(best.name, ".") + ", " + best.Amounts[0].String()
	found.Said += " The " + word + " is " + found.Words + "."
	return found, true
}
