package timer

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

func (o order) plan(c router.Call) skill.Plan {
	if o.Verb == "cancel" && o.All {
		o.Verb = "cancel_all"
	}
	found := o.candidates(c.Log)
	if o.Amount == 0 && o.Count > 0 && o.Verb != "set" && len(found) == 1 {
		o.Amount = scale(o.Count, unitOf(found[0].length()))
	}
	plan := skill.Plan{Skill: "timer." + o.Verb, Slots: skill.Slots{Seconds: cmp.Or(o.Amount, o.Length).Seconds(), Label: o.Label}}
	if o.Amount == 0 && !o.lacksAmount() && o.Verb != "rename" {
		plan.Ending = skill.Closed
	}
	switch {
	case o.Amount > longest:
		plan.Answer = skill.Answer{Status: skill.Failed, Reply: "That's too long. A timer runs for 30 days at most; set a reminder instead."}
	case o.Verb != "set" && len(found) == 0:
		plan.Reply = o.none()
	case o.lacksAmount():
		plan.Answer = o.ask(o.howLong())
	case o.Verb == "set":
		plan.Answer = o.set(c)
	case o.Verb == "status":
		plan.Answer = status(found, c.Now)
	case len(found) > 1 && !o.All:
		plan.Answer = o.ask("Which one? " + phrase.Capital(strings.Join(each(found, func(t timer) string { return "the " + t.name() }), ", or ")) + "?")
	case o.Verb == "cancel" || o.Verb == "cancel_all":
		plan.Answer = cancel(found, o.All)
	default:
		plan.Answer = o.adjustAll(found, c.Now)
	}
	return plan
}

// unitOf is the unit that "make that ten" means for a timer of this length.
func unitOf(length time.Duration) time.Duration {
	switch {
	case length < time.Minute:
		return time.Second
	case length%time.Hour == 0:
		return time.Hour
	}
	return time.Minute
}

func (o order) ask(question string) skill.Answer {
	return skill.Answer{Status: skill.Asked, Reply: question, Focus: o}
}

func (o order) howLong() string {
	switch {
	case o.Count > 0:
		return fmt.Sprintf("%g seconds, minutes or hours?", o.Count)
	case o.Verb == "add" || o.Verb == "subtract":
		return "By how much?"
	}
	return "For how long?"
}

func (o order) none() string {
	if o.Label != "" || o.Length > 0 {
		return "There's no " + nameOf(o.Label, o.Length) + "."
	}
	if o.ID != "" {
		return "That timer is over."
	}
	return "No timers are running."
}

func (o order) set(c router.Call) skill.Answer {
	if len(timers.All(c.Log)) >= mostTimers {
		return skill.Answer{Status: skill.Failed, Reply: fmt.Sprintf("You have %d timers, which is my limit. Cancel one first.", mostTimers)}
	}
	t := timer{ID: audit.NewID(), Label: o.Label, Seconds: o.Amount.Seconds(), Ends: c.Now.Add(o.Amount)}
	reply := "Timer set, "
	if t.Label != "" {
		reply = phrase.Capital(t.name()) + ", "
	}
	return skill.Answer{Reply: reply + phrase.SayDuration(o.Amount) + ".", Focus: order{ID: t.ID},
		Act: func(tx *audit.Tx) error { return timers.Put(tx, t.ID, t) }}
}

func status(found []timer, now time.Time) skill.Answer {
	state := func(t timer) string {
		text := phrase.SayDuration(t.left(now)) + " left"
		if t.Label != "" || len(found) > 1 {
			text += " on the " + t.name()
		}
		if t.paused() {
			text += ", paused"
		}
		return text + "."
	}
	if len(found) == 1 {
		return skill.Answer{Reply: state(found[0]), Focus: focusOn(found)}
	}
	return skill.Answer{Reply: phrase.Count(len(found), "timer") + ". " + strings.Join(each(found, state), " ")}
}

func cancel(found []timer, all bool) skill.Answer {
	reply := "Cancelled: the " + found[0].name() + "."
	if all {
		reply = "Cancelled " + phrase.Count(len(found), "timer") + `. Say "undo" if that was a mistake.`
	}
	return skill.Answer{Reply: reply, Act: func(tx *audit.Tx) error {
		for _, t := range found {
			if err := timers.Delete(tx, t.ID); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (o order) adjustAll(found []timer, now time.Time) skill.Answer {
	var replies []string
	var changed []timer
	for _, t := range found {
		after, reply := o.adjust(t, now)
		if replies = append(replies, reply); after != t {
			changed = append(changed, t)
		}
	}
	answer := skill.Answer{Reply: strings.Join(replies, " "), Focus: focusOn(found)}
	if len(changed) == 0 {
		return answer
	}
	answer.Act = func(tx *audit.Tx) error {
		for _, t := range changed {
			current, ok := timers.Get(tx, t.ID)
			if !ok {
				return fmt.Errorf("the %s is over", t.name())
			}
			current, _ = o.adjust(current, now)
			if err := timers.Put(tx, t.ID, current); err != nil {
				return err
			}
		}
		return nil
	}
	return answer
}

// adjust returns the timer as the order leaves it, and what to say.
func (o order) adjust(t timer, now time.Time) (timer, string) {
	var done string
	switch left := t.left(now); {
	case o.Verb == "pause" && t.paused():
		done = "Already paused"
	case o.Verb == "pause":
		t.Paused, done = now, "Paused"
	case o.Verb == "resume" && !t.paused():
		done = "Already running"
	case o.Verb == "resume":
		t.Ends, t.Paused, done = now.Add(left), time.Time{}, "Resumed"
	case o.Verb == "add":
		t.Ends, done = t.Ends.Add(o.Amount), "Added "+phrase.SayDuration(o.Amount)
	case o.Verb == "subtract" && o.Amount >= left:
		done = "That's more than remains"
	case o.Verb == "subtract":
		t.Ends, done = t.Ends.Add(-o.Amount), "Took off "+phrase.SayDuration(o.Amount)
	case o.Verb == "rename":
		t.Label, done = o.NewName, "Renamed"
	default: // change and restart count down anew
		length := cmp.Or(o.Amount, t.length())
		t.Seconds, t.Ends, t.Paused = length.Seconds(), now.Add(length), time.Time{}
		return t, "OK. " + phrase.Capital(strings.TrimSpace(t.Label+" timer")) + ", " + phrase.SayDuration(length) + " from now."
	}
	return t, fmt.Sprintf("%s. The %s has %s left.", done, strings.TrimSpace(t.Label+" timer"), phrase.SayDuration(t.left(now)))
}

func focusOn(found []timer) any {
	if len(found) != 1 {
		return nil
	}
	return order{ID: found[0].ID}
}

func each(found []timer, word func(timer) string) []string {
	texts := make([]string, len(found))
	for i, t := range found {
		texts[i] = word(t)
	}
	return texts
}
