package find

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// query is a subject, with the parts that its words play.
type query struct {
	goal.Subject
	ask   string
	terms []term
}

// term is a word that a text should bear out.
type term struct {
	english.Word
	// thing says that it names what is asked about, so that a text without it is about something else.
	thing bool
	// place says that it names where to look, and part that it names a part of what is there.
	place, part bool
	// hint says that it was only said beside the question.
	hint bool
	// own says that the person called it theirs, and where that something goes there.
	own, where bool
	// name numbers the run of things that it is in: "the dog's | booster jab".
	name int
}

// Words that name no particular thing.
const (
	places = "note notes file files document documents doc docs paper papers paperwork memory email emails mail " +
		"inbox message messages letter sheet spreadsheet table pdf saved latest recent txt md csv docx xlsx folder " +
		"summary summarize summarise gist"
	papers = "inventory tracker log manual guide plan planner schedule timetable rota checklist menu programme page " +
		"statement minutes handbook instructions confirmation record"
	sorts = "date dates time times day days deadline due expiry expiration renewal start end number amount total " +
		"price cost figure details info information list items item things thing stuff everything anything " +
		"whatever whichever however ones bits recipe recipes ingredients ingredient long much many first next " +
		"last earliest upcoming required needed listed mentioned appointment line lines entry entries booked " +
		"length distance duration size type kind brand phone telephone mobile address place temperature " +
		"each every both period main " +
		"everyone everybody anyone anybody people names exact actual confirmation valid up goes calls says said off " +
		"rest remaining remainder final outstanding money payment option full usual whole contact back oven " +
		"reference ref code id fee balance quote groceries soonest highest biggest largest cheapest expensive " +
		"parts action actions jobs own celsius fahrenheit together altogether combined night evening turn old little " +
		"meant supposed slot window picks choices suggestions quid bucks " +
		"favourite favorite preferred few report newsletter receipt invitation invite itinerary leaflet contacts"
)

func newQuery(subject goal.Subject) query {
	q := query{Subject: subject, ask: strings.Join(subject.Asks, " ")}
	q.add(q.ask, term{})
	q.add(withoutExtension(subject.Source), term{place: true})
	q.add(subject.Part, term{part: true})
	q.add(subject.About, term{place: true, hint: true})
	return q
}

func withoutExtension(name string) string {
	if strings.Contains(filepath.Ext(name), " ") {
		return name
	}
	return strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSuffix(name, filepath.Ext(name)))
}

func (q *query) add(text string, role term) {
	words := english.Split(withoutExtension(text))
	for i, w := range words {
		known := slices.ContainsFunc(q.terms, func(t term) bool { return t.Term == w.Term })
		slight := w.Term == "" || strings.HasPrefix(w.Low, "how_") || isContracted(w)
		if known || slight || w.Among(places) || role.hint && (w.Among(sorts) || w.Temporal()) {
			continue
		}
		last := append([]term{{}}, q.terms...)[len(q.terms)]
		role.Word, role.thing, role.name = w, isThing(words, i), last.name
		lead := words.At(i - 1).Low
		particle := lead[strings.LastIndex(lead, "_")+1:] // of "get_into" too
		role.own, role.where = lead == "my", mentions(particle, "to in into at")
		role.thing = role.thing && (!role.place || !w.Among(papers))
		if last.Word != words.At(i-1) || !last.thing || last.Owner {
			role.name++
		}
		q.terms = append(q.terms, role)
	}
}

var contraction = regexp.MustCompile(`['’](m|ve|d|ll|re|t)$`)

func isContracted(w english.Word) bool { return contraction.MatchString(w.Low) }

// isThing tells a noun from a verb, which people vary freely, by the words around it.
func isThing(words english.Words, i int) bool {
	w, before := words[i], words.At(i-1)
	switch {
	case w.Among(sorts), w.Is("deictic"), w.Is("light") && !w.Capital:
		return false
	case i == 1 && before.Among("which what") && words.At(2).Among("is are am was were do does did"):
		return false // "which seeds do I sow" names a sort of thing, which a text need not
	case w.Capital, before.Owner && before.Term != "", before.Among("the a an my our his her their"):
		return true
	case endsAName(words, i):
		return true
	case w.Is("verb"), before.Among("i i'm we're i've we you they he she it to"), strings.HasSuffix(w.Low, "ed"):
		return false
	case isQuestion(words.At(0)) && i > 2 && before.Term != "" && w.Plural() && words.At(i+1).Preposition():
		return false // "when the ferry sails from Oban"
	}
	last := !words[i+1:].Any(func(later english.Word) bool { return later.Term != "" })
	hasSubject := words[:i].Any(func(earlier english.Word) bool { return earlier.Term != "" && !earlier.Among(sorts) })
	endsClause := last && hasSubject && isQuestion(words.At(0)) && !words.At(i+1).Among("is are was were")
	participle := last && strings.HasSuffix(w.Low, "ing") && before.Term == ""
	return !endsClause && !participle
}

// endsAName tells "the school play" from "the lease ends", "the guests arrive" and "does the lease end".
func endsAName(words english.Words, i int) bool {
	w, before, start := words[i], words.At(i-1), i
	for words.At(start-1).Term != "" && !words.At(start-1).Owner {
		start--
	}
	led := words.At(start-1).Among("the my our his her their") || words.At(start-1).Owner || start == 0
	helped := words[:start].Any(func(w english.Word) bool { return w.Among("do does did will should must can") })
	inflected := w.Plural() || !strings.HasPrefix(w.Low, w.Term[:len(w.Term)-1]) || strings.Contains(w.Low, "_") ||
		strings.HasSuffix(w.Low, "ed") || strings.HasSuffix(w.Low, "ing")
	plain := led && !inflected && !before.Plural() && !before.Capital && (!helped || words.At(i+1).Is("verb"))
	return start < i && !isContracted(before) && (plain || led && words.At(i+1).Among("is was"))
}

func isQuestion(first english.Word) bool {
	return first.Among("what whats when whens where who which how whether whatever however") ||
		strings.HasPrefix(first.Low, "how_")
}

// things are the terms that a text must have. Where the question has none, the place stands for it.
func (q query) things() []term {
	for _, among := range []func(term) bool{
		func(t term) bool { return t.thing && !t.place && !t.part },
		func(t term) bool { return t.thing && t.place && !t.hint },
		func(t term) bool { return t.thing && !t.hint },
	} {
		if found := filter(q.terms, among); len(found) > 0 {
			return found
		}
	}
	return nil
}

// namesIn groups things by the name that they are words of.
func namesIn(things []term) (names [][]term) {
	for i, t := range things {
		if i == 0 || things[i-1].name != t.name {
			names = append(names, nil)
		}
		names[len(names)-1] = append(names[len(names)-1], t)
	}
	return names
}

// mentions reports whether the person used one of these words.
func (q query) mentions(words string) bool { return mentions(q.ask+" "+q.Source+" "+q.Part, words) }

func mentions(text, words string) bool {
	return english.Split(text).Any(func(w english.Word) bool { return w.Among(words) })
}

// namedIn reports whether a text names all that the query is about.
func (q query) namedIn(text string) bool {
	words := english.Split(text)
	return !slices.ContainsFunc(q.things(), func(t term) bool { return t.in(words) == 0 })
}

// What a word is worth in the place of a term, if it is of its kin or only of its topic.
const akin, related = 0.75, 0.5

// in is how well some words bear the term out: 1 by the word or a synonym, less by its topic, or 0.
func (t term) in(words english.Words) (best float64) {
	for _, w := range words {
		switch {
		case w.Term == "":
		case t.matches(w):
			return 1
		case t.isKin(w):
			best = akin
		case english.Related(t.Term, w.Term) && !english.Rivals(t.Term, w.Term) && (!t.thing || t.Is("trade")):
			best = max(best, related)
		}
	}
	return best
}

// kin are words that papers and people use for each other.
var kin = []string{
	"reference ref code id number confirmation",
	"price cost costs fee amount total charge charges quote quoted estimate",
	"rest remaining remainder balance outstanding final",
	"bring take pack packing kit",
	"buy get supplies purchase shopping pick_up",
	"bake bakes baking oven roast cook cooks",
	"rest prove proof rise stand",
	"money pay payment paid",
	"want wants wanted like wish gift present",
	"return inbound home",
	"collect collection collected",
	"hotel inn motel accommodation",
	"op operation operative surgery",
	"match matches game games fixture fixtures",
	"jab jabs vaccination vaccinations vaccine",
	"play show performance",
	"exam exams examination",
	"physio physiotherapy physiotherapist",
	"rehearsal rehearsals practice",
	"shift shifts rota roster",
	"car motor vehicle",
	"width wide",
	"height high tall",
}

func (t term) isKin(w english.Word) bool {
	const shortest = 3 // letters of a clipped word: "vet", "gym"
	clipped := t.Is("trade") && len(t.Low) >= shortest && strings.HasPrefix(w.Low, t.Low)
	return clipped || slices.ContainsFunc(kin, func(group string) bool { return t.Among(group) && w.Among(group) })
}

func (t term) matches(w english.Word) bool {
	return w.Term != "" && (english.Same(t.Term, w.Term) || !t.thing && english.Covers(t.Term, w.Term))
}

// search is the words to search an index with.
func (q query) search() string {
	return strings.Join(strings.Fields(q.ask+" "+withoutExtension(q.Source)+" "+q.Part+" "+q.About), " ")
}

var (
	afterQuestion = pattern.Must(`[when|what (time|day|date)|whatever (time|day|date)] [is [it [that]]|does|do|are|will]
		{topic}`)
	afterDate = pattern.Must(`[the|a] (date|time|day|date and time) (of|for) {topic}|the (day|date) {topic}`)
)

// topic is what the query is about, as a heading.
func (q query) topic() string {
	named := slices.ContainsFunc(q.terms, func(t term) bool { return t.part && t.thing })
	switch {
	case q.ask != "" && (q.Source == "" || len(english.Split(q.ask).Terms()) > 0):
		return phrase.Join(q.Asks)
	case named || q.Source == "":
		return q.Part
	case q.Part != "" && !mentions(q.Part, "it he she they i"):
		return q.Part + " in " + q.Source
	}
	return q.Source
}

// IsClause reports whether a topic was put as a question, so that its Occasion is a clause.
func IsClause(topic string) bool {
	words := english.Split(topic)
	inverted := words.Any(func(w english.Word) bool { return w.Among("does do will") }) ||
		words.At(0).Owner || words.At(1).Among("is are") || words.At(2).Among("is are")
	states := isQuestion(words.At(0)) && !inverted || !isQuestion(words.At(0)) && mentions(topic, "is are")
	if len(words) > 2 && words[len(words)-1].Among("renews expires ends starts opens closes runs_out") {
		states = !inverted
	}
	return states && !words.At(len(words)-1).Among("is are was on")
}

// Occasion is what happens at a date, given the words that asked for it: "when the boat sails"
// gives "the boat sails", and "the date of the fair" gives "the fair".
func Occasion(topic string) string {
	if slots, ok := pattern.NewSentence(topic, nil).Slots(afterDate); ok {
		return slots["topic"]
	}
	if slots, ok := pattern.NewSentence(topic, nil).Slots(afterQuestion); ok {
		topic = slots["topic"]
	}
	words := english.Split(topic)
	for len(words) > 1 && words[len(words)-1].Among("is are was on date dates time") {
		words = words[:len(words)-1]
	}
	return cmp.Or(words.In(topic), topic)
}

// leadingName is the reader of a message, whom its "he" or "she" means.
var leadingName = regexp.MustCompile(`^(?:\p{Lu}\pL+ )+`)

// question puts the query to memory. lead begins it if the person's words are no question.
func (q query) question(lead string) string {
	text := cmp.Or(q.ask, q.Part, q.Source)
	partAsks := q.ask != "" && q.Part != "" && !mentions(q.Part, "it he she they i")
	switch {
	case partAsks && !isQuestion(english.Split(text).At(0)):
		text = q.Part + " for " + text
	case q.ask == "" && q.Part != "" && q.Source != "":
		text = q.Part + " in " + q.Source
	}
	if name := leadingName.FindString(q.About); name != "" {
		text = english.Resolve(text, strings.TrimSpace(name), "")
	}
	if len(q.things()) == 0 {
		text += " " + q.About
	}
	if !isQuestion(english.Split(text).At(0)) {
		text = lead + " " + text
	}
	return strings.TrimSpace(text + " " + q.When)
}

// lacking is the error of a query that nothing answers.
func (q query) lacking(what string) error {
	sought := "“" + q.topic() + "”"
	if q.About != "" && len(q.things()) == 0 {
		sought += " (" + q.About + ")"
	}
	return notFound("I found no %s for %s in what you've told me or what I've read.", what, sought)
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, each := range all {
		if keep(each) {
			kept = append(kept, each)
		}
	}
	return kept
}
