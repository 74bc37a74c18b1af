// Package list is the skill of named lists: shopping, things to do, or whatever a person names.
package list

import (
	"embed"
	"regexp"
	"slices"
	"strings"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the lists.
var Skill = router.Skill{
	Data: data,
	Verbs: map[string]router.Verb{
		"list.add":    verb("add"),
		"list.remove": verb("remove"),
		"list.read":   verb("read"),
		"list.check":  verb("check"),
		"list.clear":  verb("clear"),
		"list.create": verb("create"),
		"list.delete": verb("delete"),
		"list.names":  verb("names"),
	},
	Kinds:  pattern.Kinds{"title": isTitle, "things": areThings},
	Deeds:  map[string]string{"list.add": "add that to the list", "list.remove": "take that off the list", "list.create": "start a list"},
	Answer: answer,
	Help: []router.Help{{Family: "list", Topic: "lists",
		Try: []string{"add oats and honey to the shopping list", "read my to-do list", "take oats off the list"}}},
	Names: func(state audit.State) []string { return append(titles(state), shopping) },
}

const (
	shopping    = "shopping"
	toDo        = "to-do"
	mostItems   = 1000 // on one list
	longestItem = 300  // bytes
)

type list struct {
	Name string `json:"name"`
}

// An item is a record of its own, so that undoing one change leaves later ones alone.
type item struct {
	ID   string `json:"id"`
	List string `json:"list"`
	Text string `json:"text"`
}

const (
	lists = audit.Table[list]("list") // by name
	items = audit.Table[item]("list_item")
)

func titles(state audit.State) (names []string) {
	for _, l := range lists.All(state) {
		names = append(names, l.Name)
	}
	return names
}

func itemsOn(state audit.State, name string) []item {
	return slices.DeleteFunc(items.All(state), func(i item) bool { return i.List != name })
}

var (
	toDoTitle = pattern.Must(`[things|stuff|tasks|chores] to (do|dos|do's)|todos`)
	// Lists that other programs keep.
	foreign  = pattern.Must(`play|contact|contacts|mailing|email|mail|friend|friends|block|linked|python|call`)
	synonyms = [][]string{{shopping, "grocery", "groceries"}, {toDo, "task", "tasks", "chore", "chores"}}
)

func isTitle(text string) bool {
	s := pattern.NewSentence(text, nil)
	return s.Is(toDoTitle) || router.IsName(text) && !s.Is(foreign)
}

// titled is the name that a list is stored under: that of an existing list that the words
// could mean, or else the words themselves.
func titled(state audit.State, said string) string {
	name := pattern.Plain(said)
	if pattern.NewSentence(said, nil).Is(toDoTitle) {
		name = toDo
	}
	known := titles(state)
	if slices.Contains(known, name) {
		return name
	}
	for _, title := range known {
		if stem(title) == stem(name) || slices.ContainsFunc(synonyms, func(group []string) bool {
			return slices.Contains(group, title) && slices.Contains(group, name)
		}) {
			return title
		}
	}
	return name
}

var inflection = regexp.MustCompile(`\b(the|a|an|some|my) |'|(ies|es|s|e|y)\b`)

// stem makes "the tomatoes" and "a tomato" equal.
func stem(text string) string { return inflection.ReplaceAllString(pattern.Plain(text), "") }

var (
	separator = regexp.MustCompile(`(?i)\s*(?:[,;]\s+(?:and\s+)?|\s(?:and also|as well as|and|plus|&)\s)\s*`)
	pairs     = regexp.MustCompile(`(?i)\b(mac|macaroni) and cheese|half and half|salt and vinegar|fish and chips|sweet and sour`)
	tightly   = regexp.MustCompile(`(\pL),(\pL)`)
	quantity  = regexp.MustCompile(`(?i)^(some more|some|more) `)
	vague     = pattern.Must(`[a|an|the|this|that|these|those|some|another|one more] [new|following] [item|items|thing|things|entry|task|one|something|stuff|it|them]`)
	speech    = pattern.Must(`i|you|we|he|she|they|it|that|this|me|is|are|was|what|how|why|when|where|who|which|not|no|yes|then|so|now|
		thanks|thank|ok|list|timer|alarm|reminder|turn|play|tell|set|stop|nothing|goodbye|bye`)
)

const unbroken = "\u00a0" // a space that parts no items

// split parts "milk, eggs and mac and cheese" into items.
func split(text string) (found []string) {
	text = tightly.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1, $2")
	text = pairs.ReplaceAllStringFunc(text, func(pair string) string { return strings.ReplaceAll(pair, " ", unbroken) })
	for _, part := range separator.Split(text, -1) {
		part = quantity.ReplaceAllString(strings.Trim(strings.ReplaceAll(part, unbroken, " "), ` .!?"“”`), "")
		part = strings.TrimSuffix(part, " and")
		if part != "" && !pattern.NewSentence(part, nil).Is(vague) {
			found = append(found, part)
		}
	}
	return found
}

// areThings reports whether words with no list named in them read as items, not as a sentence.
func areThings(text string) bool {
	return !pattern.NewSentence(text, nil).Has(speech) && !slices.ContainsFunc(split(text), func(part string) bool {
		return len(strings.Fields(part)) > 5
	})
}

// order is a request as understood so far, and a turn's focus.
type order struct {
	Verb  string   `json:"verb"`
	List  string   `json:"list,omitempty"`
	Items []string `json:"items,omitempty"`
}

var (
	listWord     = pattern.Must(`list|lists|checklist|item|items|entry|to (do|dos|do's)|todos|groceries|tasks|chores`)
	shoppingWord = pattern.Must(`shopping|grocery|groceries|buy|store|supermarket`)
	toDoWord     = pattern.Must(`to (do|dos|do's)|todos|task|tasks|chores|errands`)
	// "List the planets" and "things to do in Rome" are about no list of the person's.
	notOurs = pattern.Must(`list (all|the|some|off|a|an|three|five|ten|different)|me a list of|(things|there) to do|contact|contacts|song|songs|track|playlist`)
	ours    = pattern.Must(`(my|our) [{name}] (list|lists|things|tasks|chores|groceries|to do)|(shopping|grocery|to do) list|i (have|need) to`)
	pronoun = pattern.Must(`it|that|them|those`)
	playing = pattern.Must(`(this|that) (song|track|album)`) // in a player that MAX cannot see
)

func verb(name string) router.Verb {
	return func(c router.Call) (skill.Plan, bool) {
		if name == "read" && c.Last().Status == skill.Asked { // a list's bare name answers "Which list?"
			if plan, ok := answer(c); ok {
				return plan, true
			}
		}
		o := order{Verb: name, Items: split(c.Slots["items"])}
		last, follows := skill.FocusOf[order](c.Last(), "list")
		switch rest := pattern.NewSentence(strings.Replace(c.Text, c.Slots["items"], "", 1), nil); {
		case c.Slots["title"] != "":
			o.List = titled(c.Log, c.Slots["title"])
		case rest.Has(shoppingWord):
			o.List = titled(c.Log, shopping)
		case rest.Has(toDoWord):
			o.List = titled(c.Log, "to do")
		case follows && name != "create" && !o.onlyElsewhere(c.Log, last.List):
			o.List = last.List
		}
		if follows && len(o.Items) == 0 && c.Has(pronoun) {
			o.Items = last.Items
		}
		if pattern.NewSentence(c.Slots["items"], nil).Is(playing) || !c.Exact && (o.List == "" && !c.Has(listWord) || c.Has(notOurs) && !c.Has(ours)) {
			return skill.Plan{}, false
		}
		return o.plan(c), true
	}
}

// onlyElsewhere reports whether what is to be removed or looked for is on some list, but not this one.
func (o order) onlyElsewhere(state audit.State, name string) bool {
	named := func(i item) bool { return slices.ContainsFunc(o.Items, i.is) }
	return o.Verb != "add" && slices.ContainsFunc(items.All(state), named) && !slices.ContainsFunc(itemsOn(state, name), named)
}

var (
	titleAnswer = pattern.Must(`[(call|name) it|on|to|from] [the|my] {title} [list|one]`)
	itemsAnswer = pattern.Must(`[add|put|remove] {things}`)
)

// answer completes the order that a question left open.
func answer(c router.Call) (skill.Plan, bool) {
	o, ok := skill.FocusOf[order](c.Last(), "list")
	s := pattern.NewSentence(c.Text, pattern.Kinds{"title": isTitle, "things": areThings})
	if things, found := s.Slots(itemsAnswer); found && o.lacksItems() {
		o.Items = split(things["things"])
	} else if title, found := s.Slots(titleAnswer); found && !o.lacksItems() && areThings(title["title"]) {
		o.List = titled(c.Log, title["title"])
	} else {
		return skill.Plan{}, false
	}
	return o.plan(c), ok
}

func (o order) lacksItems() bool { return len(o.Items) == 0 && (o.Verb == "add" || o.Verb == "remove") }
