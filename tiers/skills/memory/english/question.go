package english

import (
	"regexp"
	"slices"
	"strings"
)

// Question is a request for something that may be known.
type Question struct {
	Text  string // without its polite frame
	Words Words
	Asks  Kind
	// Asked is false for words that are only a topic, such as "wifi password".
	Asked  bool
	Former bool // it asks what used to be so
}

var (
	frame = regexp.MustCompile(`(?i)^(?:(?:oh|so|well|ok|okay|hey|um|uh|and|now|please|sorry|quick question|wait|hmm)[,:]? )*` +
		`((?:(?:can|could|would|will) you (?:please )?|please )?(?:tell (?:me|us)|remind (?:me|us)(?: again)?(?: of| about)?|give me|let me know|look up|recall)(?: again)?[,:]? |` +
		`(?:do|did|would|can) you (?:happen to |still )?(?:know|remember|recall),? |(?:have you )?any idea |i (?:need|want|would like) to know |i wonder |` +
		`i (?:forgot|forget|have forgotten|keep forgetting|(?:can|do) not (?:remember|recall|find))[,:]? |what did i (?:say|tell you)(?: about)? |what about )?`)
	askedTail  = regexp.MustCompile(`(?i)(?:,? (?:again|please|do you know|do you remember|right now|at the moment))*[?.! ]*$`)
	reported   = regexp.MustCompile(`(?i) did i (?:say|tell you)(?: that)? `)
	measures   = setOf("how_old how_tall how_heavy how_far")
	placeNouns = setOf("city town country street room floor")
	timeNouns  = setOf("time day date month year night evening days nights morning century decade")
)

// ReadQuestion parses a request as a question. It fails for one that neither asks nor is a topic.
func ReadQuestion(text string) (Question, bool) {
	text = Expand(text)
	m := frame.FindStringSubmatch(text)
	q := Question{Text: reported.ReplaceAllString(askedTail.ReplaceAllString(text[len(m[0]):], ""), " is ")}
	q.Words = Split(q.Text)
	ws := q.Words
	if len(ws) == 0 || strings.HasPrefix(strings.ToLower(m[1]), "remind") && (ws[0].Low == "to" || ws[0].Low == "that" || places[ws[0].Low]) {
		return q, false
	}
	wh := slices.IndexFunc(ws, func(w Word) bool { return !w.Capital && (questioners[w.Low] || strings.HasPrefix(w.Low, "how_")) })
	opens := auxiliaries[ws[0].Low] && ws.low(1) != "not" || ws[0].Low == "if" && m[1] != "" || ws[0].Low == "whether"
	if wh > 0 && (opens && !prepositions[ws.low(wh-1)] || slices.Contains([]string{"who", "which", "when", "where"}, ws[wh].Low) && ws.At(wh-1).Term != "" &&
		!ws.At(wh-1).Pause && wh < len(ws)-1 && !strings.HasSuffix(text, "?") && !auxiliaries[ws.low(wh+1)]) {
		wh = -1 // it joins two clauses
	}
	q.Asked = m[1] != "" || wh >= 0 || opens || strings.HasSuffix(text, "?")
	switch {
	case wh >= 0:
		q.Asks = asks(ws, wh)
		markSought(ws, wh)
	case opens:
		q.Asks = YesNo
	case !q.Asked && (len(ws) > 6 || ws[0].Is("request") || ws.any(auxiliaries) || speaker(ws[0])):
		return q, false
	}
	for i, w := range ws {
		if w.Low == "use" && ws.low(i+1) == "to" && ws[:i].any(setOf("did")) || w.Is("past") && w.Low != "old" && w.Low != "originally" {
			ws[i].Term, q.Former = "", true
		}
		q.Former = q.Former || w.Low == "used_to" || w.Low == "before" && (i == len(ws)-1 || ws[:i].any(setOf("did was were")))
	}
	markVerbs(ws)
	return q, true
}

func asks(ws Words, wh int) Kind {
	next := ws.low(wh + 1)
	switch word := ws[wh].Low; {
	case word == "where", (word == "what" || word == "which") && placeNouns[next]:
		return Place
	case word == "when", word == "how_often", word == "how_late", word == "how_early", (word == "what" || word == "which") && timeNouns[next]:
		return Time
	case word == "who", word == "whom", word == "whose":
		return Person
	case word == "why":
		return Reason
	case measures[word], word == "how" && (next == "much" || next == "many"), next == "percentage" || next == "percent":
		return Number
	case word == "how":
		return Manner
	}
	return Other
}

// markSought marks "paint colour" in "what paint colour…" and "tea" in "what kind of tea…".
func markSought(ws Words, wh int) {
	if ws[wh].Low == "how" && ws.low(wh+1) == "many" && wh+2 < len(ws) {
		ws[wh+2].Counted = true
	}
	if ws[wh].Low != "what" && ws[wh].Low != "which" {
		return
	}
	for i := wh + 1; ws.At(i).Term != "" && !ws[i].Capital || ws.low(i) == "of" && ws[i-1].Sought; i++ {
		ws[i].Sought = true
	}
}

// markVerbs finds the verbs of a question, so that they are not read as part of a noun phrase.
func markVerbs(ws Words) {
	awaited := false // "does" has been seen, and its verb has not
	for i, w := range ws {
		before := ws.At(i - 1)
		for j := i - 1; adverbs[before.Low] && j > 0; j-- {
			before = ws[j-1]
		}
		switch {
		case w.Term == "":
			awaited = awaited || auxiliaries[w.Low] && !copulas[w.Low] && w.Low[0] != 'h'
		case determiners[before.Low] || before.Owner:
		case speaker(before) && !copulas[ws.low(i-2)], before.Low == "who", before.Low == "used_to", before.Low == "to" && w.Is("verb"),
			participle(w) && ws.At(i+1).Term == "",
			awaited && w.Is("verb") && before.Term != "" && (!ws.At(i+1).Is("verb") || strings.HasSuffix(ws.low(i+1), "ing")):
			ws[i].Verb, awaited = true, false
		}
	}
}

// Self reports whether the question mentions the person asking.
func (q Question) Self() bool { return q.Words.any(selves) }

// AboutListener reports whether the question is about MAX, or asks it to do something.
func (q Question) AboutListener() bool { return q.Words.any(setOf("you your yours yourself")) }

var (
	advice = regexp.MustCompile(`\b(?:should|can|could|shall|would|must|may|might|will) (?:i|we|my|our)\b|\b(?:i|we) (?:should|can (?:[^n]|n[^o])\w*|could|need|want|would|have to)\b|` +
		`\bhow (?:do (?:i|we)|to)\b|\bhow does .* work\b|\bhow \w+ (?:to|does it take)\b|^why\b|\bif (?:i|we|my)\b|\bdo (?:i|we) (?:need|have to|do|say|make)\b|\b(?:for|to|near|help|give|tell) (?:me|us)\b|` +
		`\b(?:good|best|better|safe|ok|okay|normal|healthy|bad) (?:way|ways|for|to|gift|name|idea)\b|\bsome\b`)
	habit     = regexp.MustCompile(`^how do (?:i|we) (?:usually |normally )?(?:like|prefer|want|take|have) (?:my|our)\b`)
	worldly   = setOf("invented discovered wrote founded originate")
	aboutTalk = regexp.MustCompile(`\b(?:i|we) (?:just |last )?(?:say|said|ask|asked|talk|talking|talked|discuss|discussing|mention|mentioned)\b|\bmy (?:\w+ )?question\b`)
)

// Personal reports whether only the person or their files could answer: no model can know it.
// "How do I boil an egg?" mentions the person, but asks for advice.
func (q Question) Personal() bool {
	plain := Plain(q.Text)
	if !q.Asked || q.AboutListener() || advice.MatchString(plain) && !habit.MatchString(plain) || aboutTalk.MatchString(plain) {
		return false
	}
	if q.Words.any(setOf("i we my our mine")) {
		return true
	}
	// "The gate code" is the person's; "the area code of Leeds" is not.
	the := slices.IndexFunc(q.Words, func(w Word) bool { return w.Low == "the" })
	if the < 0 && q.Asks == Time && q.Words.Has("private") && len(q.Words.Terms()) <= 3 && !slices.ContainsFunc(q.Words, func(w Word) bool { return w.Capital || w.Term != "" && !Known(w.Term) }) {
		return true // "when is rent due"
	}
	if the < 0 || slices.ContainsFunc(q.Words, func(w Word) bool { return w.Capital }) {
		return false
	}
	end := the + 1
	for q.Words.At(end).Term != "" {
		end++
	}
	rest := q.Words[end:]
	return q.Words[the:end].Has("private") && !q.Words.any(worldly) &&
		(len(rest.Terms()) == 0 || rest.low(1) == "the" && len(rest.Terms()) <= 2 && rest.low(0) != "of" && rest.low(0) != "in")
}

// Negative reports whether the question has a "not" in it.
func (q Question) Negative() bool { return q.Words.any(negations) }

// Standalone reports whether the question means the same without the conversation before it.
func (q Question) Standalone() bool {
	return len(q.Words.Terms()) > 0 && !q.Words.any(setOf("it its he she they them him his her their this that these those")) && !aboutTalk.MatchString(Plain(q.Text))
}

// SameQuestion reports whether two questions ask the same thing, give or take order and synonyms.
func SameQuestion(a, b Question) bool {
	within := func(a, b Words) bool {
		return !slices.ContainsFunc(a, func(w Word) bool {
			return w.Term != "" && (w.Low != "name" && w.Low != "city" && w.Low != "called" || len(a.Terms()) < 3) &&
				!slices.ContainsFunc(b, func(o Word) bool { return Same(w.Term, o.Term) })
		})
	}
	directed := setOf("to than from into in by per")
	if a.Words.any(directed) && b.Words.any(directed) && a.Words.Key() == b.Words.Key() && !slices.EqualFunc(a.Words.Terms(), b.Words.Terms(), Same) {
		return false // "how many feet in a mile" is not "how many miles in a foot"
	}
	return a.Asks == b.Asks && a.Negative() == b.Negative() && a.Former == b.Former && a.Self() == b.Self() && len(a.Words.Terms()) > 0 &&
		within(a.Words, b.Words) && within(b.Words, a.Words)
}

// Earlier returns the question to put to the facts that no longer hold, if it asks for one:
// "where did I use to live?", "what was my old number?".
func (q Question) Earlier() (Question, bool) {
	asks := q.Former
	q.Words = slices.Clone(q.Words)
	for i, w := range q.Words {
		before := q.Words.low(i - 1)
		switch {
		case (w.Low == "old" || w.Low == "last") && (before == "my" || before == "the" || before == "our" || q.Words.At(i-1).Owner):
			q.Words[i].Term, asks = "", true
		case w.Low == "before" && q.Former:
			q.Words = q.Words[:i]
			return q, true
		}
	}
	return q, asks
}

// Homely reports whether the question could be about the person's own life, by its words alone.
func (q Question) Homely() bool {
	return q.Asked && !q.Words.any(worldly) && !advice.MatchString(Plain(q.Text)) && (q.Self() || q.Words.any(setOf("the")))
}

// Familiar reports whether the question speaks of "the" something and names nothing, as people
// do of their own things.
func (q Question) Familiar() bool {
	return q.Words.any(setOf("the")) && !q.Words.any(setOf("of in")) && len(q.Words.Terms()) <= 3 && (q.Words.Has("slot") || q.Asks == Place) &&
		!slices.ContainsFunc(q.Words, func(w Word) bool { return w.Capital || w.Term != "" && !Known(w.Term) && q.Asks == Place })
}

var simpleQuestion = regexp.MustCompile(`(?i)^(what|who|where|when)(?: day| time)? (is|are|was|were) (.+)$`)

// Answering makes a statement of a simple question and its answer: "who is my vet" and "Dr Lee"
// give "my vet is Dr Lee".
func Answering(question, answer string) (string, bool) {
	q, _ := ReadQuestion(question)
	m := simpleQuestion.FindStringSubmatch(q.Text)
	if m == nil || !q.Standalone() || q.Former || slices.ContainsFunc(q.Words, func(w Word) bool { return w.Verb || speaker(w) }) {
		return "", false
	}
	if first := Split(answer).low(0); q.Asks == Place && !prepositions[first] && first != "upstairs" && first != "downstairs" {
		answer = "in " + answer
	}
	text := m[3] + " " + m[2] + " " + answer
	return text, ReadStatement(text).Complete()
}

// Impersonal reports whether the question's "you" means anybody, as in "how do you reset the router?".
func (q Question) Impersonal() bool {
	return q.Asks != YesNo && q.Words.any(setOf("you")) && q.Words.any(setOf("the")) && len(q.Words.Terms()) >= 2
}
