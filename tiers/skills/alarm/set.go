package alarm

import (
	"cmp"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
)

type setArgs struct {
	Label string `json:"label,omitempty" jsonschema:"what it is for, such as call the dentist"`
	Link  string `json:"link,omitempty" jsonschema:"the word before the label: to, that, about or for"`
	timing
	Wake bool `json:"wake,omitempty" jsonschema:"it is to wake someone, so a bare hour is in the morning"`
}

// Entries are the alarms or reminders that a result is about, with the slots of the first.
type Entries struct {
	All   []Entry   `json:"entries"`
	At    time.Time `json:"at,omitzero"`
	Label string    `json:"label"`
}

func entriesOf(all ...Entry) Entries {
	if len(all) == 0 {
		return Entries{All: []Entry{}}
	}
	return Entries{All: all, At: all[0].At, Label: all[0].Label}
}

// Made is the new entries: one for each time that was given.
type Made struct {
	Entries
	relative map[string]bool // by id: its time was given as a length from now
}

// Reply implements actions.Result.
func (m Made) Reply(now time.Time) actions.Reply {
	var times []string
	for _, e := range m.All {
		times = append(times, readBack(e, m.relative[e.ID], now))
	}
	first, when := m.All[0], phrase.Join(times)
	text := phrase.Capital(first.Name()) + " set for " + when
	switch {
	case first.Kind == reminder && first.Link == "" && first.Label != "":
		text = "I'll remind you " + when + ": " + first.subject()
	case first.Kind == reminder:
		text = strings.TrimSpace("I'll remind you " + when + " " + first.subject())
	case first.Link != "":
		text = "Alarm set for " + when + ", " + first.subject()
	}
	return actions.Reply{Text: text + ".", Refs: refs(m.All)}
}

func readBack(e Entry, relative bool, now time.Time) string {
	gap := e.At.Sub(now.Truncate(time.Second))
	switch {
	case e.Repeat != nil && strings.Contains(e.Repeat.Rule, "INTERVAL") && e.Repeat.Period() == 0:
		return e.When(now) + ", starting " + phrase.SayDay(e.At, now)
	case relative && e.Repeat == nil && e.Kind == reminder && gap < day/2:
		return "in " + phrase.SayDuration(gap)
	}
	return e.When(now)
}

var noSubject = pattern.Must(`nothing [in particular|special]|no (reason|label|subject)|
	just (remind me|a reminder|ring)|anything|whatever`)

func (f family) set(c actions.Context, args setArgs) (*actions.Outcome[Made], error) {
	if err := checkLabel(args.Label); err != nil {
		return nil, err
	}
	if args.Link != "" && !is(args.Link, linkWord) {
		return nil, actions.Refuse(actions.Invalid, "The link must be to, that, about or for.")
	}
	if f.kind == reminder && args.Link == "" {
		args = args.withTimeFromLabel(c.Now)
	}
	first := Entry{Kind: f.kind, Zone: c.Now.Location().String()}.labelled(args.Link, args.Label)
	waived := c.Via == actions.Control || is(args.Label, noSubject)
	if f.kind == reminder && first.Label == "" && !waived {
		return nil, askSubject(args)
	}
	made, err := f.timed(first, args, c.Now)
	if err != nil {
		return nil, err
	}
	if len(entries.All(f.log))+len(made.All) > mostEntries {
		return nil, actions.Refuse(actions.Invalid,
			"I keep %d alarms and reminders at most. Cancel some first.", mostEntries)
	}
	return actions.Commit(made, func(tx *audit.Tx) (err error) {
		for _, e := range made.All {
			err = errors.Join(err, entries.Put(tx, e.ID, e))
		}
		return err
	}), nil
}

func askSubject(args setArgs) error {
	q := actions.Question{Text: "What should I remind you about?", Takes: actions.Words, Argument: "label"}
	args.Label, args.Link = "", ""
	q.Call = actions.NewCall("", args)
	return actions.Ask(q)
}

// withTimeFromLabel moves a time at the end of the label to where it belongs, if no other was
// given. The answer to "What should I remind you about?" often has one.
func (a setArgs) withTimeFromLabel(now time.Time) setArgs {
	start := trailingTime(a.Label, now)
	untimed := a.When == "" && a.At.IsZero()
	if start < len(a.Label) && (untimed || start == 0) {
		a.Label, a.When = a.Label[:start], strings.TrimSpace(a.When+"\n"+a.Label[start:])
	}
	return a
}

func checkLabel(label string) error {
	if utf8.RuneCountInString(label) > longestLabel {
		return actions.Refuse(actions.Invalid,
			"That's too long: I keep %d characters at most. Put it in a note instead.", longestLabel)
	}
	return nil
}

// labelled gives the entry a label, which may begin with its own link.
func (e Entry) labelled(link, label string) Entry {
	e.Link, e.Label = strings.ToLower(link), strings.Trim(label, punctuation)
	if link == "" && e.Kind == reminder {
		e.Link, e.Label = splitLink(label)
	}
	if e.Label == "" || is(e.Label, noSubject) {
		e.Link, e.Label = "", ""
	}
	return e
}

// timed makes a copy of the entry for each time that the arguments give.
func (f family) timed(e Entry, args setArgs, now time.Time) (Made, error) {
	e, err := args.typed(e, now)
	if err != nil {
		return Made{}, err
	}
	if !args.At.IsZero() {
		e.ID = audit.NewID()
		e, unsure := e.retimed(args.When, now)
		if unsure != nil {
			return Made{}, unsure.ask(args)
		}
		return Made{Entries: entriesOf(e)}, nil
	}

	found, unsure := moments(args.When, now)
	switch {
	case unsure != nil:
		return Made{}, unsure.ask(args)
	case len(found) == 0 && f.kind == alarm:
		return Made{}, doubt{question: "For what time?"}.ask(args)
	case len(found) == 0:
		return Made{}, doubt{question: "When should I remind you?"}.ask(args)
	}
	var all []Entry
	relative := map[string]bool{}
	for _, m := range found {
		if f.kind == alarm {
			m = asAlarm(m, args, now)
		}
		e.ID, e.At, e.Repeat, e.Dated = audit.NewID(), m.Time.Truncate(time.Second), m.Repeat, m.HasDate
		if e, err = (timing{Repeat: args.Repeat}).typed(e, now); err != nil {
			return Made{}, err
		}
		if unsure := cmp.Or(lacksHour(m, f.kind, now), e.fault(now)); unsure != nil {
			return Made{}, unsure.ask(args)
		}
		all, relative[e.ID] = append(all, e), m.Relative
	}
	return Made{Entries: entriesOf(all...), relative: relative}, nil
}
