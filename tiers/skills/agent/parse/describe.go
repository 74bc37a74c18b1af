package parse

import (
	"slices"
	"strings"
	"unicode"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file alone decides whether words are a thing to keep as they stand, or describe one to look up.

// grade is how surely words are a description.
type grade int

const (
	literal grade = iota
	perhaps       // only if the person's things have what they would describe
	surely        // kept as they stand, they would say nothing
)

const (
	documents = "email emails mail message letter note notes file files document doc pdf sheet spreadsheet table " +
		"recipe recipes newsletter report summary receipt invoice invitation invite itinerary confirmation schedule " +
		"timetable rota calendar diary contacts manual statement minutes agenda leaflet guide plan planner log " +
		"inventory tracker checklist list menu programme program lease contract paperwork " +
		"handbook instructions page record agreement"
	values = "number numbers code password passcode pin address reference ref price cost amount total balance fee " +
		"name date dates day time times deadline size model dose dosage details id postcode quote rate ingredients"
	collections = "things items ingredients supplies stuff ones bits jobs tasks"
	// pointers stand for what has been found already.
	pointers = "one ones lot thing things items stuff everything anything whatever date dates day days time times " +
		"details answer result total sum figure info information find found right correct same " +
		"due deadline long size plenty names rest slot whole"
	auxiliaries = "is are was were has have had will would can could should does do did isn't aren't won't can't"
	subjects    = "i we he she they you that which who i've i'd i'll we've i'm we're they're"
	// choosing verbs tell one of a kind from the others: "the tea she likes".
	choosing = "like likes love loves prefer prefers wants wanted use uses takes needs eats drinks recommended " +
		"recommends suggested suggests mentioned asked told said says prescribed requested listed"
	// settling verbs do the same of a choice that was made: "the lamp we decided on".
	settling = "thought chose chosen picked picked_out decided agreed settled planned promised liked loved " +
		"discussed talked noted wrote spotted shortlisted"
	// unnamed are things that say nothing until they are named.
	unnamed = "present presents gift gifts idea ideas thing item one"
)

var definite = pattern.Must(`the|my|our|his|her|their|its|that|those|these|all|both|each|every|everything|anything|
	everyone|whatever|whatever's|as long as|however`)

func among(words string) func(english.Word) bool {
	return func(w english.Word) bool { return w.Among(words) }
}

func isDefinite(text string) bool {
	words := english.Split(text)
	return begins(text, definite) || begins(text, asking) || words.At(0).Owner ||
		words.At(1).Owner && !words[0].Preposition() && !words[1].Among("hour")
}

// isVague reports whether words only point at something: "them both", "the date and time".
func isVague(text string) bool {
	return !english.Split(text).Any(func(w english.Word) bool { return w.Term != "" && !w.Among(pointers) })
}

// namesNothing also takes words that ask about an unnamed thing: "when it expires", "their phone number".
func namesNothing(text string) bool {
	const general = pointers + " " + values + " " + collections + " " + choosing +
		" phone contact renewal expiry start how_long back next current remaining payment"
	words := english.Split(text)
	for i, w := range words {
		verb := w.Is("verb") || w.Plural() && words.At(i-1).Among("it he she")
		acts := verb && words[:i].Any(among(subjects+" it to")) && !words.At(i-1).Among("the my our")
		if w.Term != "" && !w.Among(general+" "+subjects) && (!acts || w.Capital) {
			return false
		}
	}
	return true
}

// states reports whether words are a statement: they have a verb of their own, outside any clause that
// only describes a thing.
func states(text string) bool {
	words := english.Split(text)
	for i := 1; i < len(words) && !begins(text, asking) && !begins(text, takingTime); i++ {
		w, before := words[i], words[i-1]
		afterNoun := before.Term != "" && !before.Capital && !before.Owner && i > 1
		if w.Among(subjects+" what when where how") || afterNoun && isSubject(w) {
			return false
		}
		if w.Among(auxiliaries) {
			return true
		}
	}
	return false
}

// isFragment reports whether words only name a thing: "roof quote", "both ferry crossings".
func isFragment(text string) bool {
	words := english.Split(text)
	opens := opensStatement(text) || commands(text) || begins(text, deedVerb) || begins(text, asking) ||
		strings.HasSuffix(words.At(0).Low, "ing") && len(words) < 3
	clausal := func(w english.Word) bool {
		grammar := w.Preposition() && !w.Among("of for") || w.Among(subjects+" not no "+auxiliaries)
		return grammar || w.Is("verb") && tellsOfADeed(w)
	}
	return !opens && !isVague(text) && !states(text) && !words.Any(clausal) && !namesADay(text)
}

// withArticle gives a fragment the "the" that was left unsaid.
func withArticle(text string) string {
	if isDefinite(text) || !isFragment(text) || english.Split(text).At(0).Among("a an some") {
		return text
	}
	return "the " + text
}

func isSource(text string) bool {
	words := english.Split(text)
	if link := slices.IndexFunc(words, among("about from for on of that i we")); link > 1 {
		words = words[:link]
	}
	inner := func(w english.Word) bool { return w.Preposition() || w.Among("and") }
	return words.At(len(words)-1).Among(documents) && isDefinite(text) && !begins(text, asking) && !words.Any(inner)
}

var (
	feeling    = pattern.Must(`what a|what an|love|loved|enjoyed|miss|appreciate|means|meant`)
	ofWhat     = pattern.Must(`(all|rest) of (what|whatever)`)
	ownThings  = pattern.Must(`(my|our) [{kind}] (ideas|actions|jobs|tasks) (for|from)`)
	favourite  = pattern.Must(`favourite|favorite|preferred|usual|the (right|correct)`)
	takingTime = pattern.Must(`(as|however|how) long|the [{kind}] time`)
)

// namesAValue reports whether words ask for a number, a name or the like, and do not give it.
func namesAValue(text string) bool {
	words := english.Split(text)
	i := slices.IndexFunc(words, among(values))
	for i >= 0 && words.At(i+1).Among(values) {
		i++
	}
	next := words.At(i + 1)
	ends := next.Term == "" || next.Capital && i+2 < len(words) || next.Among("due owed left quoted")
	owned := isDefinite(text) || i > 1 && words[0].Plural() // "biscuits chip number"
	return i >= 0 && ends && owned && !states(text) && !words[i:].Any(givesAFigure)
}

func givesAFigure(w english.Word) bool { return w.Numeric() && w.Low == w.Term || w.Is("weekday") }

// isChosen reports whether a clause picks the thing out: "the tea she likes", "the things to buy".
func isChosen(text string) bool {
	words := english.Split(text)
	for i, w := range words {
		own := w.Among("needs wanted") && words.At(i-1).Among("i we")
		picked := words[:i].Any(among(collections)) && (w.Among(subjects+" to") || w.Capital)
		picked = picked || w.Among("who") && words.At(i-1).Plural()
		picked = picked || words.At(i-1).Among(unnamed) && w.Among(subjects)
		picked = picked || w.Among("used needed required recommended suggested listed mentioned") &&
			words.At(i+1).Preposition()
		picked = picked || w.Capital && w.Owner && strings.HasSuffix(words.At(i+1).Low, "ing") &&
			words.At(i-1).Term != "" && words.At(0).Among("the that those")
		if i > 1 && (w.Among(choosing+" "+settling) && !own && words[1:i].Any(isSubject) || picked) {
			return true
		}
	}
	return has(text, favourite)
}

func isSubject(w english.Word) bool { return w.Among(subjects+" the my our") || w.Capital }

// gradeOf judges the words that a deed would take a value of one type from.
func gradeOf(text string, want goal.Want) grade {
	s, words := located(text), english.Split(text)
	listsADish := words.Any(among("ingredients")) && !namesNothing(text)
	switch {
	case states(text), want == goal.Words && (has(text, feeling) || words.At(0).Among("that") && !isVague(text)):
		return literal
	case s.From != "" && (want == goal.Date || want == goal.Length):
		return literal
	case s.From != "", s.Source != "" && len(s.Asks) > 0 && (isDefinite(text) || want == goal.Date):
		return surely
	case begins(text, asking) && !isVague(text), has(text, ofWhat), listsADish && want != goal.Date:
		return surely
	case want == goal.Length && has(text, takingTime),
		want == goal.Words && (namesAValue(text) || has(text, difference)):
		return surely
	case want != goal.Date && begins(text, ownThings):
		return surely
	case want == goal.Length && len(words) > 1 && (strings.HasSuffix(words[0].Low, "ing") || words[0].Among("how")):
		return perhaps
	case want == goal.Items && len(words) > 1 && words.At(len(words)-1).Among(collections):
		return perhaps
	case want == goal.Date && words.At(0).Among("a an some"), want != goal.Date && !isDefinite(text):
		return literal
	case want != goal.Date && want != goal.Length && isChosen(text):
		return surely
	case want == goal.Items && words.At(len(words)-1).Among("recipe note"):
		return surely
	case want == goal.Words && words.Any(tellsOfADeed):
		return literal
	}
	return perhaps
}

// Describes judges a search that the tagger has marked, in a goal that fits no frame.
func Describes(sought goal.Step, known Known) bool {
	s := sought.Subject
	g := gradeOf(strings.Join(s.Asks, " and "), sought.Need.Want)
	return len(s.Asks) > 0 && g == surely || (g == perhaps || s.Source != "") && known(s, sought.Need)
}

// tellsOfADeed tells "the boiler broke" from "the boiler excess".
func tellsOfADeed(w english.Word) bool {
	past := w.Term != "" && w.Term[0] != w.Low[0] || strings.HasSuffix(w.Low, "ed")
	return past || w.Is("light") || w.Numeric() || w.Is("verb") && !strings.HasPrefix(w.Low, w.Term)
}

var (
	inSourceThat = pattern.Must(`{ask} (from|in|on) {source:source} (that|which) (is|are) {which}`)
	onList       = pattern.Must(`[{ask} (on|in|from|off|of)] (my|the|our) {list:list} list`)
	inSource     = pattern.Must(`{ask} (from|in|on|out of|off|according to|using|based on) {source:source}`)
)

// located parts what to look for from where to look.
func located(text string) (s goal.Subject) {
	if slots, ok := slotsOf(text, onList); ok {
		if s.From = slots["list"]; !namesNothing(slots["ask"]) {
			s.Part = slots["ask"]
		}
		return s
	}
	if slots, ok := slotsOf(text, inSourceThat); ok {
		return goal.Subject{Asks: []string{join(slots["ask"], slots["which"])}, Source: slots["source"]}
	}
	if slots, ok := slotsOf(text, inSource); ok {
		return goal.Subject{Asks: []string{slots["ask"]}, Source: slots["source"]}
	}
	if isSource(text) && english.Split(text).Any(among("note notes recipe email letter")) {
		return goal.Subject{Source: text}
	}
	return goal.Subject{Asks: []string{text}}
}

var (
	another    = pattern.Must(`the|my|our|his|her|their|its|a|an|some|for|what|when|where|which|who|how|whatever`)
	dayAndTime = pattern.Must(`(date|day|time) and [the] (date|day|time)|when and where|where and when`)
	difference = pattern.Must(`difference [in {measure}] between`)
	whichOne   = pattern.Must(`which`)
	counting   = pattern.Must(`two|three|four|both`)
)

// apart gives each of the things that words name: "the fair and the play". An "and" with no article
// after it may be part of a name, which only a search can tell.
func apart(text string) (things []string) {
	s, start := pattern.NewSentence(text, nil), 0
	if len(s.Words) == 0 {
		return []string{""}
	}
	for _, j := range jointsOf(s) {
		thing, rest := s.Slice(start, j.end), s.Slice(j.next, len(s.Words))
		opens := begins(rest, another) || english.Split(rest).At(0).Owner && !english.Split(rest).At(0).Among("it")
		oneQuestion := begins(thing, asking) && (!begins(rest, asking) || begins(thing, whichOne) && has(rest, itself))
		inName := oneQuestion || has(thing, difference) || len(s.Ends(dayAndTime, j.end-1)) > 0 ||
			isListName(thing) && english.Split(rest).At(0).Owner
		if rest == "" || opens && !inName {
			things, start = append(things, thing), j.next
		}
	}
	if len(things) > 2 && has(things[0], counting) { // "the two deadlines, the form and the fee"
		things = things[1:]
	}
	if last := len(things) - 1; strings.HasSuffix(things[last], " ingredients") {
		for i, thing := range things[:last] {
			if isDefinite(thing) && !english.Split(thing).Any(among(collections)) {
				things[i] += " ingredients"
			}
		}
	}
	if head, _, shared := strings.Cut(things[0], " for "); shared && namesNothing(head) {
		for i, thing := range things[1:] {
			thing = strings.TrimPrefix(thing, "for ")
			if isDefinite(thing) && !english.Split(thing).Any(among(values+" "+collections)) {
				things[i+1] = head + " for " + thing
			}
		}
	}
	return things
}

// referent is the first thing that words name: "the vet" in "ring the vet about his paw".
func referent(text string) string {
	words := english.Split(text)
	from := slices.IndexFunc(words, func(w english.Word) bool {
		return w.Among("the my our") || w.Term != "" && (w.Owner || w.Capital) && !w.Temporal() && !w.Among(subjects)
	})
	if words.At(1).Among("a an") && words.At(0).Among("there") {
		from = 1
	}
	if from < 0 && len(words) > 1 {
		from = max(1, slices.IndexFunc(words, among("that this")))
	}
	to := max(from, 0) + 1
	for ; to < len(words); to++ {
		w, before := words[to], words[to-1]
		names := w.Term != "" && !w.Is("deictic") && !w.Among("soon later")
		if !names && !w.Among("and of") && !before.Among("and of") && text[before.End] != '-' {
			break
		}
	}
	if from < 0 || isVague(words[from:to].In(text)) {
		return ""
	}
	return words[from:to].In(text)
}

// spelled puts a thing in place of the word that points at it: "when it's due", "her number".
func spelled(ask, thing string) string {
	for _, w := range english.Split(ask) {
		switch {
		case w.Among("his her their its"):
			return ask[:w.Start] + thing + "'s" + ask[w.End:]
		case w.Among("it they he she") && w.Owner, w.Among("they're"):
			return ask[:w.Start] + thing + " is" + ask[w.End:]
		case w.Among("he'd she'd"):
			return ask[:w.Start] + thing + " would" + ask[w.End:]
		case w.Among("it they he she"):
			return ask[:w.Start] + thing + ask[w.End:]
		}
	}
	return ask + " for " + thing
}

// LastName is the last person whom words name, if any.
func LastName(text string) string {
	words := english.Split(text)
	for i, w := range slices.Backward(words) {
		named := w.Capital
		if i == 0 || strings.ContainsAny(text[words[i-1].End:w.Start], ".?!") && !words[i-1].Among("dr mr mrs ms") {
			named = unicode.IsUpper(rune(text[w.Start])) && opensAsAName(w, words.At(i+1))
		}
		place := words.At(i-1).Among("in at near") || words.At(i-2).Among("home back fly")
		if named && !place && w.Term != "" && !w.Temporal() && !strings.Contains(w.Low, "'") {
			return strings.TrimSuffix(strings.TrimSuffix(text[w.Start:w.End], "'s"), "’s")
		}
	}
	return ""
}

// opensAsAName reports whether the first word of a sentence, which has a capital in any case, is a name.
func opensAsAName(w, next english.Word) bool {
	helps := next.Among(auxiliaries+" doesn't didn't hasn't") || next.Among("needs wants keeps says said sent")
	acts := helps || next.Is("verb") && (next.Plural() || strings.HasSuffix(next.Low, "ed"))
	return (w.Owner || acts) && !english.Known(w.Term)
}
