package list

import (
	"errors"
	"fmt"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/router"
	"max/tiers/skill"
)

// View is a list as the window shows it.
type View struct {
	Name  string
	Items []Item
}

// Item is one line of a View.
type Item struct{ ID, Text string }

// All returns the lists by name, each with its oldest item first.
func All(state audit.State) (views []View) {
	for _, name := range titles(state) {
		view := View{Name: name}
		for _, it := range itemsOn(state, name) {
			view.Items = append(view.Items, Item{it.ID, it.Text})
		}
		views = append(views, view)
	}
	return views
}

// Plan decides read, add or remove for a caller that has the list's name and its items apart.
func Plan(log *audit.Log, verb, title string, items []string) skill.Plan {
	title = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(pattern.Plain(title), "my "), "the "), " list")
	if len(title) > longestItem {
		return skill.Plan{Answer: skill.Answer{Status: skill.Failed, Reply: "That name is too long for a list."}}
	}
	return order{Verb: verb, List: titled(log, title), Items: items}.plan(router.Call{Log: log})
}

// Edit is a change made without words.
type Edit struct {
	Verb string // create, delete, clear or add for a List; remove or change for an item's ID
	List string
	ID   string
	Text string // one item, for add and change
}

// Apply commits an edit.
func Apply(log *audit.Log, actor string, e Edit) error {
	answer, err := e.answer(log)
	if err != nil {
		return err
	}
	if answer.Act == nil {
		return errors.New(answer.Reply)
	}
	_, err = log.Commit(audit.Entry{Actor: actor, Action: "list." + e.Verb, What: answer.Reply, Why: "The person edited a list"}, answer.Act)
	return err
}

func (e Edit) answer(log *audit.Log) (skill.Answer, error) {
	text := strings.TrimSpace(e.Text)
	if (e.Verb == "add" || e.Verb == "change") && (text == "" || len(text) > longestItem) {
		return skill.Answer{}, fmt.Errorf("an item needs 1 to %d letters", longestItem)
	}
	switch e.Verb {
	case "create", "delete", "clear", "add":
		o := order{Verb: e.Verb, List: titled(log, e.List), Items: []string{text}}
		if o.List == "" || len(o.List) > longestItem {
			return skill.Answer{}, fmt.Errorf("a list's name needs 1 to %d letters", longestItem)
		}
		return o.plan(router.Call{Log: log}).Answer, nil
	case "remove", "change":
		it, ok := items.Get(log, e.ID)
		if !ok {
			return skill.Answer{}, errors.New("that item is no longer on the list")
		}
		if e.Verb == "remove" {
			return skill.Answer{Reply: "Removed from the " + it.List + " list: " + it.Text + ".", Act: remove([]item{it})}, nil
		}
		return skill.Answer{Reply: "Changed " + it.Text + " to " + text + " on the " + it.List + " list.",
			Act: func(tx *audit.Tx) error { return items.Put(tx, it.ID, item{it.ID, it.List, text}) }}, nil
	}
	return skill.Answer{}, fmt.Errorf("%q is not an edit of a list", e.Verb)
}
