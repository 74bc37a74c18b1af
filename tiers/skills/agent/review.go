package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/agent/parse"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// This file keeps a single request's skill from taking a goal for its own.

// kindOfFamily is the deed that each family of actions answers for.
var kindOfFamily = map[string]goal.Kind{
	"list": goal.Add, "reminder": goal.Remind, "alarm": goal.Remind, "timer": goal.Timer,
	"calendar": goal.Event, "note": goal.Note,
}

// review makes a goal of a sentence whose reading leaves a request out, or keeps words that are no
// plain literal. If it makes no sense as a goal either, MAX asks.
func (a *agent) review(in understanding.Input, won understanding.Meaning) *understanding.Reading {
	_, keeps := kindOfFamily[turn.Family(won.Class)]
	keeps = keeps || won.Guessed || won.Class == goal.Draft.Action() || !strings.Contains(won.Class, ".")
	answers := in.Dialogue.Open != nil && in.Dialogue.Open.Argument != "" && in.Dialogue.Open.Call.Action == won.Class
	if !keeps || answers || won.Class == startAction || dictates(in.Said) || len(in.Said) > longestGoal {
		return nil
	}
	wipes := won.Class == "list.clear" || won.Class == "list.delete"
	if wipes && won.Guessed && parse.PicksSome(in.Said) {
		whole := won.Readings[0]
		whole.Check = "Do you mean the whole list?"
		return &whole
	}
	isUnfit := func(r understanding.Reading) bool { return keptAmiss(in.Said, r.Call) != "" }
	unfit := slices.IndexFunc(won.Readings, isUnfit)
	if unfit < 0 && !asksTwice(won.Readings) && (won.Confidence >= beforeParts || !leavesOut(in.Said, won.Readings)) {
		return nil
	}
	if a.plan(in, in.Said, in.Now).Framed {
		return understanding.Call(startAction, startArgs{Goal: in.Said})
	}
	if unfit < 0 {
		return nil
	}
	return questioned(in.Said, won.Readings[unfit].Call)
}

// asksTwice reports whether a draft, which waits for a yes, stands beside a request that may ask for its
// time. A turn can leave only one question open.
func asksTwice(readings []understanding.Reading) bool {
	has := func(kind goal.Kind) bool {
		calls := func(r understanding.Reading) bool { return r.Call.Action == kind.Action() }
		return slices.ContainsFunc(readings, calls)
	}
	return has(goal.Draft) && (has(goal.Remind) || has(goal.Alarm) || has(goal.Event))
}

// leavesOut reports whether the words have more requests of some kind than were read.
func leavesOut(text string, readings []understanding.Reading) bool {
	asked := parse.Requests(text)
	left := slices.Clone(asked)
	for _, r := range readings {
		if r.Call.Action == goal.Move.Action() && len(deedOf(r.Call).Items) > 0 { // it takes off and puts on
			return false
		}
		kind := cmp.Or(kindOfFamily[turn.Family(r.Call.Action)], goal.Other)
		if family := turn.Family(r.Call.Action); family == "draft" || family == "mail" {
			kind = goal.Draft
		}
		if i := slices.Index(left, kind); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	framed := slices.ContainsFunc(left, func(kind goal.Kind) bool { return kind != goal.Other })
	return framed || len(left) > 0 && len(asked) > len(readings)
}

// deedOf is a call as the step that would make it.
func deedOf(call actions.Call) goal.Step {
	var args struct {
		Label, List string
		Items       []string
	}
	_ = json.Unmarshal(call.Args, &args) // other arguments are passed over
	kind := kindOfFamily[turn.Family(call.Action)]
	return goal.Step{Kind: kind, Label: args.Label, List: args.List, Items: args.Items}
}

// keptAmiss is the words that a call would keep, if they are no plain literal.
func keptAmiss(said string, call actions.Call) string {
	deed := deedOf(call)
	if call.Action != deed.Kind.Action() {
		return ""
	}
	return cmp.Or(parse.NoLiteral(deed), parse.Clipped(said, deed.Items))
}

// questioned has the person say what to keep. Their answer is kept as it stands.
func questioned(said string, call actions.Call) *understanding.Reading {
	lead := "I can't tell whether “" + keptAmiss(said, call) + "” is meant word for word, so I changed nothing. "
	reading := &understanding.Reading{Call: call}
	if call.Action == goal.Add.Action() {
		return reading.Asking(actions.Question{
			Text: lead + "What goes on the list?", Takes: actions.Items, Argument: "items",
		})
	}
	return reading.Asking(actions.Question{Text: lead + "What should it say?", Takes: actions.Words, Argument: "label"})
}
