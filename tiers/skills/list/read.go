package list

import (
	"cmp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/understanding"
)

var (
	// Lists that other programs keep.
	foreign = pattern.Must(`play|contact|contacts|mailing|email|mail|friend|friends|block|linked|python|call`)
	playing = pattern.Must(`(this|that) (song|track|album)`)
	speech  = pattern.Must(`i|you|we|he|she|they|it|that|this|me|is|are|was|what|how|why|when|where|who|which|
		not|no|yes|then|so|now|thanks|thank|ok|list|timer|alarm|reminder|note|notes|turn|play|tell|set|stop|
		nothing|goodbye|bye|percent|for the|(on|to) (the|my)`)
)

func isTitle(text string) bool {
	s := pattern.NewSentence(text, nil)
	return s.Is(toDoTitle) || understanding.IsName(text) && !s.Is(foreign)
}

const longestThing = 5 // words

// areThings reports whether words with no list named in them read as items, not as a sentence or a sum.
func areThings(text string) bool {
	noThing := func(part string) bool { return len(strings.Fields(part)) > longestThing || isQuantity(part) }
	return !pattern.NewSentence(text, nil).Has(speech) && !slices.ContainsFunc(split(text, nil), noThing)
}

// isQuantified is the kind of slot for "six" and "two dozen eggs".
func isQuantified(text string) bool {
	number, _, thing := parts(text)
	return len(number) > 0 && number != "a" && number != "an" && areThings(thing)
}

// unlikely is the most probability that the classifier gives to lists when it is sure of something else.
const unlikely = 0.2

// elsewhere reports whether a phrasing that names no list has caught a request for something else,
// as "add" does when a note is being dictated.
func elsewhere(in understanding.Input) bool {
	if !in.Exact || in.Slots["title"] != "" || in.Has(listWord) || !in.Classified() {
		return false
	}
	likeliest := in.Likeliest()
	request := likeliest != "talk" && !strings.HasPrefix(likeliest, "statement")
	return request && in.Odds(listKind) < unlikely
}

// ordering asks to be given a thing, which is not what a list does.
var ordering = pattern.Must(`(can|could|may) i (have|get)|(give|bring|make) me|i (want|would like|will have) (a|an)`)

var twoLists = pattern.Must(`list and {items} (to|on|onto) (the|my|our) {title} list`)

func (k keeper) readAdd(in understanding.Input) *understanding.Reading {
	texts := itemsIn(in)
	if in.Has(playing) || elsewhere(in) {
		return nil
	}
	if len(texts) == 0 {
		texts = k.justMentioned(in)
	}
	if len(texts) == 0 && in.Exact && pattern.NewSentence(in.Slots["items"], nil).Is(pronoun) && in.Classified() {
		return nil // it may stand for an earlier part of the sentence, which the tagger will find
	}
	name := cmp.Or(k.namedList(in, texts), topicList(in))
	reading := understanding.Call("list.add", itemsArgs{List: name, Items: texts})
	if name != "" && in.Has(twoLists) {
		question := "One list at a time, please. What goes on the " + name + " list?"
		reading.Asking(actions.Question{Text: question, Takes: actions.Items, Argument: "items"})
	}
	if !in.Exact && len(texts) > 0 && !in.Has(listWord) && pattern.NewSentence(in.Said, nil).Begins(ordering) {
		reading.Checking("Shall I put that on a list: " + phrase.Join(texts) + "?")
	}
	return reading
}

func (k keeper) readRemove(in understanding.Input) *understanding.Reading {
	args, ok := k.existingItems(in)
	if !ok || len(args.Items) == 0 && in.Before.Action == in.Class { // "I got the rice, so take that off"
		return nil
	}
	return in.Call(args)
}

func (k keeper) readCheck(in understanding.Input) *understanding.Reading {
	args, ok := k.existingItems(in)
	switch {
	case !ok:
		return nil
	case len(args.Items) == 0:
		return understanding.Call("list.read", readArgs{List: cmp.Or(args.List, topicList(in))})
	}
	return in.Call(args)
}

func (k keeper) readMove(in understanding.Input) *understanding.Reading {
	args, ok := k.existingItems(in)
	if !ok {
		return nil
	}
	if len(args.Items) == 0 && len(itemsIn(in)) == 0 && !in.Has(untold) && in.Topic.Is("list.add") {
		// "I meant the packing list"
		args.Items = textsOf(withIDs(k.log, in.Topic.IDs(itemKind)...))
	}
	to := titled(k.log, in.Slots["to"])
	if holder := holderOf(k.log, args.Items); to == "" && holder != args.List {
		to, args.List = args.List, holder // the one list that is named is not where they are
	}
	return in.Call(moveArgs{removeArgs: removeArgs{List: args.List, Items: args.Items}, To: to})
}

func (k keeper) readChange(in understanding.Input) *understanding.Reading {
	old, ok := k.existingItems(in)
	args := changeArgs{List: cmp.Or(old.List, topicList(in)), To: in.Slots["to"]}
	if len(itemsIn(in)) == 0 && !in.Has(untold) {
		old.Items = k.replaced(in, args.List, args.To)
	}
	if len(old.Items) == 1 {
		args.Item = old.Items[0]
	}
	if isQuantity(args.To) {
		args.To, args.Quantity = "", args.To
	}
	if !ok {
		return nil
	}
	return in.Call(args)
}

// replaced finds what "make that two dozen eggs" replaces: the eggs, or else what was just mentioned.
func (k keeper) replaced(in understanding.Input, name, to string) []string {
	mentioned := withIDs(k.log, in.Topic.IDs(itemKind)...)
	if _, _, thing := parts(to); thing != "" {
		noun := thing[strings.LastIndex(thing, " ")+1:]
		for _, like := range [][]item{indexOf(mentioned).like(noun), indexOf(itemsOn(k.log, name)).like(thing)} {
			if len(like) > 0 {
				return textsOf(like)
			}
		}
	}
	return textsOf(mentioned)
}

var (
	bareName = pattern.Must(`(my|the) {title} list`)
	// A question about clearing or deleting asks for neither.
	wondering = pattern.Must(`why (did|have|would)|(did|have) (you|i)|what (happens|would happen|if)|should i`)
)

func (k keeper) readWhole(in understanding.Input) *understanding.Reading {
	if q := in.Dialogue.Open; q != nil && q.Takes == actions.Name && pattern.NewSentence(in.Text, nil).Is(bareName) {
		return nil // it is the answer to "Which list?"
	}
	if in.Class != "list.read" && !in.Exact && in.Has(wondering) {
		return nil
	}
	name := k.namedList(in, nil)
	if in.Class != "list.read" && in.Has(untold) {
		in.Class = "list.remove"
		return k.readRemove(in)
	}
	if known := in.Slots["known"]; known != "" { // the phrasing is too loose for any other name
		if name = titled(k.log, known); !exists(k.log, name) {
			return nil
		}
	}
	if pattern.NewSentence(name, nil).Is(foreign) && !exists(k.log, name) {
		return nil
	}
	byPlace := name == "" || pattern.NewSentence(name, nil).Is(place) && !exists(k.log, name)
	if byPlace && in.Topic.Is("list.names") {
		if meant := in.Dialogue.Resolve(in.Text, listKind, titles(k.log)); len(meant) == 1 {
			name = meant[0]
		}
	}
	return in.Call(listArgs{List: cmp.Or(name, topicList(in))})
}

func (k keeper) readCreate(in understanding.Input) *understanding.Reading {
	texts := itemsIn(in)
	name := k.namedList(in, texts)
	if len(texts) > 0 && name != "" {
		return understanding.Call("list.add", itemsArgs{List: name, Items: texts})
	}
	return in.Call(listArgs{List: name})
}
