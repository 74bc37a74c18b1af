package parse

import (
	"cmp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file parts a message into its reader, the person's own words, and what is to be looked up.

var byName = pattern.Must(`[by name|using (his|her|their) name] [[just] as a draft] [{matter}]`)

var (
	someoneWho = pattern.Must(`(whoever|whoever's|the (person|one) (who|who's|that)) {does}`)
	openMatter = pattern.Must(`to (say|tell|ask|let|thank|check|confirm|offer)|saying|telling|asking|letting|thanking|
		offering|suggesting|proposing|inviting|confirming|that|about|if|whether`)
)

var whoDoes = pattern.Must(`(who|who's|which (of|one|person|applicant|customer|client|guest|tenant)) {does}`)

// askedWho is what follows "who" in the question that is waiting for a deed, or empty.
func (r *reader) askedWho() string {
	if !r.pending {
		return ""
	}
	slots, _ := slotsOf(strings.Join(r.topic[0].Asks, " "), whoDoes)
	return slots["does"]
}

// Whoever gives what follows "who" in the question that words describe a person by, or else nothing.
func Whoever(text string) string {
	slots, ok := slotsOf(text, someoneWho)
	if ok && strings.HasSuffix(english.Split(slots["does"]).At(0).Low, "ing") {
		return "is " + slots["does"]
	}
	return slots["does"]
}

// addressee cuts the reader's name, role or description off the front of the words.
func addressee(text string) (to, matter string) {
	words := english.Split(text)
	if Whoever(text) != "" {
		for i := 3; i < len(words); i++ {
			if rest := text[words[i].Start:]; words[i-1].Pause || begins(rest, openMatter) {
				return text[:words[i-1].End], rest
			}
		}
		return text, ""
	}
	for i := 1; i < len(words); i++ {
		w, before := words[i], words[i-1]
		next := words[i+1:].In(text)
		named := before.Term != "" || before.Among("him her them")
		opens := w.Term == "" && !w.Among("at from and") || before.Pause || begins(text[w.Start:], openMatter) ||
			strings.HasSuffix(w.Low, "ing") && (readClause(text[w.Start:]).is(detail) || !w.Capital && isDefinite(next))
		if named && opens {
			return text[:before.End], text[w.Start:]
		}
	}
	return text, ""
}

// lastReader is whom an earlier draft of the goal is for.
func (r *reader) lastReader() (to string) {
	for _, step := range r.steps {
		to = cmp.Or(step.To, to)
	}
	return to
}

var (
	toThem      = pattern.Must(`him|her|them|reply|respond|apologies|regrets`)
	onlyAsks    = pattern.Must(`ask`)
	tellingThem = pattern.Must(`(telling|to tell|letting|to let) (him|her|them) [know] [so]|about (it|that|this)`)
	soTheyKnow  = pattern.Must(`so [that] (he|she|they) (knows|know)`)
	declining   = pattern.Must(`my (apologies|regrets)|a [polite] no`)
	accepting   = pattern.Must(`a yes`)
	complaining = pattern.Must(`complaint`)
)

// withItsNews is what a message is to say, where its clause leaves that to its name or to the goal's statements.
func (r *reader) withItsNews(req request, matter string) string {
	pointsBack := pattern.NewSentence(matter, nil).Is(tellingThem) || matter == "" && has(req.text, complaining)
	switch {
	case pointsBack && r.about != "" && len(r.topic) == 0:
		return "saying " + r.about
	case r.moved && (pointsBack || begins(matter, soTheyKnow)):
		return "with the new time"
	case has(req.text, declining):
		return "saying sorry, I can't make it"
	case has(req.text, accepting):
		return join("saying yes", matter)
	}
	return matter
}

var (
	intending = pattern.Must(`(i|we) (need|want|have [got]|would like) to {deed}`)
	theDraft  = pattern.Must(`(in|into|to) (the|that) (draft|message|email|text)`)
)

// withItsDraft takes "I need to email Jo" for a request, if a later clause puts something in that message.
func withItsDraft(clauses []clause) []clause {
	fills := func(c clause) bool { return c.is(detail) && has(c.text, theDraft) }
	if !slices.ContainsFunc(clauses, fills) || !clauses[0].is(setting) {
		return clauses
	}
	slots, intends := slotsOf(clauses[0].text, intending)
	if first := readClause(slots["deed"]); intends && first.is(goal.Draft) {
		return slices.Concat([]clause{first}, clauses[1:])
	}
	return clauses
}

func (r *reader) draft(req request) {
	to, matter := req.slots["to"], req.slots["matter"]
	if addressed := req.slots["addressed"]; addressed != "" {
		if to, matter = addressee(addressed); begins(req.text, onlyAsks) {
			matter = "asking " + matter
		}
	}
	if slots, ok := slotsOf(matter, byName); ok {
		matter = slots["matter"]
	}
	if who := r.askedWho(); who != "" && has(to, goal.Pronoun) {
		to = "whoever " + who
	} else if has(to, goal.Pronoun) || to == "" && has(req.text, toThem) {
		before, _, _ := strings.Cut(r.text, req.text)
		to = cmp.Or(r.lastReader(), LastName(before), to)
	}
	matter = r.withItsNews(req, matter)
	described := Whoever(to) != ""
	r.depends = r.depends || described
	r.lost = r.lost || to != "" && !described && !isPerson(to) && !strings.Contains(to, "@")
	step := goal.Step{Kind: goal.Draft, Words: strings.Fields(req.text)[0], To: to}
	details := req.details
	if matter != "" {
		c := readClause(matter)
		if r.lost = r.lost || english.Split(matter).At(0).Among("who which"); !c.is(detail) {
			c = clause{text: matter, slots: map[string]string{"what": matter}}
		}
		details = append([]clause{c}, details...)
	}
	if what := req.slots["what"]; what != "" {
		details = append(details, clause{text: what, slots: map[string]string{"what": what}})
	}
	beside := to
	for _, d := range details {
		beside = join(beside, d.slots["what"], d.slots["rest"])
	}
	for _, d := range details {
		thing := lastThing(strings.Join(step.Says, " "))
		if what := d.slots["what"]; thing == "" || what == "" || !namesNothing(what) {
			r.say(&step, d, beside)
			continue
		}
		if begins(d.slots["what"], ofTheThing) {
			d.slots["what"] = spelled(d.slots["what"], thing)
		}
		r.say(&step, d, join(thing, "and", to)) // "…pay the deposit, and give the amount"
	}
	if len(r.topic) > 0 && step.Need.Want == "" && (r.pending && !r.asked || len(details) == 0) {
		r.hold(&step, "", "")
	}
	r.steps = append(r.steps, step)
}

var ofTheThing = pattern.Must(`its|the amount`)

// lastThing is the last thing that words name as known.
func lastThing(text string) string {
	for _, w := range slices.Backward(english.Split(text)) {
		if w.Among("the my our") {
			return referent(text[w.Start:])
		}
	}
	return ""
}

var topical = pattern.Must(`[to] (about|regarding|say|saying|explain|explaining|(tell|telling) (him|her|them) about)`)

var withReason = pattern.Must(`{what} (so|because) {reason}`)

// say takes one part of a message.
func (r *reader) say(step *goal.Step, d clause, beside string) {
	what := d.slots["what"]
	if slots, ok := slotsOf(what, withReason); ok && begins(what, asking) {
		step.Says, what = append(step.Says, strings.TrimLeft(what[len(slots["what"]):], ", ")), slots["what"]
	}
	mayDescribe := isVague(what) && len(r.topic) > 0 || gradeOf(what, goal.Words) == surely ||
		!begins(d.text, topical) && gradeOf(what, goal.Words) == perhaps
	if what != "" && (mayDescribe || isVague(what) && isDefinite(what)) {
		if own := r.hold(step, what, beside); own != "" {
			step.Says = append(step.Says, strings.Replace(d.text, what, own, 1))
		}
		return
	}
	own, enclosed := withoutEnclosure(d.text)
	step.Says = append(step.Says, own)
	for _, words := range enclosed {
		r.hold(step, words, beside)
	}
	r.findWithin(own)
}

var dayOf = pattern.Must(`the (day|date|time) of {event}`)

// findWithin looks up a description that ends the person's own words: "to buy what's on my list".
func (r *reader) findWithin(own string) {
	const longestAsk = 5 // words
	for _, w := range english.Split(own) {
		words := own[w.Start:]
		if !w.Among("the my our what whatever everything all") || states(words) {
			continue
		}
		s, need := located(words), enclosing
		brief := len(strings.Fields(strings.Join(s.Asks, " ")+" "+s.Part)) <= longestAsk
		listed := s.From != "" && begins(words, asking) || english.Split(words).At(1).Among("ingredients")
		sure := listed || begins(words, dayOf)
		if !sure && brief && (s.From != "" || s.Source != "" && len(s.Asks) > 0) {
			sure = s.Source != "" && strings.Contains(words, " from ") || r.known(s, need)
		}
		if sure && (brief || s.From == "") {
			r.find(s, need)
			r.steps[len(r.steps)-1].Words = words
			return
		}
	}
}
