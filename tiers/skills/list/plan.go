package list

import (
	"fmt"
	"slices"
	"strings"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

func (o order) plan(c router.Call) skill.Plan {
	if o.List == "" && o.Verb != "create" {
		o.List = o.likelyList(c.Log)
	}
	plan := skill.Plan{Skill: "list." + o.Verb, Slots: skill.Slots{List: o.List, Items: o.Items}}
	_, exists := lists.Get(c.Log, o.List)
	switch known := titles(c.Log); {
	case o.Verb == "names":
		plan.Answer, plan.Slots = names(known), skill.Slots{}
	case o.lacksItems():
		plan.Answer = o.ask("What should I " + o.Verb + "?")
	case o.List == "" && o.Verb == "create":
		plan.Answer = o.ask("What should I call it?")
	case o.List == "":
		plan.Answer = o.ask("Which list? You have " + phrase.Join(known) + ".")
	case o.Verb == "add":
		plan.Answer = o.add(c.Log)
	case o.Verb == "create" && exists:
		plan.Reply = "You already have that list."
	case o.Verb == "create":
		plan.Answer = skill.Answer{Reply: "Started the " + o.List + " list.", Act: o.create}
	case !exists && len(known) == 0:
		plan.Reply = "Nothing yet. Your " + o.List + " list is empty."
	case !exists:
		plan.Reply = "There's no " + o.List + " list. You have " + phrase.Join(known) + "."
	default:
		plan.Answer = o.onExisting(c.Log)
	}
	if plan.Focus == nil && o.Verb != "delete" && o.Verb != "names" {
		plan.Focus = o
	}
	return plan
}

// likelyList is what "the list" means, or empty if a wrong guess would matter.
func (o order) likelyList(state audit.State) string {
	known, all := titles(state), items.All(state)
	for _, it := range slices.Backward(all) {
		if o.Verb != "add" && slices.ContainsFunc(o.Items, it.is) {
			return it.List
		}
	}
	switch {
	case len(known) == 0:
		return shopping
	case len(known) == 1:
		return known[0]
	case len(all) > 0 && o.Verb != "clear" && o.Verb != "delete":
		return all[len(all)-1].List
	}
	return ""
}

func (i item) is(text string) bool { return stem(i.Text) == stem(text) }

func (o order) ask(question string) skill.Answer {
	return skill.Answer{Status: skill.Asked, Reply: question, Focus: o}
}

func names(known []string) skill.Answer {
	if len(known) == 0 {
		return skill.Answer{Reply: "You have no lists yet."}
	}
	return skill.Answer{Reply: phrase.Count(len(known), "list") + ": " + phrase.Join(known) + "."}
}

func (o order) create(tx *audit.Tx) error {
	if _, exists := lists.Get(tx, o.List); exists {
		return nil
	}
	return lists.Put(tx, o.List, list{o.List})
}

func (o order) add(state audit.State) skill.Answer {
	on := itemsOn(state, o.List)
	if len(on)+len(o.Items) > mostItems || slices.ContainsFunc(o.Items, func(text string) bool { return len(text) > longestItem }) {
		return skill.Answer{Status: skill.Failed,
			Reply: fmt.Sprintf("That doesn't fit. A list takes %d items of %d letters each; save long text as a note.", mostItems, longestItem)}
	}
	stems := map[string]bool{}
	for _, it := range on {
		stems[stem(it.Text)] = true
	}
	var fresh, present []string
	for _, text := range o.Items {
		if stems[stem(text)] {
			present = append(present, text)
		} else {
			fresh, stems[stem(text)] = append(fresh, text), true
		}
	}
	if len(fresh) == 0 {
		return skill.Answer{Reply: "Already there. The " + o.List + " list has " + phrase.Join(present) + "."}
	}
	reply := "Added to the " + o.List + " list: " + phrase.Join(fresh) + "."
	if len(present) > 0 {
		reply += " It already has " + phrase.Join(present) + "."
	}
	return skill.Answer{Reply: reply, Act: func(tx *audit.Tx) error {
		for _, text := range fresh {
			id := audit.NewID()
			if err := items.Put(tx, id, item{id, o.List, text}); err != nil {
				return err
			}
		}
		return o.create(tx)
	}}
}

func (o order) onExisting(state audit.State) skill.Answer {
	on := itemsOn(state, o.List)
	found, missing := find(on, o.Items)
	the := "the " + o.List + " list"
	const undo = ` Say "undo" to get it back.`
	switch {
	case o.Verb == "delete":
		return skill.Answer{Reply: "Deleted " + the + "." + undo, Act: func(tx *audit.Tx) error {
			if err := remove(on)(tx); err != nil {
				return err
			}
			return lists.Delete(tx, o.List)
		}}
	case len(on) == 0:
		return skill.Answer{Reply: "Nothing there. Your " + o.List + " list is empty."}
	case o.Verb == "clear":
		return skill.Answer{Reply: "Cleared " + phrase.Count(len(on), "item") + " from " + the + "." + undo, Act: remove(on)}
	case o.Verb == "read" || len(o.Items) == 0:
		return skill.Answer{Reply: phrase.Count(len(on), "item") + " on " + the + ": " + join(on) + "."}
	case len(found) == 0:
		return skill.Answer{Reply: "No, I don't see " + phrase.Join(missing) + " on " + the + "."}
	}
	answer := skill.Answer{Reply: "Yes, " + the + " has " + join(found) + "."}
	if o.Verb == "remove" {
		answer = skill.Answer{Reply: "Removed from " + the + ": " + join(found) + ".", Act: remove(found)}
	}
	if len(missing) > 0 {
		answer.Reply += " I don't see " + phrase.Join(missing) + "."
	}
	return answer
}

// find takes for each text the item of that name, or else the only one that contains it.
func find(on []item, texts []string) (found []item, missing []string) {
	for _, text := range texts {
		like := slices.DeleteFunc(slices.Clone(on), func(i item) bool { return !strings.Contains(" "+stem(i.Text)+" ", " "+stem(text)+" ") })
		if same := slices.IndexFunc(like, func(i item) bool { return i.is(text) }); same >= 0 {
			found = append(found, like[same])
		} else if len(like) == 1 {
			found = append(found, like[0])
		} else {
			missing = append(missing, text)
		}
	}
	return found, missing
}

func remove(gone []item) func(*audit.Tx) error {
	return func(tx *audit.Tx) error {
		for _, it := range gone {
			if err := items.Delete(tx, it.ID); err != nil {
				return err
			}
		}
		return nil
	}
}

func join(on []item) string {
	texts := make([]string, len(on))
	for i, it := range on {
		texts[i] = it.Text
	}
	return phrase.Join(texts)
}
