package oversight

import (
	"context"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/router"
	run "max/tiers/runs"
	"max/tiers/skill"
)

var (
	stopping = pattern.Must(`[no|oh|ok|wait|please] [no|please] ([stop] stop|cancel|abort|never mind|undo|reverse|forget it) [it|that|this] [please]`)
	halt     = pattern.Must(`stop|abort`)
	stopRun  = pattern.Must(`[no|please] (stop|cancel|abort|discard|drop|scrap|delete) (the|that|this|my) (run|task|job|agent|{draft:draft}) [please]|[please] stop working [on (it|that)]`)
	discard  = pattern.Must(`[no] (discard|drop|scrap|delete|bin|do not save) (it|that)|throw (it|that) away`)
	keeping  = pattern.Must(`[yes|ok] keep (it|that|them|those|the changes)`)
	agreeing = pattern.Must(`[yes|ok] [please] (approve|approved|save|keep|allow) [it|that|the {draft:draft}] [please]|[yes] [that is|it is|that] [looks|sounds] (good|fine|great|perfect) [thanks|save it]`)
	refusing = pattern.Must(`(no|nope|nah|do not) [thanks|thank you|do (it|that)]|[no] (reject|deny) [it|that]|[no] (try again|i do not like it)`)
	revising = pattern.Must(`[no|ok|please|but] [(can|could) you] [please] (make (it|that|the {draft:draft})|rewrite|reword|redo|shorten|shorter|longer|more|less|too|it is too|that is too|
		[also] (say|mention|sign)|[also] add (that|a (line|sentence|greeting))|leave out|do not (say|mention)|(change|replace|remove) (it|the (tone|ending|greeting|part|last|first))) [{rest}]|no {rest}`)
	drafts = pattern.Kinds{"draft": func(text string) bool { return strings.EqualFold(text, "draft") }}
)

// Replies is the decider for what the person says to a run. It is asked before any other.
type Replies struct{ Runs *run.Runner }

// Decide reads the runs only for words that could be meant for one.
func (d Replies) Decide(ctx context.Context, r skill.Request) (skill.Plan, bool) {
	if len(r.Text) > 1000 {
		return skill.Plan{}, false
	}
	s := pattern.NewSentence(r.Text, drafts)
	namesDraft := strings.Contains(pattern.Plain(r.Text), "the draft") || strings.Contains(pattern.Plain(r.Text), "my draft")
	if r.Last().Approval == "" && !namesDraft && !slices.ContainsFunc([]pattern.Pattern{stopping, stopRun, keeping}, s.Is) {
		return skill.Plan{}, false
	}
	open, _ := d.Runs.List(ctx, 0) // what cannot be read cannot be answered
	for _, o := range slices.Backward(open) {
		reviewed := o.Question != nil && o.Question.Kind == run.Review
		asked := o.Question != nil && o.Question.ID == r.Last().Approval || namesDraft && reviewed
		// "Undo" and "cancel" mean what was last spoken of. "Stop" also reaches past other turns.
		meant := asked || r.Last().Skill == o.Workflow && (r.Last().Heard == o.Title || r.Last().Status == skill.Started) ||
			len(o.Unasked()) > 0 && s.Has(halt)
		switch {
		case o.Status == run.Stopping:
		case meant && s.Is(stopping), s.Is(stopRun) && (reviewed || !namesDraft), asked && s.Is(discard):
			return d.stop(r, o), true
		case o.Status == run.Countdown && s.Is(keeping):
			return skill.Plan{Skill: "control.keep", Ending: skill.Closed, Answer: skill.Answer{Reply: "Kept.", Act: d.Runs.Keep(o.ID)}}, true
		case !asked:
		case router.IsYes(r.Text) || s.Is(agreeing):
			return d.answer(r, o, run.Answer{Verdict: run.Approve}), true
		case s.Is(refusing):
			return d.answer(r, o, run.Answer{Verdict: run.Reject}), true
		case reviewed && s.Is(revising):
			return d.answer(r, o, run.Answer{Verdict: run.Reject, Text: r.Text}), true
		}
	}
	return skill.Plan{}, false
}

func (d Replies) stop(r skill.Request, o run.Summary) skill.Plan {
	plan := d.following(r, o, d.Runs.Stop(o.ID))
	plan.Skill, plan.Tier, plan.Ending = "control.stop", 1, skill.Closed
	return plan
}

func (d Replies) answer(r skill.Request, o run.Summary, a run.Answer) skill.Plan {
	q := o.Question
	switch {
	case a.Verdict == run.Approve && !spokenYesCounts(q):
		return skill.Plan{Skill: "control.approve", Answer: skill.Answer{Status: skill.Waiting, Approval: q.ID,
			Reply: "I can't take a yes in conversation for that. " + where(r.Actor, q)}}
	case q.Kind == run.Payment:
		return d.stop(r, o)
	case q.Kind == run.Review:
		return d.following(r, o, d.Runs.Answer(o.ID, q.ID, a))
	}
	return skill.Plan{Skill: o.Workflow, Tier: tier(o), Answer: skill.Answer{Reply: "All right.", Status: skill.Started, Act: d.Runs.Answer(o.ID, q.ID, a)}}
}

// following answers with what the run comes to after act.
func (d Replies) following(r skill.Request, o run.Summary, act run.Act) skill.Plan {
	return skill.Plan{Skill: o.Workflow, Tier: tier(o), Late: true, Generate: func(ctx context.Context, say func(string)) skill.Answer {
		return Follow(ctx, d.Runs, r, o.ID, act, say, new(struct{}))
	}}
}
