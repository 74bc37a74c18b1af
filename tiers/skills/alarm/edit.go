package alarm

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"max/audit"
	"max/internal/phrase"
)

var errGone = errors.New("it has already rung or been cancelled")

// Cancel removes one alarm or reminder in a commit of its own.
func Cancel(log *audit.Log, actor, id string) error {
	e, ok := entries.Get(log, id)
	if !ok {
		return errGone
	}
	entry := audit.Entry{Actor: actor, Action: e.Kind + ".cancel", What: "Cancelled the " + e.describe(time.Now()) + ".", Why: "Removed from the list"}
	_, err := log.Commit(entry, func(tx *audit.Tx) error { return entries.Delete(tx, id) })
	return err
}

// Save adds an alarm or reminder, or with an id changes one, in a commit of its own.
// when is in the person's words, such as "every weekday 6:30"; empty keeps the old time.
func Save(log *audit.Log, actor, id, kind, label, when string) error {
	e, known := entries.Get(log, id)
	label, now, verb := strings.TrimSpace(label), time.Now(), ".change"
	switch {
	case id != "" && !known:
		return errGone
	case kind != alarm && kind != reminder:
		return fmt.Errorf("%q is neither an alarm nor a reminder", kind)
	case utf8.RuneCountInString(label) > longestLabel || len(when) > longestLabel:
		return fmt.Errorf("the text is longer than %d characters; shorten it", longestLabel)
	case id == "" && len(entries.All(log)) >= mostEntries:
		return fmt.Errorf("there are already %d alarms and reminders; cancel some first", mostEntries)
	case id == "":
		e.ID, verb = audit.NewID(), ".set"
	}
	if label != e.Label {
		e.Link = ""
	}
	e.Kind, e.Label = kind, label
	if !known || strings.TrimSpace(when) != "" {
		m, err := typedMoment(kind, when, now)
		if err != nil {
			return err
		}
		e.At, e.Repeat, e.Dated, e.Zone = m.Time.Truncate(time.Second), m.Repeat, m.HasDate, now.Location().String()
	}
	entry := audit.Entry{Actor: actor, Action: kind + verb, What: "Saved the " + e.describe(now) + ".", Why: "Edited in the list"}
	_, err := log.Commit(entry, func(tx *audit.Tx) error { return entries.Put(tx, e.ID, e) })
	return err
}

func typedMoment(kind, when string, now time.Time) (phrase.Moment, error) {
	o := order{Kind: kind, When: []string{timeAnswer(when, now)}}
	found := o.moments(now)
	if len(found) == 0 || !timed(found[0], kind) {
		return phrase.Moment{}, errors.New(`that has no time of day; write it like "tomorrow at 7" or "every weekday 6:30"`)
	}
	m := o.settle(found[0], now)
	if question := o.lacks(m, now); question != "" {
		return m, errors.New(question)
	}
	return m, nil
}
