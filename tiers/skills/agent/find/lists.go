package find

import (
	"slices"
	"strings"

	"max/internal/embed"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// contents is a list of the person's.
type contents struct {
	List  string
	Items []string
}

func (s *search) list(name string) (c contents, err error) {
	_, err = s.read(actions.NewCall("list.read", arguments{"list": name}), &c)
	return c, err
}

func (s *search) hasList(name string) bool {
	c, _ := s.list(name) // one that is not there has no items
	return len(c.Items) > 0
}

func (s *search) onList(subject goal.Subject) (Finding, error) {
	c, err := s.list(subject.From)
	if err != nil || len(c.Items) == 0 { // it may be a list in a file or a note
		q := newQuery(goal.Subject{Source: subject.From, Part: subject.Part})
		if found, elsewhere := s.items(q); elsewhere == nil {
			found.Topic = subject.From + " list"
			return found, nil
		}
	}
	if err != nil {
		return Finding{}, err
	}
	found := Finding{Topic: c.List + " list", List: c.List, Items: c.Items}
	if len(c.Items) == 0 {
		found.Said = "The " + c.List + " list is empty."
	}
	if subject.Part != "" && len(subject.Asks) == 0 {
		if spoken, ok := s.spokenOf(found, subject); ok {
			return spoken, nil
		}
		words := english.Split(subject.Part)
		describes := (isQuestion(words.At(0)) || anyAmong(words, "i we")) && !namesNothing(subject.Part)
		if describes || subject.Source+subject.About != "" || anyAmong(words[1:], "who that which with") {
			return found, notFound("I can't tell which items “%s” means.", subject.Part)
		}
	}
	part := strings.TrimSpace(strings.Join(subject.Asks, " ") + " " + subject.Part)
	found, err = s.narrowed(found, newQuery(goal.Subject{Part: part}), english.Split(c.List))
	found.Doubtful = found.Doubtful || part != "" && len(found.Items) == len(c.Items) // its words picked nothing out
	return found, err
}

// isVague reports whether a subject's part only points at what was said beside it.
func isVague(subject goal.Subject) bool {
	return subject.Source+subject.About != "" && pattern.NewSentence(subject.Part, nil).Is(goal.Pronoun)
}

const (
	// anyItem are names for the items of a list that pick none of them out.
	anyItem = "dish dishes task tasks chore chores job jobs actions action points topics steps kit gear " +
		"materials supplies products groceries food foods left rest fix fixes whole entire three few"
	// An item is of a sort if it is this like the sort's name, and not far behind the likest.
	leastLikeness, furthestBehind = 0.38, 0.2
)

// narrowed keeps the items that a part picks out. context is what is said of them all.
func (s *search) narrowed(found Finding, q query, context english.Words) (Finding, error) {
	sort := filter(q.terms, func(t term) bool { return t.part && t.thing && !t.Among(anyItem) && t.in(context) == 0 })
	switch n := len(found.Items); {
	case n == 0:
		return found, nil
	case mentions(q.Part, "first top") && len(sort) == 0:
		found.Items = found.Items[:1]
	case mentions(q.Part, "last") && len(sort) == 0:
		found.Items = found.Items[n-1:]
	case len(sort) > 0:
		found.Items, found.Doubtful = s.ofSort(found.Items, sort), true
		if len(found.Items) == 0 {
			return found, notFound("I can't tell which of those are “%s”.", q.Part)
		}
		found.Said = "I took “" + q.Part + "” to mean " + phrase.Join(found.Items) + "."
	case mentions(q.Part, "my") && found.List == "":
		found.Doubtful, found.Said = true, found.Said+" I can't tell which are yours."
	}
	return found, nil
}

func (s *search) ofSort(items []string, sort []term) (kept []string) {
	var name []string
	for _, t := range sort {
		name = append(name, t.Low)
	}
	likeness := make([]float64, len(items))
	for i, item := range items {
		if words := english.Split(item); slices.ContainsFunc(sort, func(t term) bool { return t.in(words) == 1 }) {
			kept = append(kept, item)
		} else if s.Embedder != nil {
			if v, err := s.Embedder.Embed(strings.Join(name, " "), Core(item)); err == nil {
				likeness[i] = float64(embed.Cosine(v[0], v[1]))
			}
		}
	}
	least := max(leastLikeness, slices.Max(likeness)-furthestBehind)
	for i, item := range items {
		if likeness[i] >= least {
			kept = append(kept, item)
		}
	}
	return kept
}
