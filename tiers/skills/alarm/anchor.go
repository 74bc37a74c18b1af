package alarm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding"
)

var (
	// sameTime points at a time that has been spoken of.
	sameTime = pattern.Must(`same (day|time|again)|the same|one like that|
		(that|the) (day|date)|then|that (morning|afternoon|evening|night)`)
	onDayOf = pattern.Must(`[on] [the] [(day|morning|afternoon|evening|night) of]`)
	another = pattern.Must(`another|also|too|as well|and|backup|second`)
	dayPart = pattern.Must(`morning|afternoon|evening|night`)
)

// usualHour is when a reminder rings whose day comes from a known date.
const usualHour = 9

// anchored fills in a time that the request gives by another: "a week before her birthday", "an hour
// before that", "same time on Friday". The words are then counted from it.
func (f family) anchored(in understanding.Input, args setArgs, times []phrase.Span) setArgs {
	shift, rest, shifts := shiftIn(args.When, in.Now)
	words := readTime(rest, in.Now)
	thing := trimStart(words.unknown, onDayOf)
	if is(thing, dayPart) {
		thing = ""
	}
	own := trimStart(strings.Replace(rest, words.unknown, "", 1), glue)
	if part, named := find(words.unknown, dayPart); named {
		own += " in the " + words.unknown[part.Start:part.End]
	}
	var known anchor
	switch {
	case thing != "":
		known = f.anchorNamed(in, thing)
		if clock := readTime(own, in.Now).moments; known.at.IsZero() && shifts && len(clock) == 1 {
			known, own = anchorAt(clock[0]), "" // "ten minutes before my meeting at three"
			known.link, known.label = "about", thing
		}
	case shifts && len(words.moments) == 1 && (shift.Abs() < day || words.moments[0].HasDate):
		known, own = anchorAt(words.moments[0]), ""
	case shifts || has(args.When, sameTime) || args.When == "" && has(in.Text, sameTime):
		known = f.anchorSpokenOf(in, phrase.Cut(in.Text, times...))
		if shifts && args.Label != "" && (known.at.IsZero() || args.Link == "about") { // what it is about comes first
			known = cmp.Or(f.anchorNamed(in, args.Label), known)
		}
	default:
		return f.likeTheLast(in, args)
	}
	if known.at.IsZero() || !known.timed && shift%day != 0 {
		if thing == "" && !shifts && words.unknown != "" {
			args.When = own // "on Tuesday, at seven that morning"
		}
		return args
	}
	if !known.timed {
		known.at = atHour(known.at, usualHour, 0)
	}
	args.At, args.When = shifted(known.at, shift), strings.TrimSpace(own)
	if args.Label == "" && f.kind == reminder {
		args.Link, args.Label = known.link, known.label
	}
	return args
}

// anchor is a time that is known, and what happens then.
type anchor struct {
	at          time.Time
	timed       bool // it has a time of day
	link, label string
}

func anchorAt(m phrase.Moment) anchor { return anchor{at: m.Time, timed: m.HasTime} }

func anchorOf(e Entry, now time.Time) anchor {
	return anchor{at: e.At.In(now.Location()), timed: true, link: e.Link, label: e.Label}
}

func anchorOn(t, now time.Time) anchor {
	return anchor{at: t.In(now.Location()), timed: t.Hour() != 0 || t.Minute() != 0}
}

// anchorNamed asks memory for the date of a thing, and then looks for its reminder.
func (f family) anchorNamed(in understanding.Input, thing string) anchor {
	if f.dates != nil {
		if at, ok := f.dates(in, thing); ok {
			known := anchorOn(at, in.Now)
			known.link, known.label = "about", thing
			return known
		}
	}
	p := pick{Label: thing}
	if found := p.among(Pending(f.log), in.Now); len(found) == 1 && p.doubts(found, in.Now) == nil {
		return anchorOf(found[0], in.Now)
	}
	return anchor{}
}

// anchorSpokenOf is the time that "that" means: one in the rest of the sentence, or that of the last turn.
func (f family) anchorSpokenOf(in understanding.Input, rest string) anchor {
	if found := phrase.Moments(rest, in.Now); len(found) == 1 && !found[0].Relative {
		return anchorAt(found[0])
	}
	if e, ok := f.spokenOf(in); ok {
		return anchorOf(e, in.Now)
	}
	var result struct {
		At time.Time `json:"at"`
	}
	if json.Unmarshal(in.Topic.Result, &result) == nil && result.At.After(in.Now) && in.Topic.Is("clock") {
		return anchorOn(result.At, in.Now)
	}
	known := f.anchorNamed(in, "that")
	known.link, known.label = "", ""
	if history := in.Dialogue.History; len(history) > 0 { // the answer that gave the date is the subject
		known.label = history[len(history)-1].Reply
	}
	return known
}

// spokenOf is the one entry that the last turn was about.
func (f family) spokenOf(in understanding.Input) (Entry, bool) {
	spoken := slices.Concat(in.Topic.IDs(alarm), in.Topic.IDs(reminder))
	if len(spoken) != 1 {
		return Entry{}, false
	}
	return entries.Get(f.log, spoken[0])
}

// likeTheLast gives "and another at half past six" the day of the one just set.
func (f family) likeTheLast(in understanding.Input, args setArgs) setArgs {
	last, ok := f.spokenOf(in)
	found := readTime(args.When, in.Now).moments
	if !ok || last.Kind != f.kind || !has(in.Said, another) || len(found) != 1 {
		return args
	}
	if args.Label == "" && f.kind == reminder {
		args.Link, args.Label = last.Link, last.Label
	}
	m := found[0]
	if m.HasTime && !m.HasDate && !m.Relative && m.Repeat == nil && (f.kind == alarm || !in.Has(reminding)) {
		args.At = last.At
		if last.Repeat != nil && f.kind == alarm {
			args.Repeat = last.Repeat.Rule
		}
	}
	return args
}
