package alarm

import (
	"errors"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/tiers/actions"
)

// Listed is the entries that were asked about, soonest first.
type Listed struct {
	Entries
	kind string
}

// Reply implements actions.Result.
func (l Listed) Reply(now time.Time) actions.Reply {
	if len(l.All) == 0 {
		return actions.Reply{Text: "You have no " + l.kind + "s."}
	}
	text := "You have " + phrase.Count(len(l.All), l.kind) + ". " + describeAll(l.All, now)
	if only := l.All[0]; len(l.All) == 1 && only.Repeat != nil {
		text += " It rings next " + phrase.SayMoment(only.At, now) + "."
	}
	return actions.Reply{Text: text, Refs: refs(l.All)}
}

func (f family) list(c actions.Context, args selection) (*actions.Outcome[Listed], error) {
	found := args.among(f.pending(), c.Now)
	if len(found) == 0 && len(f.pending()) > 0 {
		return nil, f.none(args.pick, c.Now)
	}
	return actions.Answer(Listed{Entries: entriesOf(found...), kind: f.kind}), nil
}

type changeArgs struct {
	ID       string  `json:"id,omitempty" jsonschema:"its id"`
	Label    *string `json:"label,omitempty" jsonschema:"with an id, its new label; otherwise words of its label"`
	Which    string  `json:"which,omitempty" jsonschema:"its old time or day in words"`
	NewLabel string  `json:"new_label,omitempty" jsonschema:"its new label"`
	timing
}

// Changed is an entry as a change has left it.
type Changed struct {
	Entries
	renamed bool
}

// Reply implements actions.Result.
func (c Changed) Reply(now time.Time) actions.Reply {
	e := c.All[0]
	name := e.Name()
	if e.Kind == reminder && e.Link == "" && e.Label != "" {
		name = `reminder "` + e.subject() + `"`
	}
	text := "OK. The " + name + " is now " + readBack(e, false, now) + "."
	if c.renamed {
		text = "OK. It's now the " + e.describe(now) + "."
	}
	return actions.Reply{Text: text, Refs: refs(c.All)}
}

func (f family) change(c actions.Context, args changeArgs) (*actions.Outcome[Changed], error) {
	p := pick{ID: args.ID, Which: args.Which}
	if args.ID == "" && args.Label != nil {
		p.Label, args.Label = *args.Label, nil
	}
	found := p.among(f.pending(), c.Now)
	if len(found) == 0 {
		return nil, f.none(p, c.Now)
	}
	if q := p.doubts(found, c.Now); q != nil {
		q.Call = actions.NewCall("", args)
		return nil, actions.Ask(*q)
	}
	args.ID = found[0].ID
	e, err := args.applied(found[0], c.Now)
	if err != nil {
		return nil, err
	}
	result := Changed{Entries: entriesOf(e), renamed: e.Label != found[0].Label}
	return actions.Commit(result, func(tx *audit.Tx) error {
		if _, waits := entries.Get(tx, e.ID); !waits {
			return f.none(pick{ID: e.ID}, c.Now)
		}
		return entries.Put(tx, e.ID, e)
	}), nil
}

func (a changeArgs) applied(e Entry, now time.Time) (Entry, error) {
	label := a.Label
	if a.NewLabel != "" {
		label = &a.NewLabel
	}
	untimed := a.At.IsZero() && a.Repeat == "" && strings.TrimSpace(a.When) == ""
	if label == nil && untimed {
		return e, doubt{question: "To what time?"}.ask(a)
	}
	if label != nil && strings.TrimSpace(*label) != e.Label {
		if err := checkLabel(*label); err != nil {
			return e, err
		}
		e = e.relabelled(*label)
	}
	if untimed {
		return e, nil
	}
	e, err := a.typed(e, now)
	if err != nil {
		return e, err
	}
	e, unsure := e.retimed(a.When, now)
	if unsure != nil {
		return e, unsure.ask(a)
	}
	return e, nil
}

// relabelled keeps the link if the new label begins as the old one did.
func (e Entry) relabelled(label string) Entry {
	oldFirst, _, _ := strings.Cut(e.Label, " ")
	newFirst, _, _ := strings.Cut(label, " ")
	if oldFirst == newFirst {
		return e.labelled(e.Link, label)
	}
	return e.labelled("", label)
}

// Cancelled is the entries that were removed, or that skip some days.
type Cancelled struct {
	Entries
	// Next is when the first rings again, if it only skips.
	Next time.Time `json:"next,omitzero"`

	several, skipping bool
}

// Reply implements actions.Result.
func (c Cancelled) Reply(now time.Time) actions.Reply {
	first := c.All[0]
	reply := actions.Reply{Text: "Cancelled the " + first.describe(now) + ".", Refs: refs(c.All)}
	if c.several {
		reply.Skill = first.Kind + ".cancel_all"
	}
	switch {
	case len(c.All) == 1 && !c.Next.IsZero():
		reply.Text = "Skipping it. It rings next " + phrase.SayMoment(c.Next, now) + "."
	case c.several:
		reply.Text = "Cancelled " + phrase.Count(len(c.All), first.Kind) + `. Say "undo" if that was a mistake.`
		if c.skipping && slices.ContainsFunc(c.All, func(e Entry) bool { return e.Repeat != nil }) {
			reply.Text += " Those that repeat go on afterwards."
		}
	}
	return reply
}

// cancel removes the entries. Of a repeating one, a named day or week is only skipped.
func (f family) cancel(c actions.Context, args selection) (*actions.Outcome[Cancelled], error) {
	found := args.among(f.pending(), c.Now)
	if len(found) == 0 {
		return nil, f.none(args.pick, c.Now)
	}
	if err := args.settle(found, c.Now); err != nil {
		return nil, err
	}
	period, skipping := daysOf(args.Which, c.Now)
	end := period.Until.Add(-time.Second)
	for _, e := range found {
		if _, rings := e.FirstIn(period); skipping && !rings {
			return nil, actions.Refuse(actions.NotFound, "That one doesn't ring %s.", period.Name)
		}
		if skipping && e.Repeat != nil && e.At.Before(period.From) {
			return nil, actions.Refuse(actions.Invalid, "That one repeats %s, and I can only skip its next day. "+
				"Ask me nearer the time, or cancel it altogether.", e.When(c.Now))
		}
	}
	result := Cancelled{Entries: entriesOf(found...), several: args.All, skipping: skipping}
	if skipping {
		result.Next = found[0].after(end)
	}
	return actions.Commit(result, func(tx *audit.Tx) (err error) {
		for _, e := range found {
			if !skipping {
				e.Repeat = nil
			}
			err = errors.Join(err, e.passTo(tx, end))
		}
		return err
	}), nil
}

func (f family) cancelAll(c actions.Context, args selection) (*actions.Outcome[Cancelled], error) {
	args.All = true
	return f.cancel(c, args)
}
