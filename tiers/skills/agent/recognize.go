package agent

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/agent/parse"
	"max/tiers/understanding"
)

// This file tells a goal from a plain request.

const (
	// afterParts outranks a phrasing with free text in it, and yields to several that are joined.
	afterParts = beforeParts - 0.02

	// How probable the classifier finds a goal.
	plainlyGoal, maybeGoal, barelyGoal = 0.7, 0.25, 0.02

	longestLook = 5 * time.Second
)

// plainClasses are those of the requests whose object may describe something.
var plainClasses = []string{
	"list.add", "reminder.set", "alarm.set", "timer.set", "calendar.add", "calendar.manage", "note.add",
	"draft.write", "mail.write",
}

// recognizeGoal keeps a goal whole, though it or each of its clauses could pass for a request.
func (a *agent) recognizeGoal(in understanding.Input) (*understanding.Reading, understanding.Confidence) {
	if dictates(in.Said) || len(in.Said) > longestGoal {
		return nil, 0
	}
	known := a.known(in.Context, in.Now)
	said := parse.Punctuated(in.Said)
	if steps := parse.Goal(said, known); steps != nil {
		if a.isAnchored(in, steps) {
			return nil, 0
		}
		return understanding.Call(startAction, startArgs{Goal: in.Said}), beforeParts
	}
	if a.sumIn(in, in.Said, in.Now) != nil {
		return understanding.Call(startAction, startArgs{Goal: in.Said}), beforeParts
	}
	odds := in.Odds(startAction)
	if steps, asked := parse.Branching(said, known); steps != nil && (asked || odds >= maybeGoal) {
		return understanding.Call(startAction, startArgs{Goal: in.Said}), beforeParts
	}
	if in.Class = startAction; odds < barelyGoal {
		return nil, 0
	}
	plan, reading := a.planOf(in), understanding.Call(startAction, startArgs{Goal: in.Text})
	switch {
	case !plan.Depends():
	case odds >= plainlyGoal, plan.Keeps(),
		(plan.LooksFirst || plan.Conditional && in.Likeliest() == startAction) && odds >= maybeGoal:
		return reading, beforeParts
	case plan.Whole && isSupplied(in, plan, known):
		return reading, afterParts
	case odds >= maybeGoal && isRatherPlain(in, plan) && !plan.Conditional:
		deeds := slices.DeleteFunc(plan.Steps, func(s goal.Step) bool { return !s.IsDeed() })
		if len(deeds) == 1 && hasOwnTime(deeds[0]) { // the other words only give the reason
			return a.readAs(in, deeds[0].Kind.Action()), understanding.Hinted
		}
	}
	return nil, 0
}

// sumIn gives the steps of a question that the person's own figures work out, or else none.
func (a *agent) sumIn(ctx context.Context, text string, now time.Time) []goal.Step {
	if !find.MayBeASum(text) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, longestLook)
	defer cancel()
	subject, need := parse.Question(text), goal.Need{Want: goal.Words}
	if len(subject.Asks) == 0 || !a.finder.WorksOut(ctx, subject, now) {
		return nil
	}
	return []goal.Step{{Kind: goal.Find, Subject: subject, Need: need}, {Kind: goal.Tell, Need: need}}
}

// isRatherPlain reports whether a sentence that recognizeGoal has passed over is another skill's.
func isRatherPlain(in understanding.Input, plan goal.Plan) bool {
	rivals := func(class string) bool { return in.Odds(class) >= maybeGoal }
	unsure := in.Odds(startAction) < plainlyGoal && !plan.LooksFirst
	return unsure && plan.Depends() && slices.ContainsFunc(plainClasses, rivals)
}

// complete takes a phrasing that leaves out a length or a date, if that can be looked up: "set a timer
// for the flapjacks".
func (a *agent) complete(in understanding.Input) *understanding.Reading {
	lacks := in.Class == goal.Timer.Action() || in.Class == goal.Event.Action()
	if !lacks || parse.Goal(in.Said, a.known(in, in.Now)) == nil {
		return nil
	}
	return understanding.Call(startAction, startArgs{Goal: in.Said})
}

// known glances at the person's things, with no reading model.
func (a *agent) known(ctx context.Context, now time.Time) parse.Known {
	return func(subject goal.Subject, need goal.Need) bool {
		ctx, cancel := context.WithTimeout(ctx, longestLook)
		defer cancel()
		return a.finder.Has(ctx, subject, need, now)
	}
}

// isSupplied reports whether what the tagger would have found first is a description.
func isSupplied(in understanding.Input, plan goal.Plan, known parse.Known) bool {
	i := slices.IndexFunc(plan.Steps, func(s goal.Step) bool { return s.Kind == goal.Find })
	switch {
	case i < 0 || slices.ContainsFunc(plan.Steps, hasOwnTime):
		return false
	case in.Likeliest() == startAction && known(plan.Steps[i].Subject, plan.Steps[i].Need):
		return true
	}
	return slices.Contains(plainClasses, in.Likeliest()) && parse.Describes(plan.Steps[i], known)
}

// hasOwnTime reports whether a reminder or an event could do without what is found.
func hasOwnTime(s goal.Step) bool {
	return s.When != "" && (s.Need.Want == goal.Words || s.Need.Want == "")
}

// isAnchored reports whether a reminder's own skill knows the time that it counts from: a fact's,
// an event's, or one that has just been spoken of.
func (a *agent) isAnchored(in understanding.Input, steps []goal.Step) bool {
	deed := steps[len(steps)-1]
	if len(steps) > 2 || len(deed.Shifts) == 0 || deed.Kind == goal.Event || len(goal.Clauses(in.Text)) > 1 {
		return false
	}
	if in.Likeliest() != deed.Kind.Action() || a.finder.InPapers(in, steps[0].Subject, steps[0].Need, in.Now) {
		return false
	}
	var args struct{ At time.Time }
	plain := a.readAs(in, deed.Kind.Action())
	return plain != nil && plain.Ask == nil && json.Unmarshal(plain.Call.Args, &args) == nil && args.At.After(in.Now)
}

func (a *agent) readAs(in understanding.Input, class string) *understanding.Reading {
	request := understanding.Request{Sentence: in.Sentence, Now: in.Now, Dialogue: in.Dialogue}
	return a.finder.Understanding.ReadAs(in.Context, request, class)
}
