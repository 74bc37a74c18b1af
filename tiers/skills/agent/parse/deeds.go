package parse

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file writes the steps of each kind of deed.

const excepting = `except|except for|bar|excluding|apart from|other than|but not|but|minus|without|leaving out`

var (
	exception = pattern.Must(`{what} (` + excepting + `) {items} [(from|in) {source:source}]`)
	notHeld   = pattern.Must(`{what} [that|which] (is not|are not|aren't) (on|in) (my|the|our) {have:list} [list]`)
	enclosure = pattern.Must(`with|including|include|quoting|giving|mentioning|on`)
	theNumber = pattern.Must(`(the|his|her|their) [phone] number`)
	whereItIs = pattern.Must(`(where|how much) it (is|costs)`)
	moving    = pattern.Must(`move|transfer`)
	inIt      = pattern.Must(`{what} [(in|on) (it|there|the reminder)|included]`)
	titled    = pattern.Must(`[{what}] (as|called|named|titled) {label}`)
	between   = regexp.MustCompile(`(?i),\s*(?:and\s+|or\s+)?|\s+(?:and|or)\s+`)
)

// withoutEnclosure cuts "with her number" off the end of some words.
func withoutEnclosure(text string) (rest string, enclosed []string) {
	s := pattern.NewSentence(text, nil)
	for i := range s.Words {
		if ends := s.Ends(enclosure, i); len(ends) > 0 {
			slots, _ := slotsOf(s.Slice(ends[0], len(s.Words)), inIt)
			wanted := namesAValue(slots["what"]) || begins(slots["what"], whereItIs)
			if wanted && (s.Words[i].Text != "on" || begins(slots["what"], theNumber)) {
				return strings.TrimSuffix(s.Slice(0, i), " and"), []string{slots["what"]}
			}
		}
	}
	return text, nil
}

var enclosing = goal.Need{Want: goal.Words, Enclosed: true}

// enclose looks up what a deed is to hold besides its own words. Those say whose it is.
func (r *reader) enclose(wanted []string, details []clause, own string) {
	for _, d := range details {
		wanted = append(wanted, d.slots["what"])
	}
	for _, words := range wanted {
		for _, thing := range thingsIn(words) {
			if listed := lastThing(own); isVague(thing) && located(listed).From != "" {
				thing = listed
			} else if owner := referent(own); owner != "" && namesNothing(thing) && (!isVague(thing) || !r.pending) {
				thing = spelled(thing, owner)
			}
			subjects, _ := r.resolve(thing, own, goal.Words)
			r.lost = r.lost || len(subjects) == 0
			for _, s := range subjects {
				r.find(s, enclosing)
			}
		}
	}
}

// encloseTopic gives a deed that has all its own arguments what was looked up for it.
func (r *reader) encloseTopic(own string) {
	if !r.pending || len(r.topic[0].Asks) == 0 || r.asked && !has(own, goal.Pronoun) {
		return
	}
	for _, s := range r.topic {
		r.find(s, enclosing)
	}
}

var askedOf = pattern.Must(`(how much|when) {thing} (is|are|costs|cost) [due]|(how much|when) (is|are) {thing} [due]|
	the (price|cost) of {thing}|(how much|what) [do] (i|we) [still] owe [for|on] {thing}`)

// withTopic puts what was asked about in the place of "it": "paying them" is "paying the subs".
func (r *reader) withTopic(own string) string {
	if !r.pending || len(r.topic) != 1 {
		return own
	}
	slots, named := slotsOf(strings.Join(r.topic[0].Asks, " "), askedOf)
	named = named && !namesNothing(slots["thing"])
	for _, w := range english.Split(own) {
		if named && w.Among("it them") && !w.Owner {
			return own[:w.Start] + slots["thing"] + own[w.End:]
		}
	}
	return own
}

var oneOfThem = pattern.Must(`[a] [new|spare] one|some [more]|another [one]|a (spare|replacement)|new ones`)

// lastNamed is the thing that the deed before has named, without its article and its owner.
func (r *reader) lastNamed() string {
	if len(r.steps) == 0 || r.pending {
		return ""
	}
	thing := referent(r.steps[len(r.steps)-1].Label)
	words := english.Split(thing)
	for i, w := range slices.Backward(words) {
		if w.Owner || w.Among("the my our") {
			return words[i+1:].In(thing)
		}
	}
	return thing
}

func (r *reader) add(req request) {
	what, enclosed := withoutEnclosure(join(req.slots["what"], req.slots["purpose"], req.slots["more"]))
	step := goal.Step{Kind: goal.Add, Words: strings.Fields(req.text)[0], List: req.slots["list"]}
	if thing := r.lastNamed(); thing != "" && pattern.NewSentence(what, nil).Is(oneOfThem) {
		step.Items = []string{thing}
		r.steps = append(r.steps, step)
		return
	}
	if slots, ok := slotsOf(what, notHeld); ok {
		what, step.Have = slots["what"], slots["have"]
	}
	what, leftOut := r.withoutExceptions(what, req.except)
	if purpose, wanted, ok := strings.Cut(what, " from what "); ok { // "a list for the trip from what Jo said"
		what, r.about = "what "+wanted, join(r.about, purpose)
	}
	if req.slots["purpose"] != "" && gradeOf(what, goal.Items) != surely && !isVague(what) && !isSource(what) {
		what, r.about = "the things for "+what, join(r.about, step.List)
		placed := located(what).Source != "" || len(r.topic) > 0
		r.lost = r.lost || !placed && !r.known(located(what), goal.Need{Want: goal.Items})
	}
	r.lost = r.lost || strings.HasPrefix(req.slots["more"], "as ") // "mark them on the list as done"
	var own []string
	need := goal.Need{Want: goal.Items}
	for _, thing := range thingsIn(what) {
		subjects := r.described(thing, thing, need)
		if len(subjects) == 0 {
			r.lost = r.lost || isVague(thing) || req.slots["purpose"] != "" || has(thing, wishing)
			own = append(own, between.Split(r.withTopic(thing), -1)...)
			continue
		}
		for _, s := range subjects {
			r.lost = r.lost || s.From != "" && begins(req.text, moving)
			r.find(s, need)
			found := step
			found.Need, found.Lack, found.Items = need, len(leftOut) > 0 || step.Have != "", leftOut
			r.steps = append(r.steps, found)
		}
		if len(r.topic) == 0 || len(r.topic[0].Asks) > 0 {
			defer func() { r.topic = subjects }()
		}
	}
	if step.Items = own; len(own) > 0 {
		r.lost = r.lost || begins(req.text, moving)
		if has(what, goal.Pronoun) {
			r.encloseTopic(what)
		}
		r.enclose(enclosed, req.details, phrase.Join(own))
		r.steps = append(r.steps, step)
	} else if len(enclosed)+len(req.details) > 0 {
		r.lost = true
	}
}

// withoutExceptions parts what to add from the items that it, or a clause of their own, leaves out.
func (r *reader) withoutExceptions(what string, excepted []string) (rest string, leftOut []string) {
	if slots, ok := slotsOf(what, exception); ok {
		what, excepted = slots["what"], append(excepted, slots["items"])
		if slots["source"] != "" {
			what += " from " + slots["source"]
		}
	}
	for _, items := range excepted {
		r.lost = r.lost || begins(items, asking) || english.Split(items).At(0).Among("anything any")
		leftOut = append(leftOut, slices.DeleteFunc(between.Split(items, -1), isVague)...)
	}
	return what, leftOut
}

func (r *reader) event(req request) {
	what, enclosed := withoutEnclosure(withoutReason(join(req.slots["what"], req.slots["moved"], req.slots["more"])))
	step := goal.Step{Kind: goal.Event, Moves: req.slots["moved"] != ""}
	what = strings.TrimPrefix(what, "me ")
	if strings.HasPrefix(what, "Both ") {
		what = "b" + what[1:]
	}
	if slots, ok := slotsOf(what, titled); ok {
		if what = slots["what"]; !has(slots["label"], anEvent) {
			step.Label = slots["label"]
		}
	}
	if slots, ok := slotsOf(what, forItsDay); ok {
		what = slots["what"]
	}
	if step.Moves && isVague(what) && r.about != "" { // "they have changed the survey, so move it"
		what = lastThing(r.about)
	}
	if isVague(what) && len(r.topic) == 0 && namesADay(r.about) { // "lunch is on Friday, put it in"
		what = strings.Replace(r.about, " is ", " ", 1)
	}
	pointsBack := r.pending && begins(what, thatOne)
	if t := readTiming(what); namesADay(t.when) && (namesAnHour(t.when) || gradeOf(what, goal.Date) != surely) {
		step.Label, step.When = cmp.Or(step.Label, t.label), t.when
		r.enclose(enclosed, req.details, step.Label)
		r.steps, r.lost = append(r.steps, step), r.lost || r.pending || isVague(step.Label)
		r.topic, r.pending = nil, false
		return
	} else if r.dated(what) || pointsBack {
		step.Label, step.Shifts, step.When, what = cmp.Or(step.Label, t.label), t.shifts, t.when, ""
		if namesNothing(step.Label) || pointsBack {
			step.Label = ""
		}
	} else if len(t.shifts) > 0 && !namesNothing(t.anchor) && t.label != "" {
		step.Label, step.Shifts, step.When, what = t.label, t.shifts, t.when, t.anchor
	}
	if step = withItsLength(step); len(step.Shifts) == 1 && has(step.Shifts[0], rightBefore) {
		step.Shifts[0] = cmp.Or(step.Length, "an hour") + " before"
	}
	step.Need = goal.Need{Want: goal.Date, Timed: true, ForCalendar: len(step.Shifts) == 0}
	subjects := r.dates(what, step.Need, len(step.Shifts) > 0 || r.severalDeeds && isDefinite(what))
	r.lost = r.lost || len(subjects) == 0
	if len(subjects) == 1 && len(subjects[0].Asks) == 1 && isVague(subjects[0].Asks[0]) && !step.Moves {
		step.Label = cmp.Or(step.Label, labelIn(r.about)) // "the details" is no name
	}
	r.atEach(subjects, step, func(s goal.Subject) { r.enclose(enclosed, req.details, strings.Join(s.Asks, " ")) })
}

var forAReason = pattern.Must(`{what} so [that] (i|we) {reason}`)

func withoutReason(text string) string {
	slots, _ := slotsOf(text, forAReason)
	return cmp.Or(slots["what"], text)
}

var (
	rightBefore = pattern.Must(`(right|straight|directly|immediately|just) before`)
	thatOne     = pattern.Must(`that`)
	anEvent     = pattern.Must(`event|events|entry|entries|well`)
	forItsDay   = pattern.Must(`{what} (at|on|for|with) (the (right|correct|proper) {time}|that (time|date|day)|
		the (date|day|time) (i|we) {told})`)
)

// dated reports whether the date that is waiting for a deed is the one that these words are to go by.
func (r *reader) dated(words string) bool {
	return r.pending && len(r.topic) == 1 && has(strings.Join(r.topic[0].Asks, " "), ofTime) && !has(words, many)
}

// dates are what the dates of a deed are to be found by. Where one is described, all are.
func (r *reader) dates(text string, need goal.Need, sure bool) (all []goal.Subject) {
	things := []string{""}
	if text != "" {
		things = thingsIn(strings.TrimPrefix(text, "both "))
	}
	for _, thing := range things {
		subjects, g := r.resolve(thing, text, goal.Date)
		if len(things) == 1 && len(subjects) == 1 && strings.HasPrefix(text, "both ") {
			subjects[0].Part = "both"
		}
		known := func(s goal.Subject) bool { return r.known(s, need) }
		sure = sure || g == surely || g == perhaps && slices.ContainsFunc(subjects, known)
		all = append(all, subjects...)
	}
	if !sure {
		return nil
	}
	return all
}

// atEach does a deed for the date of each subject, and makes them the topic.
func (r *reader) atEach(subjects []goal.Subject, step goal.Step, enclose func(goal.Subject)) {
	for _, s := range subjects {
		ask := strings.Join(s.Asks, " ") + " " + s.Part
		step.Need.Each = len(subjects) == 1 && has(ask, many) && !begins(ask, asking)
		r.find(s, step.Need)
		enclose(s)
		r.steps = append(r.steps, step)
	}
	r.topic, r.pending = subjects, false
}

func (r *reader) remind(req request) {
	rest, enclosed := withoutEnclosure(req.slots["rest"])
	t, first := readTiming(rest), readTiming(req.slots["first"])
	if len(t.shifts) > 0 && slices.Equal(first.shifts, []string{"then"}) { // it only says which day is meant
		r.about, first = join(r.about, first.anchor), timing{when: first.when}
	}
	t.shifts, t.anchor = slices.Concat(first.shifts, t.shifts), cmp.Or(first.anchor, t.anchor)
	t.when = join(first.when, t.when)
	step := goal.Step{Kind: req.kind, Label: t.label, Link: t.link, When: t.when, Shifts: t.shifts}
	if t.link == "to" {
		step.Label = r.withTopic(t.label)
	}
	ownTime := namesADay(t.when) || t.when != "" && !r.dated("") && t.link == "to"
	if len(t.shifts) == 0 && ownTime {
		r.enclose(enclosed, req.details, t.label)
		r.encloseTopic(t.label)
		r.steps = append(r.steps, step)
		return
	}
	step.Need = goal.Need{Want: goal.Date, Timed: t.when == "" && req.is(goal.Alarm)}
	for _, words := range t.shifts {
		shift := goal.ReadShift(words)
		step.Need.Timed, step.Need.Past = step.Need.Timed || shift.Time != 0, step.Need.Past || shift.Forward()
	}
	anchor, sure := r.anchorOf(t)
	recalls := t.link == "" && t.label != "" || t.link == "of" && begins(t.label, asking) // "remind me what it costs"
	vagueWish := t.link == "" && len(r.topic) > 0 && !r.dated("") && len(r.topic[0].Asks) > 0
	isADate := anchor != "" && isTiming("on "+anchor) && !has(anchor, ofAnOccasion)
	r.lost = r.lost || len(t.shifts) == 0 && (recalls || vagueWish) || isADate
	if t.link != "to" && (anchor == t.label || isVague(t.label)) {
		step.Label, step.Link = "", ""
	}
	if n := len(r.steps); n > 0 && r.steps[n-1].Kind == goal.Event && len(r.topic) == 0 && isVague(t.anchor) {
		r.steps = append(r.steps, step) // it goes by the event that has just been added
		r.lost = r.lost || r.depends
		return
	}
	subjects := r.dates(anchor, step.Need, sure)
	r.lost = r.lost || len(subjects) == 0 || namesAnHour(anchor)
	r.atEach(subjects, step, func(s goal.Subject) {
		own := t.label
		if referent(own) == "" {
			own = strings.Join(s.Asks, " ")
		}
		r.enclose(enclosed, req.details, own)
	})
}

// anchorOf is the words that say which date a reminder goes by, and whether they surely describe one.
func (r *reader) anchorOf(t timing) (anchor string, sure bool) {
	thing := referent(t.label)
	if t.link != "to" && !isVague(t.label) {
		thing = t.label
	}
	if thing == "" && len(r.topic) == 0 && has(t.anchor, itself) && !isVague(t.anchor) {
		thing = referent(r.about)
	}
	dateAtHand := len(r.topic) > 0 && len(r.topic[0].Asks) > 0 && (r.pending || r.sought.Need.Want == goal.Date)
	switch {
	case !namesNothing(t.anchor):
		return t.anchor, (isDefinite(t.anchor) || has(t.anchor, fallsDue)) && !namesADay(t.anchor)
	case t.link != "to" && has(t.label, many) && !isVague(t.label):
		return t.label, len(t.shifts) > 0
	case dateAtHand && (t.link == "to" || isVague(t.label) || r.pending || len(t.shifts) > 0 && t.anchor == ""):
		return t.anchor, true
	case thing == "", begins(t.anchor, ownDoing), t.link == "to" && len(t.shifts) == 0 && len(r.topic) == 0:
		return t.anchor, false
	case t.anchor == "":
		return thing, len(t.shifts) > 0 && t.link != "to" && isDefinite(thing) && !namesADay(r.about)
	}
	return spelled(t.anchor, thing), true
}

var (
	ownDoing     = pattern.Must(`i|we`)
	ofAnOccasion = pattern.Must(`date|dates|day|deadline|deadlines|birthday|anniversary`)
)

var timerFor = pattern.Must(`{timer} for (the|my|our) {label:list}`)

func (r *reader) timer(req request) {
	what, step := req.slots["what"], goal.Step{Kind: goal.Timer, Label: req.slots["label"]}
	if found := phrase.Durations(req.text); len(found) > 0 {
		step.Length, step.Label = req.text[found[0].Start:found[0].End], ""
		if slots, ok := slotsOf(req.text, timerFor); ok {
			step.Label = slots["label"]
		}
		r.steps = append(r.steps, step)
		return
	}
	if what == "" && len(r.topic) == 0 && step.Label != "" {
		what = "the " + step.Label
	}
	step.Need = goal.Need{Want: goal.Length}
	if r.pending && has(strings.Join(r.topic[0].Asks, " "), takingTime) {
		what = ""
	} else if len(r.topic) == 0 && r.about == "" && namesNothing(strings.Replace(what, "this", "it", 1)) ||
		r.asked && what == "" || len(phrase.Durations(r.about)) > 0 {
		r.lost = true
		return
	}
	subjects := r.described(what, what, step.Need)
	r.lost = r.lost || len(subjects) == 0
	for _, s := range subjects {
		r.find(s, step.Need)
		r.steps = append(r.steps, step)
	}
}

func (r *reader) note(req request) {
	step := goal.Step{Kind: req.kind, Label: req.slots["label"]}
	what := strings.TrimPrefix(strings.TrimPrefix(req.slots["what"], "just "), "only ")
	ownWords := opensStatement(what) && !isVague(what)
	if ownWords && r.pending && len(r.topic[0].Asks) > 0 { // they are about what was found
		step.Label, what, req.details = what, "", nil
	}
	if more := req.slots["more"]; isSource(strings.TrimPrefix(more, "from ")) || begins(more, enclosure) {
		what = join(what, strings.Replace(more, "with ", "and ", 1))
	}
	for _, d := range req.details {
		what += " and " + d.slots["what"]
	}
	dictated := strings.Contains(what, ":") || strings.Contains(what, ", ") && !strings.Contains(what, " and ")
	unplaced := what == "" || req.is(goal.Remember) && located(what).Source == ""
	if dictated || states(what) || unplaced && len(r.topic) == 0 {
		r.lost = true
		return
	}
	own := r.hold(&step, what, "")
	step.Label = join(step.Label, own)
	r.steps = append(r.steps, step)
}

func namesATime(text string) bool { return isDefinite(text) && has(text, ofTime) && !states(text) }

// hold looks up the things that a note or a message is to hold. It gives back those that describe nothing.
func (r *reader) hold(step *goal.Step, what, beside string) (own string) {
	things := []string{""}
	if asksForATotal(what) && len(r.topic) == 0 {
		r.look(clause{slots: map[string]string{"what": what}})
	} else if what != "" {
		things = thingsIn(what)
	}
	var kept []string
	beside = cmp.Or(beside, what)
	before := len(r.steps)
	for _, thing := range things {
		if n := len(r.steps); n > 0 && r.steps[n-1].Words != "" && isVague(thing) && has(thing, ofTime) &&
			begins(r.steps[n-1].Words, dayOf) {
			continue // it has just been found
		}
		thing = r.inContext(thing, step.Says)
		subjects, g := r.resolve(thing, beside, goal.Words)
		last := things[len(things)-1]
		alike := g == perhaps || len(subjects) > 0 && namesATime(thing)
		if alike && (len(r.steps) > before || gradeOf(last, goal.Words) == surely) {
			g = surely // "the date and the venue"
		}
		if len(subjects) == 0 && isDefinite(thing) && !namesNothing(beside) && has(thing, ofTime) {
			subjects, g = []goal.Subject{{Asks: []string{thing}, About: beside}}, surely
		}
		if g == literal || g == perhaps && !r.known(subjects[0], enclosing) {
			kept = append(kept, thing)
			continue
		}
		for _, s := range subjects {
			if step.Need.Want == "" && isVague(thing) && len(r.topic) == 1 {
				step.Need = goal.Need{Want: goal.Words}
				r.find(s, step.Need)
			} else {
				r.find(s, enclosing)
			}
		}
	}
	return phrase.Join(kept)
}

// inContext is a thing that a message is to hold, in the light of what it says and of what was just asked.
func (r *reader) inContext(thing string, says []string) string {
	owner := lastThing(strings.Join(says, " "))
	if owner != "" && len(r.topic) == 0 && isVague(thing) && begins(thing, asking) {
		thing = spelled(thing, owner) // "where it is"
	}
	if r.echoes(thing) {
		return "it"
	}
	return thing
}
