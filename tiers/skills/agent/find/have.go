package find

import (
	"context"
	"slices"
	"strings"
	"time"

	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

const (
	// measures and states say how much of a thing, and how it is prepared. It stays the same thing.
	measures = "g kg ml l oz lb lbs tsp tbsp teaspoon teaspoons tablespoon tablespoons cup cups pinch dash splash " +
		"handful bunch clove cloves tin tins can cans jar jars pack packet packets bag bags bottle bottles box " +
		"stick sticks slice slices sprig sprigs knob piece pieces pair pairs half dozen x"
	states = "large small medium big ripe fresh dried frozen chopped sliced diced grated crushed minced melted " +
		"softened beaten peeled finely roughly free range unsalted salted plain purpose whole ground extra virgin " +
		"granulated caster taste optional"
	// stores are where people keep what they have.
	stores = "pantry cupboard cupboards fridge freezer larder inventory stock"
)

// Core is an item without its quantity and its preparation: "2 large eggs, beaten" gives "eggs".
func Core(item string) string {
	item, _, _ = strings.Cut(remark.ReplaceAllString(item, ""), ", ")
	var kept []string
	for _, w := range english.Split(item) {
		counts := w.Numeric() || strings.ContainsAny(w.Low, "½¼¾⅓")
		if w.Term != "" && !counts && !w.Is("unit") && !w.Among(measures) && !w.Among(states) {
			kept = append(kept, w.Low)
		}
	}
	if len(kept) == 0 {
		return strings.ToLower(item)
	}
	return strings.Join(kept, " ")
}

// SameItem reports whether two items are one thing, whatever their quantities.
func SameItem(a, b string) bool { return english.Split(Core(a)).Key() == english.Split(Core(b)).Key() }

// Held is what the person has. It is on the list or in the note that where names. With no name, it
// is in any that is called a pantry or the like, or is what they have said that they have of what is wanted.
func (f *Finder) Held(ctx context.Context, where string, wanted []string, now time.Time) (items []string, err error) {
	s := &search{Finder: f, ctx: ctx, now: now}
	if c, _ := s.list(where); where != "" && len(c.Items) > 0 { // with no such list, it may be a note
		return c.Items, nil
	}
	q := newQuery(goal.Subject{Source: where})
	if len(q.things()) > 0 {
		for _, t := range s.shelf(q) {
			if len(t.lines) > 0 && (q.fit(t.lines[0]).plainly && q.fit(t.lines[0]).about) {
				items = append(items, t.stock()...)
			}
		}
		if len(items) > 0 {
			return items, nil
		}
	}
	var names struct{ Lists []string }
	_, _ = s.read(actions.Call{Action: "list.names"}, &names) // none, if it fails
	for _, name := range names.Lists {
		if mentions(name, stores+" have got") {
			c, _ := s.list(name)
			items = append(items, c.Items...)
		}
	}
	if items = append(items, s.saidToHave(wanted)...); len(items) == 0 && len(q.things()) > 0 {
		return nil, notFound("I couldn't find “%s”, so I can't tell what you have.", where)
	}
	return items, nil
}

func (s *search) saidToHave(wanted []string) (items []string) {
	q := newQuery(goal.Subject{Asks: []string{stores}})
	texts := slices.Concat(s.facts(q), s.files(q))
	for _, item := range wanted {
		texts = append(texts, s.facts(newQuery(goal.Subject{Asks: []string{Core(item)}}))...)
	}
	for _, k := range s.Kept(s.now) {
		if k.Ref.Kind == "note" && mentions(k.Text, stores+" have got") {
			texts = append(texts, newText(aNote, "your notes", "", passageOf(k)))
		}
	}
	for _, t := range texts {
		owns := t.kind != aFile && t.title.Self() && anyAmong(t.title, "have got") && !anyAmong(t.title, needed)
		if owns || anyAmong(t.title, stores) && !anyAmong(t.title, ofADish+" "+needed) {
			items = append(items, t.stock()...)
		}
	}
	return items
}

// stock is every thing that a text lists, other than those that it says are lacking.
func (t *text) stock() (items []string) {
	q := newQuery(goal.Subject{Asks: []string{stores + " got plenty"}})
	for _, l := range t.lines {
		lacks := denies(l.text) || anyAmong(slices.Concat(l.words, l.lead()), "no out run_out ran_out low need")
		switch {
		case lacks, l.level > 0 && len(t.lines) > 1:
		case l.item:
			items = append(items, l.text)
		case l.row:
			items = append(items, l.rowName())
		default:
			for _, item := range thingsIn(l, q) {
				item, _, _ = strings.Cut(item, " in the ")
				items = append(items, strings.TrimSuffix(item, " at home"))
			}
		}
	}
	return items
}

// Meant are the items that some words name: those that are the same thing, or else those that have its words.
func Meant(words string, items []string) []string {
	if same := filter(items, func(item string) bool { return SameItem(item, words) }); len(same) > 0 {
		return same
	}
	q := newQuery(goal.Subject{Asks: []string{"the " + Core(words)}})
	return filter(items, func(item string) bool { return q.namedIn(item) && q.touches(english.Split(item)) })
}
