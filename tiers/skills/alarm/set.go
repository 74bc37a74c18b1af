package alarm

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

// moments reads what has been said about time, later words completing earlier ones.
func (o order) moments(now time.Time) (all []phrase.Moment) {
	for _, said := range o.When {
		var these []phrase.Moment
		for part := range strings.SplitSeq(said, ";") {
			these = append(these, phrase.Moments(part, now)...)
		}
		for i, m := range these {
			if len(all) > 0 {
				m = m.With(all[0])
			}
			// "Six and seven tomorrow" share their day.
			these[i] = m.With(these[0]).With(these[len(these)-1])
		}
		all = these
	}
	return all
}

var (
	smallHours = pattern.Must(`tomorrow`)
)

const longestNap = 4 * time.Hour

// settle reads an alarm's open hour as people mean it: mornings, unless it is a nap.
func (o order) settle(m phrase.Moment, now time.Time) phrase.Moment {
	if o.Kind != alarm {
		return m
	}
	planned := m.Repeat != nil || m.HasDate && phrase.DaysBetween(now, m.Time) > 0
	if hour := m.Time.Hour() % 12; hour >= 4 && (planned || o.Waking && !m.HasDate && m.Time.Sub(now) > longestNap) {
		m = m.Assume(false)
	}
	// Before bed at one in the morning, "tomorrow" is after this sleep.
	if now.Hour() < 4 && m.Repeat == nil && m.Time.Hour() < 12 && pattern.NewSentence(strings.Join(o.When, " "), nil).Has(smallHours) {
		if t := m.Time.AddDate(0, 0, -1); phrase.DaysBetween(now, t) == 0 && t.After(now) {
			m.Time = t
		}
	}
	return m
}

func timed(m phrase.Moment, kind string) bool {
	return m.HasTime || kind == reminder && m.PartOfDay || m.Repeat != nil && m.Repeat.Period() > 0
}

func (o order) set(c router.Call) skill.Plan {
	if o.Kind == reminder && o.Label == "" {
		plan := o.ask("what", "What should I remind you about?")
		if found := o.moments(c.Now); len(found) > 0 && timed(found[0], o.Kind) {
			plan.Slots.At = found[0].Time
		}
		if strings.HasSuffix(pattern.Plain(c.Text), "remind me") {
			plan.Ending = skill.Unfinished
		}
		return plan
	}
	return o.setEntries(c)
}

func (o order) setEntries(c router.Call) skill.Plan {
	found := o.moments(c.Now)
	switch {
	case utf8.RuneCountInString(o.Label) > longestLabel:
		return o.refuse(fmt.Sprintf("That's too long: I keep %d characters at most. Put it in a note instead.", longestLabel))
	case len(entries.All(c.Log))+len(found) > mostEntries:
		return o.refuse(fmt.Sprintf("I keep %d alarms and reminders at most. Cancel some first.", mostEntries))
	case len(found) == 0 && o.Kind == alarm:
		return o.ask("when", "For what time?")
	case len(found) == 0:
		return o.ask("when", "When should I remind you?")
	}
	var made []Entry
	var said []string
	for _, m := range found {
		m = o.settle(m, c.Now)
		if question := o.lacks(m, c.Now); question != "" {
			return o.ask("when", question)
		}
		e := Entry{ID: audit.NewID(), Kind: o.Kind, Label: o.Label, Link: o.Link, At: m.Time.Truncate(time.Second),
			Repeat: m.Repeat, Zone: c.Now.Location().String(), Dated: m.HasDate}
		made, said = append(made, e), append(said, readBack(e, m.Relative, c.Now))
	}
	reply := phrase.Capital(made[0].name()) + " set for " + phrase.Join(said) + "."
	switch {
	case o.Kind == reminder && o.Link == "" && o.Label != "":
		reply = "I'll remind you " + phrase.Join(said) + ": " + made[0].subject() + "."
	case o.Kind == reminder:
		reply = strings.TrimSpace("I'll remind you "+phrase.Join(said)+" "+made[0].subject()) + "."
	case o.Link != "":
		reply = "Alarm set for " + phrase.Join(said) + ", " + made[0].subject() + "."
	}
	return o.stored(reply, made...)
}

func readBack(e Entry, relative bool, now time.Time) string {
	gap := e.At.Sub(now.Truncate(time.Second))
	switch {
	case e.Repeat != nil && strings.Contains(e.Repeat.Rule, "INTERVAL") && e.Repeat.Period() == 0:
		return e.When(now) + ", starting " + phrase.SayDay(e.At, now)
	case relative && e.Repeat == nil && e.Kind == reminder && gap < 12*time.Hour:
		return "in " + phrase.SayDuration(gap)
	}
	return e.When(now)
}

// lacks is the question to ask if the moment cannot be used as it is.
func (o *order) lacks(m phrase.Moment, now time.Time) string {
	var question string
	switch {
	case m.Time.IsZero():
		question = "The calendar has no such day. When should it be?"
	case m.Repeat != nil && m.Repeat.Period() > 0 && m.Repeat.Period() < time.Minute:
		question = "Once a minute is the most I can repeat. When should it be?"
	case m.Time.Year() > now.Year()+100:
		question = "That's more than a hundred years away. When should it be?"
	case !timed(m, o.Kind) && phrase.DaysBetween(now, m.Time) >= 0:
		if m.HasDate && m.Repeat == nil {
			return "What time " + onDay(m.Time, now) + "?"
		}
		return "At what time?"
	case !m.Time.After(now):
		question = "That time has passed. When should it be?"
	default:
		return ""
	}
	o.When = nil
	return question
}

func onDay(t, now time.Time) string {
	if phrase.DaysBetween(now, t) > 1 {
		return "on " + phrase.SayDay(t, now)
	}
	return phrase.SayDay(t, now)
}

// stored is the plan that puts the entries, which "it" then means.
func (o order) stored(reply string, changed ...Entry) skill.Plan {
	plan := o.reply(reply)
	plan.Slots = skill.Slots{At: changed[0].At, Label: changed[0].Label}
	plan.Focus = order{IDs: ids(changed)}
	plan.Act = func(tx *audit.Tx) (err error) {
		for _, e := range changed {
			err = errors.Join(err, entries.Put(tx, e.ID, e))
		}
		return err
	}
	return plan
}
