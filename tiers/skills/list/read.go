package list

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/dialogue"
	"max/tiers/understanding"
)

var (
	// Lists that other programs keep.
	foreign = pattern.Must(`play|contact|contacts|mailing|email|mail|friend|friends|block|linked|python|call`)
	playing = pattern.Must(`(this|that) (song|track|album)`)
	speech  = pattern.Must(`i|you|we|he|she|they|it|that|this|me|is|are|was|what|how|why|when|where|who|which|not|no|yes|
		then|so|now|thanks|thank|ok|list|timer|alarm|reminder|note|notes|turn|play|tell|set|stop|nothing|goodbye|bye|
		percent|for the|(on|to) (the|my)`)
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

var (
	listWord     = pattern.Must(`list|lists|checklist|(cross|tick|check) [it|that|them] off`)
	shoppingWord = pattern.Must(`shopping|grocery|groceries|buy|store|supermarket|(are|am|run|ran|nearly|all) out|low on`)
	toDoWord     = pattern.Must(`to (do|dos|do's)|task|tasks|chores|errands`)
)

// namedList is the list that the words outside the items name or imply, or empty.
func (k keeper) namedList(in understanding.Input, texts []string) string {
	if title := cmp.Or(in.Slots["title"], in.Slots["list"]); title != "" {
		return titled(k.log, title)
	}
	rest := in.Text
	for _, text := range append([]string{in.Slots["to"]}, texts...) {
		rest = strings.Replace(rest, text, "", 1)
	}
	said := " " + strings.Join(stems(rest), " ") + " "
	for _, title := range titles(k.log) {
		if !in.Exact && strings.Contains(said, " "+strings.Join(stems(title), " ")+" ") {
			return title
		}
	}
	switch words := pattern.NewSentence(rest, nil); {
	case words.Has(toDoWord):
		return titled(k.log, toDo)
	case words.Has(shoppingWord):
		return titled(k.log, shopping)
	}
	return ""
}

// earlier is the arguments of the list action that the sentence follows on from.
func earlier(in understanding.Input) (args itemsArgs) {
	if in.Topic.Is(listKind) && !in.Topic.Is("list.delete") {
		_ = json.Unmarshal(in.Topic.Args, &args) // other arguments are passed over
	}
	return args
}

// topicList is the one list that was just spoken of, or empty.
func topicList(in understanding.Input) string {
	if names := in.Topic.IDs(listKind); len(names) == 1 {
		return names[0]
	}
	return earlier(in).List
}

// sourceList is the list to look for items on. The one just spoken of gives way to one that has them.
func (k keeper) sourceList(in understanding.Input, named string, texts []string) string {
	if named != "" {
		return named
	}
	topic := topicList(in)
	if found, _ := indexOf(itemsOn(k.log, topic)).search(texts); len(found) > 0 {
		return topic
	}
	return cmp.Or(holderOf(k.log, texts), topic, likelyList(k.log, nil))
}

var (
	pronoun = pattern.Must(`it|that|this|them|those|these|both`)
	several = pattern.Must(`them|those|these|both|all`)
	place   = pattern.Must(`[the] (first|second|third|fourth|fifth|1st|2nd|3rd|4th|5th|top|last|other) [one|item|thing]`)
)

// justMentioned are the items that "it" or "them" in the sentence stands for.
func (k keeper) justMentioned(in understanding.Input) []string {
	mentioned := textsOf(withIDs(k.log, in.Topic.IDs(itemKind)...))
	switch {
	case !in.Has(pronoun), in.Topic.Is("list.read") && len(mentioned) > 1 && !in.Has(several):
		return nil
	case len(mentioned) == 0:
		return earlier(in).Items
	}
	return mentioned
}

// atPlace is the item that "the second one" means: among those just said, or else on the whole list.
func (k keeper) atPlace(in understanding.Input, words, name string) []string {
	on := idsOf(itemsOn(k.log, name))
	state := in.Dialogue
	if !slices.ContainsFunc(state.Latest(itemKind), func(id string) bool { return slices.Contains(on, id) }) {
		state = dialogue.State{}
	}
	if meant := state.Resolve("the "+strings.TrimSuffix(words, " one")+" one", itemKind, on); len(meant) == 1 {
		return textsOf(withIDs(k.log, meant[0]))
	}
	return nil
}

// existingItems reads which items on which list the sentence is about. It reports false if the
// words are about no list: "I got the job".
func (k keeper) existingItems(in understanding.Input) (args itemsArgs, ok bool) {
	said := itemsIn(in)
	named := k.namedList(in, said)
	if len(said) == 0 {
		args.Items = k.justMentioned(in)
	}
	for _, text := range said {
		if !pattern.NewSentence(text, nil).Is(place) {
			args.Items = append(args.Items, text)
			continue
		}
		meant := k.atPlace(in, text, k.sourceList(in, named, nil))
		if len(meant) == 0 {
			return itemsArgs{List: named}, true
		}
		args.Items = append(args.Items, meant...)
	}
	args.List = named
	if len(args.Items) > 0 {
		args.List = k.sourceList(in, named, args.Items)
		args.Items = indexOf(itemsOn(k.log, args.List)).regroup(args.Items)
	}
	ours := named != "" || in.Has(listWord) || in.Topic.Is(listKind)
	return args, ours || holderOf(k.log, args.Items) != ""
}

// regroup mends a split by what is on the list: it joins "salt" and "pepper" where those are one
// item, and parts "milk and eggs" where those are two.
func (x index) regroup(texts []string) (mended []string) {
	for i := 0; i < len(texts); i++ {
		if i+1 < len(texts) && len(x.like(texts[i]+" and "+texts[i+1])) == 1 {
			mended = append(mended, texts[i]+" and "+texts[i+1])
			i++
		} else if apart := split(texts[i], nil); len(apart) > 1 && len(x.like(texts[i])) == 0 {
			mended = append(mended, apart...)
		} else {
			mended = append(mended, texts[i])
		}
	}
	return mended
}

func (k keeper) readAdd(in understanding.Input) *understanding.Reading {
	texts := itemsIn(in)
	if in.Has(playing) {
		return nil
	}
	if len(texts) == 0 {
		texts = k.justMentioned(in)
	}
	if len(texts) == 0 && in.Exact && pattern.NewSentence(in.Slots["items"], nil).Is(pronoun) && in.Classified() {
		return nil // it may stand for an earlier part of the sentence, which the tagger will find
	}
	name := cmp.Or(k.namedList(in, texts), topicList(in))
	return understanding.Call("list.add", itemsArgs{List: name, Items: texts})
}

func (k keeper) readRemove(in understanding.Input) *understanding.Reading {
	args, ok := k.existingItems(in)
	if !ok {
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
	if len(args.Items) == 0 && len(itemsIn(in)) == 0 && in.Topic.Is("list.add") { // "I meant the packing list"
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
	if len(itemsIn(in)) == 0 {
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

func (k keeper) readWhole(in understanding.Input) *understanding.Reading {
	name := k.namedList(in, nil)
	if pattern.NewSentence(name, nil).Is(foreign) && !exists(k.log, name) {
		return nil
	}
	if pattern.NewSentence(name, nil).Is(place) && !exists(k.log, name) {
		if meant := in.Dialogue.Resolve("the "+name+" one", listKind, titles(k.log)); len(meant) == 1 {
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
