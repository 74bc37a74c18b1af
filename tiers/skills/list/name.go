package list

import (
	"slices"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
)

const (
	shopping = "shopping"
	toDo     = "to-do"
)

var (
	toDoTitle = pattern.Must(`[things|stuff|tasks|chores] to (do|dos|do's)`)
	synonyms  = [][]string{{shopping, "grocery", "groceries"}, {toDo, "task", "tasks", "chore", "chores"}}
)

// normalName is the one form of a list's name, whoever gives it: "My Shopping list" is "shopping".
func normalName(name string) string {
	words := strings.Fields(pattern.Plain(name))
	for len(words) > 1 && words[len(words)-1] == "list" {
		words = words[:len(words)-1]
	}
	for len(words) > 1 && slices.Contains([]string{"my", "our", "the"}, words[0]) {
		words = words[1:]
	}
	name = strings.Join(words, " ")
	if pattern.NewSentence(name, nil).Is(toDoTitle) {
		return toDo
	}
	return name
}

// titled is the name of the existing list that the words could mean, or else their normal form.
func titled(state audit.State, words string) string {
	name, known := normalName(words), titles(state)
	if name == "" || slices.Contains(known, name) {
		return name
	}
	for _, title := range known {
		hasBoth := func(group []string) bool { return slices.Contains(group, title) && slices.Contains(group, name) }
		if key(title) == key(name) || slices.ContainsFunc(synonyms, hasBoth) {
			return title
		}
	}
	return name
}

// checkedName is titled for a name that may be stored. An empty one stays empty.
func checkedName(state audit.State, words string) (string, error) {
	name := titled(state, words)
	if len(name) > longestItem || name == "" && words != "" {
		return "", actions.Refuse(actions.Invalid, "A list's name needs 1 to %d letters.", longestItem)
	}
	return name, nil
}

// likelyList is what "the list" means: the one that holds a wanted item, or else the one last added to.
// It is empty if there is no telling.
func likelyList(state audit.State, wanted []string) string {
	if holder := holderOf(state, wanted); holder != "" {
		return holder
	}
	if all := allItems(state); len(all) > 0 {
		return all[len(all)-1].List
	}
	return onlyList(state)
}

// onlyList is what "the list" means where a wrong guess would matter.
func onlyList(state audit.State) string {
	switch known := titles(state); len(known) {
	case 0:
		return shopping
	case 1:
		return known[0]
	}
	return ""
}

// holderOf is the list with the newest item that fits the first wanted text that any does.
func holderOf(state audit.State, wanted []string) string {
	if len(wanted) == 0 {
		return ""
	}
	all := indexOf(allItems(state))
	for _, text := range wanted {
		if like := all.like(text); len(like) > 0 {
			return like[len(like)-1].List
		}
	}
	return ""
}

// choose gives the list that is named, or else the likely one, or else asks.
func (k keeper) choose(named, likely string) (string, error) {
	name, err := checkedName(k.log, named)
	switch {
	case err != nil || name != "":
		return name, err
	case likely != "":
		return likely, nil
	}
	return "", actions.Need("list", actions.Name, "Which list? You have "+phrase.Join(titles(k.log))+".")
}

// existing is choose for a list that must be there, with its items. While there are no lists,
// every one counts as empty.
func (k keeper) existing(named, likely string) (string, []item, error) {
	name, err := k.choose(named, likely)
	if known := titles(k.log); err == nil && len(known) > 0 && !slices.Contains(known, name) {
		err = actions.Refuse(actions.NotFound, "There's no %s list. You have %s.", name, phrase.Join(known))
	}
	return name, itemsOn(k.log, name), err
}
