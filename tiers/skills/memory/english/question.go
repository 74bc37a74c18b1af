package english

import (
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
)

// Question is a request for something that may be known.
type Question struct {
	Text  string // without its polite frame
	Words Words
	Asks  Kind
	// Asked is false for words that are only a topic, such as "wifi password".
	Asked  bool
	Former bool // it asks what used to be so
	// Personal is set by the caller, when only the person's own sources could answer.
	Personal bool
}

var (
	// frame is the words before a question that only say that it is one.
	frame = pattern.Must(`[(can|could|would|will) you] [please] ((tell|remind) (me|us) [again] [of|about]|give me|
		let me know|look up|recall)|(do|did|would|can) you [happen to|still] (know|remember|recall)|remember|
		[have you] any idea|i (need|want|would like) to know|i wonder|what did i (say|tell you) [about]|what about|
		(did|have) i [ever] (tell|told) you [about]|
		i (forgot|forget|have forgotten|keep forgetting|(can|do) not (remember|recall|find))`)
	preamble   = pattern.Must(`[oh|so|well|ok|hey|and|now|sorry|wait|hmm] [so|and|now] [quick question]`)
	askedTail  = regexp.MustCompile(`(?i)(?:,? (?:again|please|do you know|do you remember|right now))*[?.! ]*$`)
	verbEnding = regexp.MustCompile(`(?i)(\w)['’]s ((?:my|our|the|his|her) )`) // "which day's the party"
	reported   = regexp.MustCompile(`(?i) did i (?:say|tell you)(?: that)? `)
	measures   = setOf("how_old how_tall how_heavy how_far")
	placeNouns = setOf("city town country street room floor")
	timeNouns  = setOf("time day date month year night evening days nights morning century decade")
	relatives  = setOf("who which when where")
)

// Ask reads words that are known to be a question, whatever their form.
func Ask(text string) Question {
	q, _ := ReadQuestion(text)
	q.Asked = true
	return q
}

// ReadQuestion parses a request as a question. It fails for one that neither asks nor is a topic.
func ReadQuestion(text string) (Question, bool) {
	text = Expand(text)
	bare, _ := cutLead(text, preamble)
	bare, framed := cutLead(bare, frame)
	bare = verbEnding.ReplaceAllString(bare, "$1 is $2")
	q := Question{Text: reported.ReplaceAllString(askedTail.ReplaceAllString(bare, ""), " is ")}
	q.Words = Split(q.Text)
	ws := q.Words
	if len(ws) == 0 || framed && (ws[0].Low == "to" || ws[0].Low == "that" || places[ws[0].Low]) {
		return q, false
	}
	marked := strings.HasSuffix(text, "?")
	opens := auxiliaries[ws[0].Low] && ws.low(1) != "not" || ws[0].Low == "if" && framed || ws[0].Low == "whether"
	wh := questionWord(ws, opens, marked)
	q.Asked = framed || wh >= 0 || opens || marked
	if wh >= 0 {
		q.Asks = asks(ws, wh)
		markSought(ws, wh)
	} else if opens {
		q.Asks = YesNo
	}
	q.Former = markPast(ws)
	markVerbs(ws)
	return q, q.Asked || len(ws) <= 6 && !ws.any(auxiliaries) && !speaker(ws[0])
}

// cutLead drops the longest run of opening words that fits a pattern, unless that is all of them.
func cutLead(text string, lead pattern.Pattern) (rest string, cut bool) {
	s := pattern.NewSentence(text, nil)
	end := slices.Max(append(s.Ends(lead, 0), 0))
	if end == 0 || end == len(s.Words) {
		return text, false
	}
	return strings.TrimLeft(text[s.Words[end-1].End:], ",:; "), true
}

// questionWord finds "what" or the like, unless it only joins two clauses.
func questionWord(ws Words, opens, marked bool) int {
	wh := slices.IndexFunc(ws, func(w Word) bool {
		return !w.Capital && (questioners[w.Low] || strings.HasPrefix(w.Low, "how_"))
	})
	if wh <= 0 {
		return wh
	}
	before := ws[wh-1]
	relative := relatives[ws[wh].Low] && before.Term != "" && !before.Pause
	inside := wh < len(ws)-1 && !auxiliaries[ws.low(wh+1)]
	if opens && !prepositions[before.Low] || relative && inside && !marked {
		return -1
	}
	return wh
}

// markPast reports whether a question asks what used to be so, and blanks the words that say that.
func markPast(ws Words) (former bool) {
	for i, w := range ws {
		useTo := w.Low == "use" && ws.low(i+1) == "to" && ws[:i].any(setOf("did"))
		if useTo || w.Is("past") && w.Low != "old" && w.Low != "originally" {
			ws[i].Term, former = "", true
		}
		before := w.Low == "before" && (i == len(ws)-1 || ws[:i].any(setOf("did was were")))
		former = former || before || w.Low == "used_to"
	}
	return former
}

func asks(ws Words, wh int) Kind {
	next := ws.low(wh + 1)
	switch word := ws[wh].Low; {
	case word == "where", (word == "what" || word == "which") && placeNouns[next]:
		return Place
	case ws[wh].Among("when how_often how_late how_early"), ws[wh].Among("what which") && timeNouns[next]:
		return Time
	case word == "who", word == "whom", word == "whose", word == "which" && next == "of" && ws.low(wh+2) == "them":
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
		case speaker(before) && !copulas[ws.low(i-2)],
			before.Among("who used_to"),
			before.Low == "to" && w.Is("verb"),
			participle(w) && ws.At(i+1).Term == "",
			awaited && w.Is("verb") && before.Term != "" && (!ws.At(i+1).Is("verb") || endsIn(ws.low(i+1), "ing")):
			ws[i].Verb, awaited = true, false
		}
	}
}

// Self reports whether the question mentions the person asking.
func (q Question) Self() bool { return q.Words.Self() }

// AboutListener reports whether the question is about MAX, or asks it to do something.
func (q Question) AboutListener() bool { return q.Words.any(setOf("you your yours yourself")) }

var aboutTalk = pattern.Must(`(i|we) [just|last] (say|said|ask|asked|talk|talking|talked|discuss|discussing|mention|
	mentioned)|my [last|first|previous] question`)

// AboutTalk reports whether the question is about the conversation itself.
func (q Question) AboutTalk() bool { return pattern.NewSentence(q.Text, nil).Has(aboutTalk) }

// Negative reports whether the question has a "not" in it.
func (q Question) Negative() bool { return q.Words.any(negations) }

// Standalone reports whether the question means the same without the conversation before it.
func (q Question) Standalone() bool {
	points := q.Words.index("it its he she they them him his her their this that these those") >= 0
	return len(q.Words.Terms()) > 0 && !points && !q.AboutTalk()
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
	reordered := a.Words.Key() == b.Words.Key() && !slices.EqualFunc(a.Words.Terms(), b.Words.Terms(), Same)
	if reordered && a.Words.any(directed) && b.Words.any(directed) {
		return false // "how many feet in a mile" is not "how many miles in a foot"
	}
	sameForm := a.Asks == b.Asks && a.Negative() == b.Negative() && a.Former == b.Former && a.Self() == b.Self()
	return sameForm && len(a.Words.Terms()) > 0 && within(a.Words, b.Words) && within(b.Words, a.Words)
}

// Earlier returns the question to put to the facts that no longer hold, if it asks for one:
// "where did I use to live?", "what was my old number?".
func (q Question) Earlier() (Question, bool) {
	asks := q.Former
	q.Words = slices.Clone(q.Words)
	for i, w := range q.Words {
		before := q.Words.At(i - 1)
		switch {
		case w.Among("old last") && (before.Among("my the our") || before.Owner):
			q.Words[i].Term, asks = "", true
		case w.Low == "before" && q.Former:
			q.Words = q.Words[:i]
			return q, true
		}
	}
	return q, asks
}

// Instead words the question about another person or thing: "Bo" makes "how old is Kim" into "how
// old is Bo", and "the shed" makes "what is the gate code" into "what is the shed code".
func (q Question) Instead(other Words, known func(Word) bool) (string, bool) {
	ws := q.Words
	person := known(head(other)) || nameLike(other) || other[0].Owner || Role(head(other).Term)
	at := slices.IndexFunc(ws, func(w Word) bool { return known(w) || Role(w.Term) || w.Owner })
	if at < 0 {
		at = slices.IndexFunc(ws, func(w Word) bool { return nameLike(Words{w}) })
	}
	if !person {
		at = slices.IndexFunc(ws, func(w Word) bool { return determiners[w.Low] }) + 1
	}
	if at <= 0 || at >= len(ws) {
		return "", false
	}
	from, to := at, at+1
	if determiners[ws.low(from-1)] {
		from--
	}
	for ws[to-1].Owner && Role(ws.At(to).Term) {
		to++ // "Kim's sister" is one person
	}
	for !person && len(other.Terms()) > 1 && ws.At(to).Term != "" && !ws[to].Verb {
		to++ // "the shed key" is a whole subject
	}
	other = slices.Clone(other)
	other[len(other)-1].Owner = ws[to-1].Owner
	return slices.Concat(ws[:from], other, ws[to:]).Join(), true
}

var (
	simpleQuestion = regexp.MustCompile(`(?i)^(what|who|where|when)(?: day| time)? (is|are|was|were) (.+)$`)
	verbLast       = regexp.MustCompile(`(?i)^(\w+) ((?:my|our|the) .+) (is|are)$`) // "who my vet is"
)

// Answering makes a statement of a simple question and its answer: "who is my vet" and "Dr Lee"
// give "my vet is Dr Lee".
func Answering(question, answer string) (string, bool) {
	q, _ := ReadQuestion(question)
	m := simpleQuestion.FindStringSubmatch(verbLast.ReplaceAllString(q.Text, "$1 $3 $2"))
	acts := slices.ContainsFunc(q.Words, func(w Word) bool { return w.Verb || speaker(w) })
	if m == nil || !q.Standalone() || q.Former || acts {
		return "", false
	}
	if first := Split(answer).At(0); q.Asks == Place && !first.Preposition() && !first.Among("upstairs downstairs") {
		answer = "in " + answer
	}
	text := m[3] + " " + m[2] + " " + answer
	return text, ReadStatement(text).Complete()
}

// Impersonal reports whether the question's "you" means anybody, as in "how do you reset the router?".
func (q Question) Impersonal() bool {
	return q.Asks != YesNo && q.Words.any(setOf("you")) && q.Words.any(setOf("the")) && len(q.Words.Terms()) >= 2
}
