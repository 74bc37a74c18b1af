package calendar

import (
	"cmp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/understanding"
)

// This file reads requests about an event that is already there.

var (
	placed   = pattern.Must(`[the] (first|second|third|fourth|fifth|last|other) one`)
	theNext  = pattern.Must(`next (meeting|appointment|event|thing|one)|(my|the) next {label}|what is next|upcoming`)
	ofAll    = pattern.Must(`all [the|my|of]|every|series|repeating|recurring`)
	pointing = pattern.Must(`it|that|this|the (event|meeting|appointment|series|whole)`)
	ofOne    = pattern.Must(`(just|only) (this|that) [one|time|week]|skip|(this|that) (one|time) only`)
)

// readSelection reports false if the words point at something that is no event.
func readSelection(in input, timeSlot string) (s Selection, ok bool) {
	s.Label, s.Which = slot(in, "label"), slot(in, timeSlot)
	if what := in.Slots["what"]; in.Exact && what != "" {
		s.Label, s.Which = splitWhich(what, in)
	}
	if in.Has(placed) {
		var said []string // the agenda also has reminders and alarms
		for _, ref := range in.Topic.Refs {
			said = append(said, ref.ID)
		}
		if ids := (dialogue.State{}).Resolve(in.Text, family, said); len(ids) == 1 {
			return Selection{ID: ids[0]}, slices.Contains(in.Topic.IDs(family), ids[0])
		}
		s.Label, _ = without(s.Label, placed)
	}
	s.Next = in.Has(theNext) && s.Which == "" && !strings.Contains(pattern.Plain(slot(in, "to")), "next")
	if in.Topic.Is(family) {
		s.Among = in.Topic.IDs(family)
	}
	vague := telling(s.Label) == nil && s.Which == "" && !s.Next
	return s, !vague || s.Among != nil || !in.Topic.Is(family) || len(in.Topic.Refs) == 0
}

// splitWhich takes the day out of "Friday's lunch" and "lunch on Friday".
func splitWhich(what string, in input) (label, which string) {
	what = possessive.ReplaceAllString(what, "$1")
	var spans []phrase.Span
	for _, m := range phrase.Moments(what, in.Now) {
		spans = append(spans, m.Spans...)
	}
	return phrase.Cut(what, spans...), momentsIn(what, in)
}

// fitting gives the events that a selection fits. One that says nothing fits none.
func (d *diary) fitting(in input, s Selection, past bool) []event {
	if s.ID == "" && telling(s.Label) == nil && s.Which == "" && !s.Next && s.Among == nil {
		return nil
	}
	q, unreadable := s.search(in.Now)
	b, err := d.book(in)
	if cmp.Or(unreadable, err) != nil {
		return nil
	}
	return b.look(q, past)
}

// claims reports whether a phrasing that other skills share, such as "cancel …", is about an event.
func (d *diary) claims(in input, s Selection) bool {
	if !in.Exact || in.Has(ofCalendar) {
		return true
	}
	if what := in.Slots["what"]; what != "" && telling(s.Label) == nil && s.Among == nil && s.ID == "" {
		return false // "cancel tomorrow" or "move it" may be about an alarm
	}
	return !in.Has(ofOtherSkills) && len(d.fitting(in, s, false)) > 0
}

var ofCalendar = pattern.Must(`(my|the) (calendar|diary|schedule|agenda)|next (meeting|appointment|event)`)

func readScope(in input) string {
	rest, _ := without(in.Text, wholeDay)
	switch {
	case in.Has(ofOne):
		return thisOne
	case sentence(rest).Has(ofAll):
		return allOf
	}
	return ""
}

var thisOneAlone = pattern.Must(`[just|only] (this|that) [one|time] [only]`)

// readScopeAnswer takes "this one", in which the dialogue finds no word of a choice.
func readScopeAnswer(in input) reading {
	if open := in.Dialogue.Open; open != nil && open.Argument == "scope" {
		return &understanding.Reading{Call: open.Call.With("scope", thisOne)}
	}
	return nil
}

func (d *diary) readCancel(in input) reading {
	if sentence(in.Text).Is(thisOneAlone) {
		return readScopeAnswer(in)
	}
	s, ok := readSelection(in, "which")
	if !ok || !d.claims(in, s) {
		return nil
	}
	if telling(s.Label) == nil && s.Which == "" && !in.Has(pointing) {
		s.Among = nil // the tagger may have missed another event's name
	}
	return in.Call(cancelArgs{Selection: s, Scope: readScope(in)})
}

var (
	sooner   = pattern.Must(`earlier|sooner|forward|prepone|ahead|up by`)
	moving   = pattern.Must(`later|back|delay|postpone|push|bump|move|shift|by`)
	longer   = pattern.Must(`extend|longer|lengthen`)
	shorter  = pattern.Must(`shorten|shorter|cut`)
	renaming = pattern.Must(`rename|retitle|call (it|that)|(name|title) (of|to)`)
	byWeek   = pattern.Must(`[the] (next|following) week|the week after`)
	upTo     = pattern.Must(`to`)
	byAmount = pattern.Must(`earlier|later|sooner|longer|shorter|by|back|forward`)
)

func (d *diary) readChange(in input) reading {
	s, ok := readSelection(in, "which")
	if !ok || !d.claims(in, s) {
		return nil
	}
	args := changeArgs{Selection: s, Scope: readScope(in), Place: slot(in, "item")}
	to := slot(in, "to")
	if to == "" && args.Place != "" && isEventTime(args.Place) { // "it's at four"
		to, args.Place = args.Place, ""
	}
	amount, _ := without(to, byAmount)
	lengths := phrase.Durations(amount)
	switch isLength := len(lengths) == 1 && onlyGlue(phrase.Cut(amount, lengths[0].Span)); {
	case in.Has(renaming):
		args.Title = to
	case sentence(to).Is(byWeek):
		args.Shift = (7 * day).Seconds()
	case isLength && !sentence(to).Has(wholeDay):
		args.takeLength(in, lengths[0].Value.Seconds())
	default:
		args.To = to
	}
	return in.Call(args)
}

func (a *changeArgs) takeLength(in input, seconds float64) {
	switch resizes := in.Has(longer) || in.Has(shorter); {
	case resizes && in.Has(upTo) && !in.Has(byAmount):
		a.Seconds = seconds
	case in.Has(longer):
		a.Longer = seconds
	case in.Has(shorter):
		a.Longer = -seconds
	case in.Has(sooner):
		a.Shift = -seconds
	case in.Has(moving):
		a.Shift = seconds
	default:
		a.Seconds = seconds
	}
}

var (
	inThePast = pattern.Must(`was my last|did i last|was the last|last time`)
	aspects   = []struct {
		asks  string
		words pattern.Pattern
	}{
		{asksWhere, pattern.Must(`where|location|venue|address|(which|what) (room|place)`)},
		{asksWho, pattern.Must(`who|guests|attendees|how many people`)},
		{asksLength, pattern.Must(`how long (is|does|will)|finish|finishes|end|ends`)},
		{asksAbout, pattern.Must(`about|details|detail|more|information|notes|describe`)},
	}
)

func readQuestion(in input, s Selection) findArgs {
	args := findArgs{Selection: s, Past: in.Has(inThePast)}
	for _, aspect := range aspects {
		if args.Asks == "" && in.Has(aspect.words) {
			args.Asks = aspect.asks
		}
	}
	if args.Past {
		args.Next = false
	}
	return args
}

// readFind leaves a question that no event fits to the person's facts and files, if they answer it.
func (d *diary) readFind(in input) reading {
	s, ok := readSelection(in, "when")
	args := readQuestion(in, s)
	if !ok {
		return nil
	}
	if len(d.fitting(in, args.Selection, args.Past)) > 0 {
		return in.Call(args)
	}
	if d.Elsewhere != nil && telling(s.Label) != nil {
		if other := d.Elsewhere(in); other != nil {
			return other
		}
	}
	if in.Exact && in.Slots["what"] == "" && !s.Next {
		return nil
	}
	return in.Call(args)
}

var asksOfEvent = pattern.Must(`(when|what time|what day|where) (is|are) {what}|
	(when|what time) (does|do) {what} (start|begin)|when was my last {what}|when did i last (see|meet) {what}`)

// byTitle beats a guess, and loses to a fact that answers the question.
const byTitle = understanding.Awaited - 0.005

// recognize knows "when is the recital?" by there being such an event.
func (d *diary) recognize(in input) (reading, understanding.Confidence) {
	slots, asks := sentence(in.Text).Slots(asksOfEvent)
	if !asks || in.Has(ofOtherSkills) {
		return nil, 0
	}
	var s Selection
	if s.Label, s.Which = splitWhich(slots["what"], in); telling(s.Label) == nil {
		return nil, 0
	}
	args := readQuestion(in, s)
	events := d.fitting(in, s, args.Past)
	if len(events) == 0 {
		return nil, 0
	}
	// "Where is my passport?" is not about the event "Renew passport".
	whole := hasAll(split(s.Label), except(telling(events[0].Title), generic))
	own := !in.Classified() || in.Odds("question personal")+in.Odds(family) >= 0.4
	if !whole && (args.Asks == asksWhere || !own) {
		return nil, 0
	}
	return &understanding.Reading{Call: actions.NewCall("calendar.find", args)}, byTitle
}
