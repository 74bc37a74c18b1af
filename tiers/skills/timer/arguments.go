package timer

import (
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/dialogue"
)

// amount is a length of time, given in one of two ways.
type amount struct {
	Seconds  float64 `json:"seconds,omitempty" jsonschema:"the amount of time"`
	Duration string  `json:"duration,omitempty" jsonschema:"the same in words, such as 10 minutes"`
}

// value reads the amount, or asks for it. A bare number is in the unit given, if there is one.
func (a amount) value(question string, unit time.Duration) (time.Duration, error) {
	length := durationOf(a.Seconds)
	lengths, numbers := phrase.Durations(a.Duration), phrase.Numbers(a.Duration)
	switch {
	case a.Seconds != 0:
	case a.Duration == "":
		return 0, actions.Need("seconds", actions.Duration, question)
	case negative(a.Duration):
	case len(lengths) == 1:
		length = lengths[0].Value
	case len(numbers) != 1 || len(lengths) > 1:
		return 0, actions.Refuse(actions.Invalid,
			"That is not one length of time. Give it like 10 minutes, or 1 hour 30 minutes.")
	case unit == 0:
		return 0, actions.Ask(dialogue.UnitQuestion("seconds", numbers[0].Value))
	default:
		length = durationOf(numbers[0].Value * unit.Seconds())
	}
	if length <= 0 {
		return 0, actions.Refuse(actions.Invalid, "A length of time must be more than nothing.")
	}
	if length > longest {
		return 0, actions.Refuse(actions.Invalid,
			"That's too long. A timer runs for 30 days at most; set a reminder instead.")
	}
	return length, nil
}

// negative finds the sign of "-5 minutes", which the reader of lengths passes over.
func negative(text string) bool {
	return slices.ContainsFunc(phrase.Numbers(text), func(n phrase.Number) bool {
		return n.Value < 0 && (n.Start == 0 || text[n.Start-1] == ' ')
	})
}

// unitOf is the unit that "make that ten" means, or 0 if there is not just one timer to go by.
func unitOf(found []timer) time.Duration {
	if len(found) != 1 {
		return 0
	}
	switch length := durationOf(found[0].Seconds); {
	case length < time.Minute:
		return time.Second
	case length%time.Hour == 0:
		return time.Hour
	}
	return time.Minute
}

func checkedLabel(label string) (string, error) {
	if len(label) > longestLabel {
		return "", actions.Refuse(actions.Invalid, "That name is too long. Keep it to %d letters.", longestLabel)
	}
	return strings.TrimSpace(label), nil
}

// pick says which timers are meant. With one timer, it may be empty.
type pick struct {
	ID     string  `json:"id,omitempty" jsonschema:"the timer's id"`
	Label  string  `json:"label,omitempty" jsonschema:"the timer's name"`
	Length float64 `json:"length,omitempty" jsonschema:"the seconds that the timer was set for"`
	All    bool    `json:"all,omitempty" jsonschema:"every timer that fits"`
}

// among keeps the timers that fit. A part of a name will do, if no timer has just that name.
func (p pick) among(all []timer) []timer {
	fits := func(t timer) bool { return sameLabel(t.Label, p.Label) }
	if !slices.ContainsFunc(all, fits) {
		fits = func(t timer) bool { return stems(p.Label) != " " && mentions(t.Label, p.Label) }
	}
	return slices.DeleteFunc(all, func(t timer) bool {
		if p.ID != "" {
			return t.ID != p.ID
		}
		return p.Label != "" && !fits(t) || p.Length > 0 && t.Seconds != p.Length
	})
}

func sameLabel(a, b string) bool {
	return strings.TrimSuffix(pattern.Plain(a), "s") == strings.TrimSuffix(pattern.Plain(b), "s")
}

// missing is the error for a pick that fits no timer.
func (p pick) missing() error {
	switch {
	case p.ID != "":
		return actions.Refuse(actions.NotFound, "That timer is over.")
	case p.Label != "" || p.Length > 0:
		return actions.Refuse(actions.NotFound, "There's no %s.", nameOf(p.Label, p.Length))
	}
	return actions.Refuse(actions.NotFound, "No timers are running.")
}

// settle checks that the pick means the timers found, and asks which if it could mean any of several.
func (p pick) settle(found []timer, now time.Time) error {
	if len(found) == 0 {
		return p.missing()
	}
	if len(found) == 1 || p.All {
		return nil
	}
	q := actions.Question{Takes: actions.OneOf, Argument: "id", All: "all"}
	var names []string
	all := shown(found, now)
	for _, t := range all {
		name := t.name()
		namesake := func(other Timer) bool { return other.ID != t.ID && sameLabel(other.name(), t.name()) }
		if slices.ContainsFunc(all, namesake) {
			name += " with " + phrase.SayDuration(durationOf(t.Left)) + " left"
		}
		names = append(names, "the "+name)
		q.Choices = append(q.Choices, actions.Choice{ID: t.ID, Name: name, Words: nameOf("", t.Length)})
	}
	q.Text = "Which one? " + phrase.Capital(strings.Join(names, ", or ")) + "?"
	return actions.Ask(q)
}
