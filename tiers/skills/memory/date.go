package memory

import (
	"time"

	"max/internal/phrase"
	"max/tiers/skills/memory/english"
	"max/tiers/understanding"
)

// DateOf gives the next date that "her birthday", "the MOT" or "that" stands for, from the facts
// and the current topic. It has a time of day only if its source does.
func (m *Memory) DateOf(in understanding.Input, words string) (time.Time, bool) {
	v := m.viewFor(in)
	if v == nil {
		return time.Time{}, false
	}
	q := english.Ask("when is " + english.Resolve(words, personIn(in), ""))
	if len(q.Words.Terms()) == 0 {
		return v.dateOfTopic(in)
	}
	q.Personal = true
	hits := v.find(q, true)
	if len(hits) != 1 { // of two birthdays, neither is meant for sure
		return time.Time{}, false
	}
	return v.nextDate(hits[0].Statement, hits[0].From)
}

func (v *view) dateOfTopic(in input) (time.Time, bool) {
	last := lastExchange(in)
	basis := basisOf(last)
	switch entries := v.entries(basis.Facts...); {
	case len(entries) == 1:
		return v.nextDate(entries[0].Statement, entries[0].From)
	case len(basis.Quotes) == 1: // the reply has the passage's "tomorrow" as a date
		return v.nextDate(last.Reply, v.now)
	}
	return last.Slots.At, last.Slots.At.After(v.now)
}

// nextDate reads the one date in a text that was written at that time. A birthday or the like
// comes round again; any other date that has passed is none.
func (v *view) nextDate(text string, written time.Time) (time.Time, bool) {
	if written.After(v.now) {
		written = v.now
	}
	dates := filter(phrase.Moments(text, written.In(v.now.Location())), func(m phrase.Moment) bool {
		return m.HasDate && !m.Time.IsZero()
	})
	if len(dates) != 1 {
		return time.Time{}, false
	}
	date := dates[0].Time
	if dates[0].Repeat != nil && !written.Equal(v.now) {
		return v.nextDate(text, v.now)
	}
	passed := func() bool { return phrase.DaysBetween(v.now, date) < 0 }
	for years := 1; english.Split(text).Has("yearly") && passed(); years++ {
		date = dates[0].Time.AddDate(years, 0, 0)
	}
	return date, !passed()
}
