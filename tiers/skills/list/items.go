package list

import (
	"errors"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/actions"
)

type itemsArgs struct {
	List  string   `json:"list,omitempty" jsonschema:"the list's name, such as shopping"`
	Items []string `json:"items" jsonschema:"one item in each entry"`
}

var errTooMuch = actions.Refuse(actions.Invalid,
	"That doesn't fit. A list takes %d items of %d letters each; save long text as a note.", mostItems, longestItem)

// checkedItems drops empty entries, and asks the question if none is left.
func checkedItems(given []string, question string) (texts []string, err error) {
	for _, text := range given {
		text = strings.TrimSpace(text)
		if len(text) > longestItem || len(texts) == mostItems {
			return nil, errTooMuch
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 {
		return nil, actions.Need("items", actions.Items, question)
	}
	return texts, nil
}

// Added is what was put on a list, and what it had already.
type Added struct {
	List    string   `json:"list"`
	Added   []string `json:"added"`
	Present []string `json:"present,omitempty"`
	ids     []string
}

// Reply implements actions.Result.
func (a Added) Reply(time.Time) actions.Reply {
	if len(a.Added) == 0 {
		return about("Already there. The "+a.List+" list has "+phrase.Join(a.Present)+".", a.List, a.ids)
	}
	text := "Added to the " + a.List + " list: " + phrase.Join(a.Added) + "."
	if len(a.Present) > 0 {
		text += " It already has " + phrase.Join(a.Present) + "."
	}
	return about(text, a.List, a.ids)
}

func (k keeper) add(_ actions.Context, args itemsArgs) (*actions.Outcome[Added], error) {
	texts, err := checkedItems(args.Items, "What should I add?")
	if err != nil {
		return nil, err
	}
	name, err := k.choose(args.List, likelyList(k.log, nil))
	if err != nil {
		return nil, err
	}
	on := itemsOn(k.log, name)
	held := byKey(on)
	result := Added{List: name}
	var fresh []item
	for _, text := range texts {
		it, present := held[key(text)]
		if present {
			result.Present = append(result.Present, text)
		} else {
			it = item{ID: audit.NewID(), Text: text}
			fresh, held[key(text)] = append(fresh, it), it
		}
		result.ids = append(result.ids, it.ID)
	}
	result.Added = textsOf(fresh)
	switch {
	case len(on)+len(fresh) > mostItems:
		return nil, errTooMuch
	case len(fresh) == 0:
		return actions.Answer(result), nil
	}
	return actions.Commit(result, func(tx *audit.Tx) error { return put(tx, name, fresh) }), nil
}

func byKey(all []item) map[string]item {
	keyed := map[string]item{}
	for _, it := range all {
		keyed[key(it.Text)] = it
	}
	return keyed
}

type removeArgs struct {
	List  string   `json:"list,omitempty" jsonschema:"the list's name, such as shopping"`
	Items []string `json:"items,omitempty" jsonschema:"one item in each entry"`
	ID    string   `json:"id,omitempty" jsonschema:"one item's id, in place of list and items"`
}

// Removed is what was taken off a list.
type Removed struct {
	List    string   `json:"list"`
	Removed []string `json:"removed"`
	PassedOver
	ids []string
}

// Reply implements actions.Result.
func (r Removed) Reply(time.Time) actions.Reply {
	return about("Removed from the "+r.List+" list: "+phrase.Join(r.Removed)+"."+r.sentences(), r.List, r.ids)
}

func (k keeper) remove(_ actions.Context, args removeArgs) (*actions.Outcome[Removed], error) {
	texts, err := checkedItems(args.Items, "What should I remove?")
	if err != nil && args.ID == "" {
		return nil, err
	}
	s, err := k.pick(args.ID, args.List, texts)
	if err != nil {
		return nil, err
	}
	result := Removed{List: s.list, Removed: textsOf(s.found), PassedOver: s.passedOver(), ids: idsOf(s.found)}
	return actions.Commit(result, func(tx *audit.Tx) error { return drop(tx, s.found) }), nil
}

// Checked is which of some items a list has.
type Checked struct {
	List  string   `json:"list"`
	Found []string `json:"found"`
	PassedOver
	ids []string
}

// Reply implements actions.Result.
func (c Checked) Reply(time.Time) actions.Reply {
	if len(c.Found) == 0 {
		return about(notOn(c.List, c.Missing), c.List, nil)
	}
	return about("Yes, the "+c.List+" list has "+phrase.Join(c.Found)+"."+c.sentences(), c.List, c.ids)
}

func (k keeper) check(_ actions.Context, args itemsArgs) (*actions.Outcome[Checked], error) {
	texts, err := checkedItems(args.Items, "What should I look for?")
	if err != nil {
		return nil, err
	}
	name, on, err := k.existing(args.List, likelyList(k.log, texts))
	if err != nil {
		return nil, err
	}
	found, missing := indexOf(on).search(texts)
	result := Checked{List: name, Found: textsOf(found), PassedOver: PassedOver{Missing: missing}, ids: idsOf(found)}
	return actions.Answer(result), nil
}

// search gives every item that fits one of the texts, and the texts that none fits.
func (x index) search(texts []string) (found []item, missing []string) {
	for _, text := range texts {
		like := x.like(text)
		if len(like) == 0 {
			missing = append(missing, text)
		}
		found = append(found, slices.DeleteFunc(like, func(it item) bool { return slices.Contains(found, it) })...)
	}
	return found, missing
}

type moveArgs struct {
	removeArgs
	To string `json:"to" jsonschema:"the name of the list that they go to"`
}

// Moved is what went from one list to another.
type Moved struct {
	List  string   `json:"list"`
	To    string   `json:"to"`
	Moved []string `json:"moved"`
	PassedOver
	ids []string
}

// Reply implements actions.Result.
func (m Moved) Reply(time.Time) actions.Reply {
	text := "Moved to the " + m.To + " list: " + phrase.Join(m.Moved) + "."
	if m.List == m.To {
		text = "Already there. The " + m.To + " list has " + phrase.Join(m.Moved) + "."
	}
	return about(text+m.sentences(), m.To, m.ids)
}

func (k keeper) move(_ actions.Context, args moveArgs) (*actions.Outcome[Moved], error) {
	texts, err := checkedItems(args.Items, "What should I move?")
	if err != nil && args.ID == "" {
		return nil, err
	}
	s, err := k.pick(args.ID, args.List, texts)
	if err != nil {
		return nil, err
	}
	to, err := checkedName(k.log, args.To)
	if err != nil {
		return nil, err
	}
	if to == "" {
		return nil, actions.Need("to", actions.Name, "To which list?")
	}
	result := Moved{List: s.list, To: to, Moved: textsOf(s.found), PassedOver: s.passedOver()}
	there := itemsOn(k.log, to)
	held := byKey(there)
	var fresh []item
	for _, it := range s.found {
		twin, present := held[key(it.Text)]
		if !present {
			twin = item{ID: audit.NewID(), Text: it.Text} // a new id puts it last
			fresh = append(fresh, twin)
		}
		result.ids = append(result.ids, twin.ID)
	}
	switch {
	case to == s.list:
		return actions.Answer(result), nil
	case len(there)+len(fresh) > mostItems:
		return nil, errTooMuch
	}
	return actions.Commit(result, func(tx *audit.Tx) error {
		return errors.Join(drop(tx, s.found), put(tx, to, fresh))
	}), nil
}
