package alarm

import (
	"encoding/json"
	"errors"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/schedule"
)

const (
	usualSnooze   = 10 * time.Minute
	longestSnooze = 7 * day
)

// rung lists the alarms and reminders that have rung lately, oldest first: all, or only those that
// still ring. People snooze and silence both kinds in the same words.
func rung(state audit.State, now time.Time, ringingOnly bool) (found []Entry) {
	for _, ring := range schedule.Rings(state, now) {
		var e Entry
		ours := ring.Action == alarm+".ring" || ring.Action == reminder+".ring"
		if ours && (ring.Ringing(now) || !ringingOnly) && json.Unmarshal(ring.Thing, &e) == nil {
			found = append(found, e)
		}
	}
	return found
}

type snoozeArgs struct {
	pick
	All     bool      `json:"all,omitempty" jsonschema:"every one that is ringing"`
	Seconds float64   `json:"seconds,omitempty" jsonschema:"for how long; ten minutes unless given"`
	At      time.Time `json:"at,omitzero" jsonschema:"until when"`
	When    string    `json:"when,omitempty" jsonschema:"either of those in words"`
}

// Snoozed is the entries that will ring again.
type Snoozed struct {
	Entries
	Seconds float64 `json:"seconds"`

	named bool // others have rung too
}

// Reply implements actions.Result.
func (s Snoozed) Reply(now time.Time) actions.Reply {
	first, length := s.All[0], time.Duration(s.Seconds*float64(time.Second))
	text := "Snoozed for " + phrase.SayDuration(length)
	if length > 2*time.Hour {
		text = "Snoozed until " + first.When(now)
	}
	if s.named && first.Label != "" {
		text += ": the " + first.Name()
	}
	return actions.Reply{Text: text + ".", Skill: first.Kind + ".snooze", Refs: refs(s.All)}
}

// snooze rings again what has rung. A repeating entry keeps its own schedule.
func (f family) snooze(c actions.Context, args snoozeArgs) (*actions.Outcome[Snoozed], error) {
	lately := rung(f.log, c.Now, false)
	found := args.among(rung(f.log, c.Now, true), c.Now)
	if len(found) == 0 {
		found = args.among(lately, c.Now)
		found = found[max(0, len(found)-1):]
	}
	switch {
	case len(lately) == 0:
		return nil, actions.Refuse(actions.NotFound, "Nothing has rung that I could snooze.")
	case len(found) == 0:
		return nil, actions.Refuse(actions.NotFound, "Nothing like that has rung.")
	}
	if err := (selection{pick: args.pick, All: args.All}).settle(found, c.Now); err != nil {
		return nil, err
	}
	length, unsure := args.length(found[0], c.Now)
	if unsure != nil {
		return nil, unsure.ask(args)
	}
	if length < time.Second || length > longestSnooze {
		return nil, actions.Refuse(actions.Invalid,
			`I can snooze for a week at most. Say how long, as in "snooze for 5 minutes".`)
	}
	var again []Entry
	for _, e := range found {
		e.ID, e.At, e.Repeat, e.Dated = audit.NewID(), c.Now.Add(length).Truncate(time.Second), nil, false
		again = append(again, e)
	}
	oneOfSeveral := len(found) == 1 && len(lately) > 1
	result := Snoozed{Entries: entriesOf(again...), Seconds: length.Seconds(), named: oneOfSeveral}
	return actions.Commit(result, func(tx *audit.Tx) (err error) {
		for i, e := range again {
			err = errors.Join(err, schedule.Drop(tx, found[i].ID), entries.Put(tx, e.ID, e))
		}
		return err
	}), nil
}

func (a snoozeArgs) length(rang Entry, now time.Time) (time.Duration, *doubt) {
	switch {
	case a.Seconds != 0:
		return time.Duration(max(0, min(a.Seconds, 2*longestSnooze.Seconds())) * float64(time.Second)), nil
	case !a.At.IsZero():
		return a.At.Sub(now), nil
	case a.When == "":
		return usualSnooze, nil
	}
	words := readTime(a.When, now)
	if words.unknown != "" || len(words.moments) != 1 || words.moments[0].Repeat != nil {
		return 0, notFollowed(a.When)
	}
	m := words.moments[0]
	if m.HasTime || m.PartOfDay {
		return m.Time.Sub(now), nil
	}
	old := rang.At.In(now.Location())
	return atHour(m.Time, old.Hour(), old.Minute()).Sub(now), nil
}

// Dismissed is the entries that were silenced.
type Dismissed struct {
	Entries
	// Next is when the first rings again, if it repeats.
	Next time.Time `json:"next,omitzero"`
}

// Reply implements actions.Result.
func (d Dismissed) Reply(now time.Time) actions.Reply {
	reply := actions.Reply{Text: "OK.", Skill: d.All[0].Kind + ".dismiss", Refs: refs(d.All)}
	if len(d.All) == 1 && !d.Next.IsZero() {
		reply.Text = "OK. It rings again " + phrase.SayMoment(d.Next, now) + "."
	}
	return reply
}

func (f family) dismiss(c actions.Context, args selection) (*actions.Outcome[Dismissed], error) {
	found := args.among(rung(f.log, c.Now, true), c.Now)
	if len(found) == 0 {
		return nil, actions.Refuse(actions.NotFound, "No such %s is ringing.", f.kind)
	}
	again, _ := entries.Get(f.log, found[0].ID)
	return actions.Commit(Dismissed{Entries: entriesOf(found...), Next: again.At}, func(tx *audit.Tx) (err error) {
		for _, e := range found {
			err = errors.Join(err, schedule.Silence(tx, e.ID))
		}
		return err
	}), nil
}
