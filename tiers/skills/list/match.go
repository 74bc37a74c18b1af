package list

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
)

var (
	articles = []string{"the", "a", "an", "some", "my"}
	ending   = regexp.MustCompile(`(..)(?:ies|ie|es|s|e|y)$`)
)

// stems are a text's words without articles, accents and endings.
func stems(text string) (found []string) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(pattern.Folded(text), "'", "")) {
		if len(found) > 0 && word == "a" || !slices.Contains(articles, word) { // "vitamin A"
			found = append(found, ending.ReplaceAllString(word, "$1"))
		}
	}
	return found
}

// key makes "the tomatoes" equal "a tomato", and "screen wash" equal "screenwash".
func key(text string) string { return cmp.Or(strings.Join(stems(text), ""), text) }

// index is items with their stems.
type index []entry

type entry struct {
	item
	stems []string
}

func indexOf(all []item) index {
	entries := make(index, len(all))
	for i, it := range all {
		entries[i] = entry{item: it, stems: stems(it.Text)}
	}
	return entries
}

// like gives the item of that name, or else all that have each of its words.
func (x index) like(text string) []item {
	wanted := stems(text)
	joined := strings.Join(wanted, "")
	var identical, same, holding []item
	for _, e := range x {
		lacks := func(stem string) bool { return !slices.Contains(e.stems, stem) }
		switch {
		case strings.EqualFold(e.Text, text):
			identical = append(identical, e.item)
		case len(wanted) == 0:
		case strings.Join(e.stems, "") == joined:
			same = append(same, e.item)
		case !slices.ContainsFunc(wanted, lacks):
			holding = append(holding, e.item)
		}
	}
	switch {
	case len(identical) > 0:
		return identical[len(identical)-1:]
	case len(same) > 0:
		return same
	}
	return holding
}

// selection is what some texts pick out of a list.
type selection struct {
	list    string
	found   []item
	missing []string
	unclear []string // each fits several items
}

// pick finds the items that an action is to change: by id, or by their words.
// It fails if there are none, and asks if the one text fits several.
func (k keeper) pick(id, named string, wanted []string) (selection, error) {
	if id != "" {
		found := withIDs(k.log, id)
		if len(found) == 0 {
			return selection{}, actions.Refuse(actions.NotFound, "That item is no longer on the list.")
		}
		return selection{list: found[0].List, found: found}, nil
	}
	name, on, err := k.existing(named, likelyList(k.log, wanted))
	if err != nil {
		return selection{}, err
	}
	if len(on) == 0 {
		return selection{}, actions.Refuse(actions.NotFound, "%s", empty(name))
	}
	s, indexed := selection{list: name}, indexOf(on)
	for _, text := range wanted {
		switch like := indexed.like(text); {
		case len(like) == 0:
			s.missing = append(s.missing, text)
		case len(like) > 1 && len(wanted) == 1:
			return s, whichItem(like)
		case len(like) > 1:
			s.unclear = append(s.unclear, text)
		case !slices.Contains(s.found, like[0]):
			s.found = append(s.found, like[0])
		}
	}
	switch {
	case len(s.found) > 0:
		return s, nil
	case len(s.unclear) > 0:
		return s, actions.Refuse(actions.NotFound, "I changed nothing.%s", s.passedOver().sentences())
	}
	return s, actions.Refuse(actions.NotFound, "%s", notOn(name, s.missing))
}

func whichItem(among []item) error {
	q := actions.Question{
		Text:     "Which one? There's " + phrase.Join(textsOf(among)) + ".",
		Takes:    actions.OneOf,
		Argument: "id",
	}
	for _, it := range among {
		q.Choices = append(q.Choices, actions.Choice{ID: it.ID, Name: it.Text})
	}
	return actions.Ask(q)
}

// PassedOver is what was asked for and left alone.
type PassedOver struct {
	Missing []string `json:"missing,omitempty"`
	Unclear []string `json:"unclear,omitempty"` // each fits several items
}

func (s selection) passedOver() PassedOver { return PassedOver{Missing: s.missing, Unclear: s.unclear} }

func (p PassedOver) sentences() (text string) {
	if len(p.Missing) > 0 {
		text += " I don't see " + phrase.Join(p.Missing) + "."
	}
	if len(p.Unclear) > 0 {
		text += " More than one item fits " + phrase.Join(p.Unclear) + "."
	}
	return text
}

func empty(name string) string { return "Nothing there. Your " + name + " list is empty." }

func notOn(name string, missing []string) string {
	return "No, I don't see " + phrase.Join(missing) + " on the " + name + " list."
}
