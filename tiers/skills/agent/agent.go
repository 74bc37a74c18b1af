// Package agent is tier 3: a workflow that loops over a model and tools, for a goal with no known
// path. What it reports as done comes from the calls that it made, never from the model's word.
package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/providers"
	"max/retrieval"
	run "max/tiers/runs"
	"max/tiers/runs/tools"
	"max/tiers/runs/trust"
	"max/tiers/skill"
	"max/tiers/skills/memory"
	"max/tiers/skills/oversight"
)

// Config is what the agent works with. Library and Behind may be left out.
type Config struct {
	Log      *audit.Log
	Runs     *run.Runner
	Local    providers.Model
	Tools    *tools.Client
	Skills   skill.Decider
	Memory   *memory.Memory
	Library  *retrieval.Library
	Embedder retrieval.Embedder
	// Behind runs work between turns. A turn may cancel it, and then it is run again.
	Behind func(ctx context.Context, work func(context.Context) error) error
}

// Agent is the workflow and the deciders that start it.
type Agent struct {
	Config
	workflow *run.Workflow
}

type state struct {
	Goal    string  `json:"goal"`
	Offered []offer `json:"offered,omitempty"`
	Cloud   bool    `json:"cloud,omitempty"`
	Steps   int     `json:"steps,omitempty"` // replies of the model
	Pending []call  `json:"pending,omitempty"`
	Made    []call  `json:"made,omitempty"`
	Answer  string  `json:"answer,omitempty"` // the model's last words
	Limit   string  `json:"limit,omitempty"`  // the one that ended the loop
	// Repeated says that the loop ended at a call that had been made before.
	Repeated bool `json:"repeated,omitempty"`
}

type call struct {
	ID     string          `json:"id,omitempty"` // a cloud model's
	Step   int             `json:"step"`
	Tool   string          `json:"tool"`
	Args   json.RawMessage `json:"args"`
	Result string          `json:"result,omitempty"`
	Failed bool            `json:"failed,omitempty"`
	At     time.Time       `json:"at,omitzero"`
}

func (c call) String() string { return c.Tool + " " + string(c.Args) }

const (
	stepThink  = "think"
	stepCloud  = "ask cloud"
	stepAct    = "use tool"
	stepReport = "report"

	mostVisits = 250 // above any limit that the settings allow
)

// New declares the workflow.
func New(config Config) (a *Agent, err error) {
	if a = (&Agent{Config: config}); a.Behind == nil {
		a.Behind = func(ctx context.Context, work func(context.Context) error) error { return work(ctx) }
	}
	a.workflow, err = run.Define(a.Runs, oversight.Agent,
		run.Step[state]{Name: "pick tools", Do: a.pick, Next: []string{stepThink, stepCloud}},
		run.Step[state]{Name: stepThink, Do: a.think, Next: []string{stepAct, stepReport}, OnError: stepCloud, Visits: mostVisits},
		run.Step[state]{Name: stepCloud, Do: a.askCloud, Next: []string{stepAct, stepReport}, OnError: stepReport, Visits: mostVisits},
		run.Step[state]{Name: stepAct, Do: a.act, Next: []string{stepThink, stepCloud, stepAct, stepReport}, OnError: stepReport, Visits: mostVisits},
		run.Step[state]{Name: stepReport, Do: a.report})
	return a, err
}

func (s *state) model() string {
	if s.Cloud {
		return stepCloud
	}
	return stepThink
}

func (a *Agent) pick(c *run.Context, s *state) (string, error) {
	s.Cloud = c.PrefersCloud()
	err := a.Behind(c, func(ctx context.Context) (err error) {
		s.Offered, err = a.relevant(ctx, s.Goal, s.Cloud)
		return err
	})
	var names []string
	for _, o := range s.Offered {
		names = append(names, o.Name)
	}
	c.Output = strings.Join(names, ", ")
	return s.model(), err
}

func (a *Agent) timeLeft(c *run.Context) time.Duration {
	return time.Duration(settings.AgentSeconds.Number(a.Log)*float64(time.Second)) - c.Worked()
}

func (a *Agent) limit(s *state, setting *settings.Setting, unit string) string {
	s.Limit = fmt.Sprintf("I reached my limit of %g %s (%s)", setting.Number(a.Log), unit, setting.Key)
	return stepReport
}

func (a *Agent) think(c *run.Context, s *state) (string, error) {
	ctx, cancel := context.WithTimeout(c, a.timeLeft(c))
	defer cancel()
	request := a.constrained(s)
	var response providers.Response
	err := a.Behind(ctx, func(ctx context.Context) (err error) {
		response, err = a.Local.Chat(ctx, request, nil)
		return err
	})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return a.limit(s, settings.AgentSeconds, "seconds"), nil
	} else if err != nil {
		return "", err
	}
	return s.takeJSON(c, response)
}

func (a *Agent) askCloud(c *run.Context, s *state) (string, error) {
	reason := "The agent needs its next step."
	if failure := c.Failure(); failure != "" && c.Cloud() == "" && !c.Asked(stepCloud) {
		return "", errors.New(failure)
	} else if failure != "" {
		reason = "The agent needs its next step, and the local model failed."
	}
	request := a.native(s)
	textOnly := strings.HasPrefix(c.Cloud(), "cli/")
	if textOnly {
		request = a.constrained(s)
	}
	response, err := c.Paid(stepCloud, reason, request)
	if s.Cloud = true; err != nil {
		return "", err
	} else if textOnly && len(response.ToolCalls) == 0 {
		return s.takeJSON(c, response)
	}
	return s.takeNative(c, response), nil
}

// act makes one call. Each is a step of its own, so one that waits repeats no other.
func (a *Agent) act(c *run.Context, s *state) (string, error) {
	next := s.Pending[0]
	c.Input = next.String()
	switch begun := c.Begun(once) || c.Asked(once); {
	case begun:
	case slices.ContainsFunc(s.Made, next.repeats):
		s.Repeated, c.Output = true, "That call was made before."
		return stepReport, nil
	case len(s.Made) >= int(settings.AgentCalls.Number(a.Log)):
		return a.limit(s, settings.AgentCalls, "calls"), nil
	case a.timeLeft(c) <= 0:
		return a.limit(s, settings.AgentSeconds, "seconds"), nil
	}
	result, err := a.perform(c, s, &next)
	if errors.Is(err, run.ErrPaused) || err != nil && c.Err() != nil {
		return "", cmp.Or(c.Err(), err)
	} else if err != nil {
		result, next.Failed = "Error: "+err.Error(), true
	}
	next.Result, next.At, c.Input, c.Output = result, time.Now(), next.String(), result
	switch s.Made, s.Pending = append(s.Made, next), s.Pending[1:]; {
	case len(s.Pending) > 0:
		return stepAct, nil
	case s.Steps >= int(settings.AgentSteps.Number(a.Log)):
		return a.limit(s, settings.AgentSteps, "steps"), nil
	}
	return s.model(), nil
}

func (c call) repeats(earlier call) bool {
	return c.Tool == earlier.Tool && canonical(c.Args) == canonical(earlier.Args)
}

// canonical is JSON whatever its spacing and the order of its fields.
func canonical(raw json.RawMessage) string {
	var value any
	_ = json.Unmarshal(raw, &value) // anything else reads as null
	return string(encode(value))
}

// once is the key of the one question and the one effect that a call has.
const once = "call"

// perform waits for a person if the tool's stage calls for it, and then makes the call.
func (a *Agent) perform(c *run.Context, s *state, next *call) (string, error) {
	if !s.offers(next.Tool) {
		return "", fmt.Errorf("there is no tool %s", next.Tool)
	}
	own, builtIn := builtInNamed(next.Tool)
	standing, approved := trust.Of(a.Log, next.Tool), false
	if c.Asked(once) || !c.Begun(once) && standing.Waits(builtIn) {
		question := run.Question{Kind: run.Use, Tool: next.Tool, Subject: string(next.Args), Text: "May I use " + next.Tool + " with " + readable(next.Args) + "?"}
		if !builtIn && !standing.ReadOnly {
			question.Text += " I can't undo it."
		}
		answer, err := c.Ask(once, question)
		if err != nil {
			return "", err
		} else if answer.Verdict == run.Reject {
			return "", errors.New(strings.TrimSpace("the person rejected this call. " + answer.Text))
		}
		if approved = true; answer.Verdict == run.Edit {
			next.Args = json.RawMessage(answer.Text)
		}
	}
	why := "The agent's goal is: " + s.Goal
	if !builtIn {
		return c.Effect(once, run.Effect{Entry: a.Tools.Entry(next.Tool, next.Args, why), Repeatable: standing.ReadOnly, Do: func(ctx context.Context) (string, error) {
			result, err := a.Tools.Call(ctx, next.Tool, next.Args)
			if errors.Is(err, tools.ErrNoAnswer) {
				err = fmt.Errorf("%w, so %w", err, run.ErrNoOutcome)
			}
			return cmp.Or(result, nothing), err
		}})
	}
	if what, made := c.Changed(once); made {
		return what, nil
	}
	var answer skill.Answer
	err := a.Behind(c, func(ctx context.Context) (err error) {
		answer, err = own.plan(use{Agent: a, ctx: ctx, state: s, vouched: approved || s.Cloud}, next.Args)
		return err
	})
	if err != nil || answer.Act == nil {
		return answer.Reply, err
	}
	return answer.Reply, c.Change(once, audit.Entry{Actor: audit.Max, Action: next.Tool, What: answer.Reply, Why: why}, approved, answer.Act)
}
