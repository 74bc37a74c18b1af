package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/agent/parse"
	"max/tiers/skills/agent/task"
	"max/tiers/skills/oversight"
	"max/tiers/turn"
)

const (
	startAction = goal.Class
	longestGoal = 2000 // bytes
	startedText = "I've started on that. I'll tell you when it's done."
)

type startArgs struct {
	Goal       string `json:"goal" jsonschema:"what to get done, in words"`
	Background bool   `json:"background,omitempty" jsonschema:"announce the outcome, however soon it is known"`
}

// Pursued is a goal's run.
type Pursued struct {
	oversight.Report

	sources  []turn.Source
	question *actions.Question
}

// Reply implements actions.Result.
func (p Pursued) Reply(now time.Time) actions.Reply {
	reply := p.Report.Reply(now)
	reply.Skill, reply.Sources = oversight.Agent, p.sources
	if p.question != nil {
		reply.Text, reply.Status, reply.Question = reply.Text+" "+p.question.Text, turn.Asked, p.question
	}
	return reply
}

type pursuing = *actions.Outcome[Pursued]

// start gives a goal to the lowest tier that can reach it.
func (a *agent) start(c actions.Context, args startArgs) (pursuing, error) {
	words := strings.TrimSpace(args.Goal)
	if words == "" {
		return nil, actions.Need("goal", actions.Words, "What shall I work on?")
	}
	if len(words) > longestGoal {
		return refuseLong(c)
	}
	run := runs.Summary{ID: audit.NewID(), Workflow: oversight.Agent, Title: cmp.Or(c.Said, words), Actor: c.Actor}
	begin := func(tx *audit.Tx) error { return a.Runs.Start(tx, a.loop, run.ID, run.Title, state{Goal: words}) }
	marked := parse.Punctuated(words)
	if plan := a.plan(c, marked, c.Now); a.hasFlowchart(c, words, plan) {
		s := task.State{Goal: marked}
		s.Steps, s.Unread = parse.Account(marked, plan.Steps)
		run.Workflow = task.Name
		begin = func(tx *audit.Tx) error { return a.Runs.Start(tx, a.task, run.ID, run.Title, s) }
	}
	started := Pursued{Report: oversight.Started(run, startedText)}
	if run.Workflow != task.Name || args.Background || c.Via != actions.Conversation {
		return actions.Commit(started, begin), nil
	}
	return actions.Job(started, func(ctx context.Context, say func(string)) (pursuing, error) {
		var s task.State
		report, err := oversight.Follow(ctx, a.Runs, c, run.ID, begin, say, &s)
		result := Pursued{Report: report, sources: s.Sources}
		if report.Run.Question == nil && report.Run.Status != runs.Cancelled {
			result.question = s.Question
		}
		return actions.Commit(result, func(tx *audit.Tx) error { return runs.Tie(tx, run.ID) }), err
	}), nil
}

// plan reads a goal by its frames. The tagger is preferred only where a clause fits none.
func (a *agent) plan(ctx context.Context, words string, now time.Time) goal.Plan {
	known := a.known(ctx, now)
	if steps := parse.Goal(words, known); steps != nil {
		return goal.Plan{Steps: steps, Whole: true, Framed: true}
	}
	if steps := a.sumIn(ctx, words, now); steps != nil {
		return goal.Plan{Steps: steps, Whole: true, Framed: true}
	}
	if steps, _ := parse.Branching(words, known); steps != nil {
		return goal.Plan{Steps: steps, Whole: true, Framed: true}
	}
	tagged := goal.Read(a.Classifier, words)
	if steps, allFit := parse.Parts(words, known); steps != nil && (allFit || !tagged.Whole || !tagged.Depends()) {
		return goal.Plan{Steps: steps, Whole: true, Framed: true}
	}
	return tagged
}

func refuseLong(c actions.Context) (pursuing, error) {
	why := fmt.Sprintf("That goal is too long for me: I take %d letters at most.", longestGoal)
	if c.Via != actions.Conversation {
		return nil, actions.Refuse(actions.Invalid, "%s", why)
	}
	// As an error, it would lose its skill and tier.
	refused := runs.Summary{Workflow: oversight.Agent, Status: runs.Failed, Failed: true, Report: why}
	return actions.Answer(Pursued{Report: oversight.NewReport(refused)}), nil
}

// hasFlowchart reports whether the task workflow can take every step of a goal.
func (a *agent) hasFlowchart(ctx context.Context, words string, plan goal.Plan) bool {
	allowed := a.allowed()
	if settings.RunModel.Get(a.Log) == "cloud" || namesServer(words, allowed) || spellsOut(words, allowed) {
		return false
	}
	deeds := slices.DeleteFunc(slices.Clone(plan.Steps), func(s goal.Step) bool { return !s.IsDeed() })
	needsModel := func(s goal.Step) bool { return s.Kind == goal.Other && len(a.describedAs(ctx, s.Words)) > 0 }
	several := plan.Framed || plan.Depends() || len(deeds) > 1
	return plan.Whole && several && !slices.ContainsFunc(deeds, needsModel)
}
