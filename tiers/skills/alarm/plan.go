package alarm

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

const mostSaid = 5 // entries read out in one reply

var (
	plural    = pattern.Must(`alarms|reminders|them|those`)
	silencing = pattern.Must(`stop|off|silence|kill|shut`)
)

func (o order) plan(c router.Call) skill.Plan {
	if o.Verb == "set" {
		return o.set(c)
	}
	ch, found := readChoice(o.Which, c.Now), o.candidates(c)
	if o.Verb == "cancel" && o.IDs == nil && ch.moment == nil && len(ch.words) == 0 && !c.Has(plural) && c.Has(silencing) {
		if plan, ok := dismiss(c); ok {
			return plan
		}
	}
	if o.Verb == "cancel" && c.Has(plural) {
		o.Verb = "cancel_all"
	}
	unsure := false
	if len(found) == 0 && len(ch.words) > 0 && (!c.Exact || o.Verb == "list") {
		// In a loose wording the unknown words may be mere talk.
		ch.words, unsure = nil, true
		found = ch.among(order{Kind: o.Kind}.candidates(c), c.Now)
	}
	switch {
	case len(found) == 0:
		return o.none(c)
	case o.Verb == "list":
		return o.list(found, c.Now)
	case unsure || len(found) > 1 && o.Verb != "cancel_all" || !ch.sure(found[0]):
		return o.askWhich(found, c.Now)
	case o.Verb == "change":
		return o.change(c, found[0])
	}
	return o.cancel(found, ch, c.Now)
}

func (o order) reply(text string) skill.Plan {
	return skill.Plan{Skill: o.Kind + "." + o.Verb, Slots: skill.Slots{Label: o.Label}, Answer: skill.Answer{Reply: text}}
}

func (o order) ask(what, question string) skill.Plan {
	plan := o.reply(question)
	o.Asks = what
	plan.Status, plan.Focus = skill.Asked, o
	return plan
}

func (o order) refuse(text string) skill.Plan {
	o.Label = ""
	plan := o.reply(text)
	plan.Status = skill.Failed
	return plan
}

func (o order) askWhich(found []Entry, now time.Time) skill.Plan {
	o.IDs, o.Which = ids(found), ""
	if len(found) == 1 {
		return o.ask("which", "Do you mean the "+found[0].describe(now)+"?")
	}
	return o.ask("which", "Which one? "+describeAll(found, now))
}

func (o order) none(c router.Call) skill.Plan {
	all := order{Kind: o.Kind}.candidates(c)
	if len(all) == 0 {
		return o.reply("You have no " + o.Kind + "s.")
	}
	return o.reply("You have no such " + o.Kind + ". The next is the " + all[0].describe(c.Now) + ".")
}

func describeAll(found []Entry, now time.Time) string {
	var said []string
	for _, e := range found[:min(len(found), mostSaid)] {
		said = append(said, phrase.Capital(strings.TrimPrefix(strings.TrimPrefix(e.describe(now), "alarm for "), "reminder "))+".")
	}
	if len(found) > mostSaid {
		said = append(said, fmt.Sprintf("And %d more.", len(found)-mostSaid))
	}
	return strings.Join(said, " ")
}

func (o order) list(found []Entry, now time.Time) skill.Plan {
	plan := o.reply("You have " + phrase.Count(len(found), o.Kind) + ". " + describeAll(found, now))
	plan.Slots.At, plan.Focus = found[0].At, order{IDs: ids(found)}
	return plan
}

// cancel removes the entries. Of a repeating one, a named day is only skipped.
func (o order) cancel(found []Entry, ch choice, now time.Time) skill.Plan {
	day, skipping := ch.oneDay()
	end := day.AddDate(0, 0, 1).Add(-time.Second)
	if !ch.until.IsZero() {
		day, end, skipping = ch.from, ch.until.Add(-time.Second), true
	}
	for _, e := range found {
		if skipping && e.Repeat != nil && e.At.Before(day) {
			return o.refuse("That one repeats " + e.When(now) + ", and I can only skip its next day. Ask me nearer the time, or cancel it altogether.")
		}
	}
	plan := o.reply("Cancelled the " + found[0].describe(now) + ".")
	switch next := found[0].after(end); {
	case o.Verb == "cancel_all":
		plan.Reply = "Cancelled " + phrase.Count(len(found), o.Kind) + `. Say "undo" if that was a mistake.`
	case skipping && !next.IsZero():
		plan.Reply = "Skipping it. It rings next " + phrase.SayMoment(next, now) + "."
	}
	if o.Verb == "cancel_all" && skipping && slices.ContainsFunc(found, func(e Entry) bool { return e.Repeat != nil }) {
		plan.Reply += " Those that repeat go on afterwards."
	}
	plan.Slots = skill.Slots{At: found[0].At, Label: found[0].Label}
	plan.Act = func(tx *audit.Tx) (err error) {
		for _, e := range found {
			if !skipping {
				e.Repeat = nil
			}
			err = errors.Join(err, e.passTo(tx, end))
		}
		return err
	}
	return plan
}

// snooze rings again what has just rung. A repeating entry keeps its own schedule.
func snooze(c router.Call) (skill.Plan, bool) {
	e, ok := justRang(c.Log, c.Now, snoozeWithin)
	if !ok {
		return skill.Plan{Answer: skill.Answer{Reply: "Nothing has rung that I could snooze."}}, strings.Contains(pattern.Plain(c.Text), "snooze")
	}
	if !strings.Contains(pattern.Plain(c.Text), "snooze") && c.Now.Sub(e.At) > dismissWithin {
		return skill.Plan{}, false
	}
	o := order{Kind: e.Kind, Verb: "snooze"}
	length := snoozeFor
	if found := phrase.Moments(c.Text, c.Now); len(found) > 0 && found[0].HasTime {
		length = found[0].Time.Sub(c.Now)
	} else if found := phrase.Durations(c.Text); len(found) > 0 {
		length = found[0].Value
	} else if found := phrase.Numbers(c.Text); len(found) > 0 {
		length = time.Duration(min(found[0].Value, 1e6) * float64(time.Minute))
	}
	if length < time.Second || length > 7*24*time.Hour {
		return o.refuse("I can snooze for a week at most. Say how long, as in \"snooze for 5 minutes\"."), true
	}
	e.ID, e.At, e.Repeat, e.Dated = audit.NewID(), c.Now.Add(length).Truncate(time.Second), nil, false
	plan := o.stored("Snoozed for "+phrase.SayDuration(length)+".", e)
	put := plan.Act
	plan.Slots.Seconds = length.Seconds()
	plan.Act = func(tx *audit.Tx) error { return errors.Join(put(tx), rung.Delete(tx, lastRung)) }
	return plan, true
}

// dismiss acknowledges a ring, and changes nothing.
func dismiss(c router.Call) (skill.Plan, bool) {
	e, ok := justRang(c.Log, c.Now, dismissWithin)
	plan := order{Kind: e.Kind, Verb: "dismiss"}.reply("OK.")
	if again, repeats := entries.Get(c.Log, e.ID); repeats {
		plan.Reply = "OK. It rings again " + phrase.SayMoment(again.At, c.Now) + "."
	}
	return plan, ok
}
