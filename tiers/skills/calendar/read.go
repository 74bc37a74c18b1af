package calendar

import (
	"cmp"
	"encoding/json"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/alarm"
	"max/tiers/understanding"
)

type (
	input   = understanding.Input
	reading = *understanding.Reading
)

// slot is a phrasing's slot, or all that the tagger found of that name.
func slot(in input, name string) string {
	if in.Exact {
		return in.Slots[name]
	}
	return strings.Join(in.Tagged(name), " ")
}

var (
	dayAfter = pattern.Must(`[the] (day after|next day)`)
	toCome   = pattern.Must(`upcoming|coming up|pending|all [the|my|of my] (events|meetings|appointments)|my week`)
)

// readStretch falls back on any period in the sentence, and then on the one last spoken of.
func readStretch(in input) Stretch {
	var last Stretch
	if in.Topic.Is(family) {
		_ = json.Unmarshal(in.Topic.Result, &last) // a failed turn has none
	}
	when := slot(in, "when")
	p, readable := readPeriod(when, in.Now)
	if !readable {
		if _, _, named := alarm.PeriodIn(in.Text, in.Now); named {
			when, readable = in.Text, true
		}
	}
	t, _ := readTiming(when, in.Now)
	switch undated := t.start != nil && !t.start.HasDate && !t.start.Relative; {
	case readable && undated && !last.At.IsZero() && p.From.Before(midnight(in.Now, 2)):
		return Stretch{When: last.At.In(in.Now.Location()).Format("January 2 2006 ") + when}
	case readable:
	case in.Has(dayAfter) && !last.At.IsZero():
		return Stretch{At: last.At.AddDate(0, 0, 1)}
	case when == "" && !last.At.IsZero() && in.Class == "calendar.free":
		return Stretch{At: last.At}
	}
	return Stretch{When: when}
}

func readAgenda(in input) reading {
	s := readStretch(in)
	if s == (Stretch{}) && in.Has(toCome) {
		s.When = "coming up"
	}
	return in.Call(s)
}

func readFree(in input) reading {
	args := freeArgs{Stretch: readStretch(in)}
	if t, ok := readTiming(args.When, in.Now); ok && t.start == nil && t.length > 0 {
		args = freeArgs{Stretch: Stretch{When: "coming up"}, Seconds: t.length.Seconds()}
	}
	return in.Call(args)
}

var (
	wholeOfToday = pattern.Must(`my [whole|entire] day`)
	exception    = pattern.Must(`except|but|apart from|other than|besides|save for|keep|leave`)
	allOfThose   = pattern.Must(`them|those|that day|the lot|everything`)
)

func readClear(in input) reading {
	s := readStretch(in)
	switch {
	case in.Has(exception):
		return understanding.Call("calendar.manage", actions.None{})
	case s != Stretch{}:
	case in.Has(wholeOfToday):
		s.When = "today"
	case in.Has(allOfThose) && in.Topic.Is("calendar.agenda"):
		_ = json.Unmarshal(in.Topic.Result, &s) // a failed turn has none
	}
	return in.Call(s)
}

var (
	occasion = pattern.Must(`[a|an|the] (meeting|appointment|event) [{rest}]|
		[a|an] (lunch|dinner|breakfast|brunch|coffee|drinks|call|catch up|interview) with {rest}`)
	ofOtherSkills = pattern.Must(`list|lists|note|notes|reminder|remind|alarm|timer|email|room`)
	bareEvent     = pattern.Must(`[a|an|the|this|that] [new] (event|entry|something|it|this|that)`)
	called        = pattern.Must(`[a|an] [new] (event|entry|appointment) (called|named|titled|for) {label}`)
	article       = pattern.Must(`(a|an|the) {label}`)
	atPlace       = pattern.Must(`{label} at {place}`)
	blocking      = pattern.Must(`block|busy|hold|keep|reserve`)
	meets         = pattern.Must(`meet|meeting`)
)

// isOccasion reports whether words name what can only be an event: "lunch with Noor on Friday".
func isOccasion(text string) bool {
	s := sentence(text)
	return s.Is(occasion) && !s.Has(ofOtherSkills) && !s.Has(ofCalendar)
}

func readAdd(in input) reading {
	if in.Exact && in.Slots["what"] == "" { // "all day" answers "What time?"
		if open := in.Dialogue.Open; open != nil && open.Call.Action == in.Class {
			return &understanding.Reading{Call: open.Call.With("all_day", true)}
		}
		return nil
	}
	args := addArgs{Label: slot(in, "label"), When: slot(in, "when"), Place: slot(in, "item")}
	if in.Exact {
		label, when := splitTiming(in.Slots["what"])
		args.Label, args.When = label, strings.TrimSpace(when+" "+args.When)
		if len(phrase.Moments(label, in.Now)) > 0 && in.Classified() {
			return nil // the tagger finds a time in the middle
		}
		if parts, ok := sentence(label).Slots(atPlace); ok {
			args.Label, args.Place = parts["label"], parts["place"]
		}
	}
	if args.When == "" {
		args.When = momentsIn(in.Text, in)
	}
	if !in.Exact && in.Has(wholeDay) && !sentence(args.When).Has(wholeDay) {
		args.AllDay = true
	}
	args.Label = titleOf(args.Label, in)
	args.When = onDayInMind(args.When, in)
	return in.Call(args)
}

func momentsIn(text string, in input) string {
	var parts []string
	for _, m := range phrase.Moments(text, in.Now) {
		for _, span := range m.Spans {
			parts = append(parts, text[span.Start:span.End])
		}
	}
	return strings.Join(parts, " ")
}

// onDayInMind gives a bare time of day the day that was just looked at.
func onDayInMind(when string, in input) string {
	var last Stretch
	looked := in.Topic.Is("calendar.agenda") || in.Topic.Is("calendar.free")
	if !looked || json.Unmarshal(in.Topic.Result, &last) != nil {
		return when
	}
	t, _ := readTiming(when, in.Now)
	undated := t.start != nil && !t.start.HasDate && !t.start.Relative && t.start.Repeat == nil
	if !undated || phrase.DaysBetween(last.At, last.Until) > 1 || phrase.DaysBetween(in.Now, last.At) < 1 {
		return when
	}
	return last.At.Format("January 2 2006 ") + when
}

func titleOf(label string, in input) string {
	for _, lead := range []pattern.Pattern{called, article} {
		if parts, ok := sentence(label).Slots(lead); ok {
			label = cmp.Or(parts["label"], label)
		}
	}
	switch s := sentence(label); {
	case s.Is(bareEvent):
		return ""
	case label == "" && in.Has(blocking):
		return busyTitle
	case label == "" && in.Has(meets):
		return "Meeting"
	case len(s.Words) == 1 && !s.Has(meets) && in.Has(meets):
		return "Meeting: " + label
	}
	return label
}
