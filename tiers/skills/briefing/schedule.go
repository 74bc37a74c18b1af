package briefing

import (
	"context"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/schedule"
)

// Schedule is when the briefing is given unasked. There is at most one. Its JSON is a stored format.
type Schedule struct {
	At     time.Time      `json:"at,omitzero" jsonschema:"the next time; absent if none is scheduled"`
	Repeat *phrase.Repeat `json:"repeat,omitempty"`
}

const (
	schedules  = audit.Table[Schedule]("briefing")
	scheduleID = "briefing"

	longestWhen   = 200
	gatherTimeout = 5 * time.Second
)

func (s Schedule) when(now time.Time) string {
	if s.Repeat != nil {
		return phrase.SayRepeat(*s.Repeat)
	}
	return phrase.SayMoment(s.At.In(now.Location()), now)
}

// Reply implements actions.Result.
func (s Schedule) Reply(now time.Time) actions.Reply {
	if s.At.IsZero() {
		return actions.Reply{Text: "No briefing is scheduled."}
	}
	return actions.Reply{Text: "I'll give your briefing " + s.when(now) + "."}
}

func (b briefer) status(actions.Context, actions.None) (*actions.Outcome[Schedule], error) {
	s, _ := schedules.Get(b.log, scheduleID)
	return actions.Answer(s), nil
}

type scheduleArgs struct {
	When  string    `json:"when,omitempty" jsonschema:"in words, such as every weekday at 7"`
	At    time.Time `json:"at,omitzero" jsonschema:"a single time, in place of when"`
	Daily bool      `json:"daily,omitempty" jsonschema:"a time with no day repeats every day"`
}

// Scheduled is a new schedule, with the one that it replaces.
type Scheduled struct {
	Schedule
	Before *Schedule `json:"before,omitempty"`
}

// Reply implements actions.Result.
func (s Scheduled) Reply(now time.Time) actions.Reply {
	reply := s.Schedule.Reply(now)
	if s.Before != nil && s.Before.when(now) != s.when(now) {
		reply.Text = strings.TrimSuffix(reply.Text, ".") + ", instead of " + s.Before.when(now) + "."
	}
	return reply
}

func (b briefer) schedule(c actions.Context, args scheduleArgs) (*actions.Outcome[Scheduled], error) {
	result := Scheduled{Schedule: Schedule{At: args.At}}
	before, had := schedules.Get(b.log, scheduleID)
	if had {
		result.Before = &before
	}
	if args.When != "" || args.At.IsZero() {
		var err error
		if result.Schedule, err = args.schedule(before, c.Now); err != nil {
			return nil, err
		}
	}
	if !result.At.After(c.Now) {
		return nil, actions.Refuse(actions.Invalid, "That time has passed.")
	}
	return actions.Commit(result, func(tx *audit.Tx) error {
		return schedules.Put(tx, scheduleID, result.Schedule)
	}), nil
}

var lateInDay = pattern.Must(`afternoon|evening|night`)

func (a scheduleArgs) schedule(before Schedule, now time.Time) (Schedule, error) {
	if len(a.When) > longestWhen {
		return Schedule{}, actions.Refuse(actions.Invalid, "That's too long for a time.")
	}
	var m phrase.Moment
	for i, line := range strings.Split(a.When, "\n") { // each answer to a question is a line
		found := phrase.Moments(line, now)
		if i > 0 && len(found) == 0 {
			found = phrase.Moments("at "+line, now)
		}
		switch {
		case len(found) > 1:
			return Schedule{}, actions.Refuse(actions.Invalid, "I keep one time for the briefing.")
		case len(found) == 1 && len(m.Spans) == 0:
			m = found[0]
		case len(found) == 1:
			m = found[0].With(m)
		}
	}
	if m.Repeat != nil && m.Repeat.Period() > 0 {
		return Schedule{}, actions.Refuse(actions.Invalid, "I give the briefing once a day at most.")
	}
	if !m.HasTime {
		return Schedule{}, actions.Need("when", actions.Moment, "At what time?")
	}
	if !m.HasMeridiem && !m.Relative { // from 4 to 11 o'clock, a briefing is a morning one
		m = m.Assume(m.Time.Hour()%12 < 4 || pattern.NewSentence(a.When, nil).Has(lateInDay))
	}
	repeat := m.Repeat
	switch bare := repeat == nil && !m.HasDate && !m.Relative; {
	case bare && a.Daily && before.Repeat == nil:
		repeat = &phrase.Repeat{Rule: "FREQ=DAILY", Start: m.Time.Format(time.DateTime)}
	case bare && before.Repeat != nil:
		repeat = new(before.Repeat.At(m.Time, now))
	}
	if repeat == nil {
		return Schedule{At: m.Time}, nil
	}
	next, _ := repeat.Next(now) // one that has run out is refused as past
	return Schedule{At: next, Repeat: repeat}, nil
}

// Cancelled is the schedule that is gone.
type Cancelled struct {
	Before Schedule `json:"before"`
}

// Reply implements actions.Result.
func (c Cancelled) Reply(now time.Time) actions.Reply {
	return actions.Reply{Text: "Cancelled your briefing for " + c.Before.when(now) + "."}
}

func (b briefer) cancel(actions.Context, actions.None) (*actions.Outcome[Cancelled], error) {
	before, had := schedules.Get(b.log, scheduleID)
	if !had {
		return nil, actions.Refuse(actions.NotFound, "No briefing is scheduled.")
	}
	return actions.Commit(Cancelled{Before: before}, func(tx *audit.Tx) error {
		return schedules.Delete(tx, scheduleID)
	}), nil
}

// after is the zero time once the schedule has run out.
func (s Schedule) after(t time.Time) time.Time {
	if s.Repeat != nil {
		if next, ok := s.Repeat.Next(t); ok {
			return next
		}
	}
	return time.Time{}
}

func (b briefer) due(state audit.State) []schedule.Due {
	s, scheduled := schedules.Get(state, scheduleID)
	if !scheduled {
		return nil
	}
	return []schedule.Due{{
		ID:      scheduleID,
		At:      s.At,
		Action:  "briefing.ring",
		Title:   "Briefing",
		Text:    "It was time for your briefing.",
		Compose: b.compose,
		Again:   s.after,
		Done: func(tx *audit.Tx, now time.Time) error {
			if next := s.after(now); !next.IsZero() {
				return schedules.Put(tx, scheduleID, Schedule{At: next, Repeat: s.Repeat})
			}
			return schedules.Delete(tx, scheduleID)
		},
	}}
}

func (b briefer) compose(now time.Time) string {
	ctx, cancel := context.WithTimeout(context.Background(), gatherTimeout)
	defer cancel()
	caller := actions.Caller{Actor: audit.Max, Via: actions.Control}
	return b.gather(actions.Context{Context: ctx, Caller: caller, Now: now}).Reply(now).Text
}
