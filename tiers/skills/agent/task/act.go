package task

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"max/audit"
	"max/internal/problem"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/runs/trust"
	"max/tiers/skills/agent/delegate"
	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/goal"
)

// call is an action with its arguments filled in. Its JSON is a stored format.
type call struct {
	actions.Call
	// Deed follows "I couldn't", and Doubt is what the person must see before the call is made.
	Deed  string `json:"deed"`
	Doubt string `json:"doubt,omitempty"`
	// Said, if set, is reported in place of the action's reply.
	Said string `json:"said,omitempty"`
}

var deeds = map[goal.Kind]string{
	goal.Add:    "add to the list",
	goal.Remove: "take anything off the list",
	goal.Move:   "move anything",
	goal.Remind: "set the reminder",
	goal.Alarm:  "set the alarm",
	goal.Timer:  "start the timer",
	goal.Event:  "put it in your calendar",
	goal.Note:   "make the note",
	goal.Draft:  "write the draft",
	goal.Tell:   "tell you",

	goal.Remember: "remember it",
}

func deedOf(step goal.Step) string {
	if deed, named := deeds[step.Kind]; named {
		return deed
	}
	return "do “" + step.Words + "”"
}

// prepare turns a deed into calls, with what was found in their arguments.
func (w *workflow) prepare(c *runs.Context, s *State) (string, error) {
	step := s.take(c)
	uses := step.Need.Want != ""
	defer func() { s.Enclosed, s.Lacking = nil, "" }()
	if uses && s.Lost {
		c.Output = "What it needs was not found."
		s.couldNot(deedOf(step), "")
		return s.next(), nil
	}
	f := filling{workflow: w, State: s, ctx: c, step: step, now: time.Now()}
	calls, err := f.calls()
	if err != nil {
		c.Output = sentenceOf(err)
		s.couldNot(deedOf(step), c.Output)
	}
	for _, each := range calls {
		each.Deed, each.Doubt = deedOf(step), join(s.doubts(uses || step.Only != ""), each.Doubt)
		s.Pending = append(s.Pending, each)
		c.Output += each.Action + " " + string(each.Args) + "\n"
	}
	return s.next(), c.Err()
}

// act makes one call. Each is a step of its own, so one that waits repeats no other.
func (w *workflow) act(c *runs.Context, s *State) (string, error) {
	next := s.Pending[0]
	c.Input = next.Action + " " + string(next.Args)
	reply, err := w.perform(c, s, next)
	switch {
	case err != nil && c.Err() != nil:
		return "", c.Err()
	case errors.Is(err, runs.ErrPaused):
		return "", err
	case errors.Is(err, delegate.ErrRejected):
		c.Output = "You turned it down."
		s.tell(failed, "I didn't "+next.Deed+", as you said.")
		s.Lost = s.Lost || next.Doubt != ""
	case errors.Is(err, errDetail):
		c.Output = s.Question.Text
		s.tell(failed, "To "+next.Deed+", I need one more detail.")
	case err != nil:
		c.Output = sentenceOf(err)
		s.couldNot(next.Deed, c.Output)
	default:
		c.Output = reply
		s.tell(done, reply)
		s.confirm(next.Doubt)
	}
	s.Pending = s.Pending[1:]
	return s.next(), nil
}

func (w *workflow) perform(c *runs.Context, s *State, next call) (string, error) {
	if what, made := c.Changed(delegate.Key); made {
		return what, nil
	}
	plan := w.plan(c, next.Call)
	supervised := trust.Of(w.log, next.Action).Waits(true)
	asks := c.Asked(delegate.Key) || !c.Begun(delegate.Key) && plan.Changes() && (supervised || next.Doubt != "")
	if asks {
		question := runs.Question{Kind: runs.Use, Subject: string(next.Args), Text: questionFor(next, plan)}
		if action := w.finder.Actions.Get(next.Action); action != nil {
			question.Schema, _ = json.Marshal(action.Schema()) // plain data
		}
		if supervised {
			question.Tool = next.Action
		}
		args, err := delegate.Ask(c, question)
		if err != nil {
			return "", err
		}
		if string(args) != string(next.Args) {
			next.Said = ""
		}
		plan = w.plan(c, actions.Call{Action: next.Action, Args: args})
	}
	if err := plan.Err(); err != nil {
		return "", s.refusal(plan)
	}
	deed := delegate.Deed{Log: w.log, Plan: plan, Why: "The goal is: " + s.Goal, Approved: asks}
	reply, err := deed.Carry(c)
	if next.Said != "" {
		reply = next.Said
	}
	return reply, err
}

func questionFor(next call, plan actions.Plan) string {
	return join(next.Doubt, "The outcome would be: “"+plan.Reply().Text+"”", "Shall I go ahead?")
}

// drafting are the actions of a person's own that a task may call. Each only files a draft, which the
// person hears in full before it can be sent.
var drafting = []string{writeMail, replyToMail}

func (w *workflow) plan(c context.Context, request actions.Call) actions.Plan {
	if !slices.Contains(drafting, request.Action) {
		return delegate.Plan(c, w.finder.Actions, request)
	}
	caller := actions.Caller{Actor: audit.Max, Via: actions.Conversation}
	return w.finder.Actions.Plan(actions.Context{Context: c, Caller: caller, Now: time.Now()}, request)
}

var errDetail = errors.New("a detail is missing")

// refusal words why a call was not made. A question for a detail is left for the person to answer.
func (s *State) refusal(plan actions.Plan) error {
	reply := plan.Reply()
	switch {
	case reply.Question != nil && reply.Question.Argument != "" && s.Question == nil:
		s.Question = reply.Question
		return errDetail
	case problem.Of(plan.Err()).Code == actions.NotAllowed:
		return errors.New("that needs your own word, so ask me for it by itself")
	}
	return errors.New(find.Sentence(problem.Of(plan.Err()).Message))
}
