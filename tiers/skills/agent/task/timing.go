package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/goal"
)

const (
	// usualHour is when a reminder rings on a day that has no time, and earlyHour when the day's own
	// weather or plans call for it.
	usualHour, earlyHour = 9, 8
	longestLabel         = 110 // bytes, of what is made of found words
)

// timed fills in a reminder, an alarm or an event: one for each date and each shift.
func (f filling) timed() (calls []call, err error) {
	if f.step.Moves && len(f.Found.Times) > 0 {
		return f.rescheduled(), nil
	}
	dates := f.dates()
	if len(dates) == 0 && f.step.Need.Each && f.step.Label == "" && len(f.Found.Items) > 1 {
		for _, item := range f.Found.Items {
			args := f.untimedArguments()
			args["label"] = item
			calls = append(calls, f.call(args)...)
		}
		return calls, nil
	}
	if day, named := f.wholeDay(); len(dates) == 0 && named {
		dates = []find.Time{day}
	}
	if len(dates) == 0 {
		return f.call(f.untimedArguments()), nil
	}
	shifts := []goal.Shift{{Known: true}}
	if len(f.step.Shifts) > 0 && f.step.Need.Want != goal.Length {
		shifts = nil
		for _, words := range f.step.Shifts {
			shifts = append(shifts, goal.ReadShift(words))
		}
	}
	for _, date := range dates {
		for _, shift := range shifts {
			at, fault := f.placed(date, shift)
			if fault == nil {
				calls = append(calls, f.call(f.arguments(date, at, shift))...)
			}
			err = cmp.Or(err, fault)
		}
	}
	return calls, err
}

// dates are those that the deed goes by: what was found, what was just booked, or the day of a condition.
func (f filling) dates() []find.Time {
	when := f.moment()
	ownDay := when != nil && (when.HasDate || when.Relative || when.Repeat != nil)
	switch want := f.step.Need.Want; {
	case want == goal.Length:
		return []find.Time{{At: f.now.Add(time.Duration(f.Found.Seconds) * time.Second), Timed: true}}
	case (want == goal.Date || want == goal.Gap) && len(f.Found.Times) > 0 && (f.Booked == nil || f.Day == nil):
		return f.Found.Times
	case want == goal.Date && f.Booked != nil:
		return []find.Time{*f.Booked}
	case f.step.Only == "" || f.Day == nil || ownDay || when == nil && f.step.When != "":
		return nil
	case phrase.DaysBetween(f.now, f.Day.At) > 0 || f.Day.Timed && when == nil:
		return []find.Time{*f.Day}
	}
	return nil
}

// wholeDay is the day that the person named for a reminder or an event, if they named no time on it.
func (f filling) wholeDay() (find.Time, bool) {
	when := f.moment()
	if when == nil || !when.HasDate || when.HasTime || when.PartOfDay || when.Repeat != nil ||
		f.step.Kind == goal.Alarm {
		return find.Time{}, false
	}
	return find.Time{At: when.Time}, phrase.DaysBetween(f.now, when.Time) > 0
}

// moment is the time that the person named for the deed, if any.
func (f filling) moment() *phrase.Moment {
	for _, words := range []string{f.step.When, "at " + strings.TrimPrefix(f.step.When, "for ")} {
		if found := phrase.Moments(words, f.now); len(found) == 1 {
			return &found[0]
		}
	}
	return nil
}

// untimedArguments leave the words about time to the action, which asks if there are none.
func (f filling) untimedArguments() arguments {
	args := f.named(find.Time{}, false)
	args["when"] = f.step.When
	if when := f.moment(); when != nil && f.step.Kind == goal.Event {
		f.Booked = &find.Time{At: f.clockOn(when.Time, *when, 0), Timed: when.HasTime, Title: args["label"].(string)}
	}
	if length := f.length(); length > 0 && f.step.Kind == goal.Event {
		args["seconds"] = length.Seconds()
	}
	if f.step.Kind == goal.Alarm {
		args["wake"] = true
	}
	return args
}

func (f filling) length() time.Duration {
	if found := phrase.Durations(f.step.Length); len(found) > 0 {
		return found[0].Value
	}
	return 0
}

// placed is the time of the deed. It is not Timed if nothing gives its hour.
func (f filling) placed(date find.Time, shift goal.Shift) (find.Time, error) {
	switch {
	case !shift.Known:
		return date, fmt.Errorf("I can't tell when “%s” is", strings.Join(f.step.Shifts, " "))
	case (shift.Time != 0 || shift.AtEnd) && !date.Timed:
		return date, errors.New("I found the day, but no time of day")
	case shift.AtEnd && date.Until.IsZero():
		return date, errors.New("I found when it starts, but not when it ends")
	case (shift.AtEnd || shift.Time > 0) && !date.Until.IsZero():
		date.At = date.Until
	}
	at := find.Time{At: shift.From(date.At.In(f.now.Location())), Timed: date.Timed}
	hour := func(h int) find.Time {
		year, month, day := at.At.Date()
		return find.Time{At: time.Date(year, month, day, h, 0, 0, 0, at.At.Location()), Timed: true}
	}
	onTheDay := len(f.step.Shifts) > 0 && !shift.Moves() && says(strings.Join(f.step.Shifts, " "), "day")
	switch when := f.moment(); {
	case when != nil && (when.HasTime || when.PartOfDay) && shift.Time == 0:
		at = find.Time{At: f.clockOn(at.At, *when, shift.Hour), Timed: true}
	case shift.Hour != 0 && f.step.Kind != goal.Event:
		at = hour(shift.Hour)
	case f.step.Kind != goal.Remind:
	case !at.Timed && f.step.Only != "" && len(f.step.Shifts) == 0:
		at = hour(earlyHour)
	case !at.Timed, onTheDay && at.At.Hour() > usualHour:
		at = hour(usualHour)
	}
	if at.Timed && at.At.Before(f.now) || phrase.DaysBetween(f.now, at.At) < 0 {
		return at, fmt.Errorf("that would be %s, which has passed", at.Say(f.now))
	}
	return at, nil
}

// clockOn puts a clock time on a day. Its half of the day, if unsaid, is that of the hour hinted at,
// the morning for an alarm, or else the one in waking hours.
func (f filling) clockOn(day time.Time, clock phrase.Moment, hinted int) time.Time {
	const earliestWaking = 7
	if clock.HasTime && !clock.HasMeridiem {
		pm := clock.Time.Hour()%12 < earliestWaking && f.step.Kind != goal.Alarm
		if hinted != 0 {
			pm = hinted >= 12
		}
		clock = clock.Assume(pm)
	}
	return time.Date(day.Year(), day.Month(), day.Day(), clock.Time.Hour(), clock.Time.Minute(), 0, 0, day.Location())
}

func (f filling) arguments(date, at find.Time, shift goal.Shift) arguments {
	args := f.named(date, shift.Moves())
	args["at"] = at.At
	switch {
	case f.step.Kind == goal.Event:
		args["all_day"] = !at.Timed
		length := f.length()
		if length == 0 && len(f.step.Shifts) == 0 && date.Until.After(date.At) {
			length = date.Until.Sub(date.At)
		}
		if length > 0 && at.Timed {
			args["seconds"] = length.Seconds()
		}
		if says(f.step.When, "between") { // the action reads a range
			args = arguments{"label": args["label"], "when": at.At.Format("January 2 2006") + " " + f.step.When}
		}
		f.Booked = &find.Time{At: at.At, Timed: at.Timed, Title: args["label"].(string)}
	case !at.Timed: // the action asks for the hour
		delete(args, "at")
		args["when"] = at.At.Format("January 2 2006")
	}
	return args
}

// rescheduled gives an event that the calendar has the date that was found.
func (f filling) rescheduled() []call {
	date := f.Found.Times[0]
	args := arguments{"label": cmp.Or(f.step.Label, find.Occasion(f.Found.Topic)), "at": date.At}
	if !date.Timed {
		args = arguments{"label": args["label"], "to": date.At.Format("January 2 2006")}
	}
	return []call{{Call: actions.NewCall("calendar.change", args)}}
}

var links = []string{"to", "that", "about", "for"}

// named gives the deed its label: the person's own, or else what happens at the date.
func (f filling) named(date find.Time, moved bool) arguments {
	label, args := f.step.Label, arguments{}
	if f.step.Kind == goal.Remind && slices.Contains(links, f.step.Link) {
		args["link"] = f.step.Link
	}
	occasion := date.Title
	if f.uses() {
		occasion = cmp.Or(occasion, find.Occasion(f.Found.Topic))
	}
	if f.step.Need.Want == goal.Gap && f.Booked != nil && f.step.Kind != goal.Event {
		occasion = f.Booked.Title
	}
	switch {
	case f.step.Need.Want == goal.Words && label != "":
		label += aside(f.Found)
	case f.step.Need.Want == goal.Words && len(f.Found.Items) == 1:
		label = f.Found.Items[0]
	case f.step.Need.Want == goal.Words:
		label = clip(f.Found.Statement())
	case f.step.Kind == goal.Event:
		label = cmp.Or(label, clip(occasion), "Busy")
		for _, article := range []string{"a ", "an ", "the ", "The ", "my ", "our ", "that ", "That "} {
			label = strings.TrimPrefix(label, article)
		}
	case f.step.Kind == goal.Alarm:
	case label == "":
		if label = clip(strings.Replace(occasion, "The ", "the ", 1)); moved {
			label += " on " + date.Say(f.now)
		}
		if args["link"] = "about"; date.Title == "" && find.IsClause(f.Found.Topic) {
			args["link"] = "that"
		}
	case says(label, "it them") && occasion != "":
		label += " (" + clip(occasion) + ")"
	}
	args["label"] = label + f.enclosed()
	return args
}

func clip(text string) string {
	if len(text) <= longestLabel {
		return text
	}
	return strings.ToValidUTF8(text[:longestLabel], "") + "…"
}
