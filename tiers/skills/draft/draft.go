// Package draft is the workflow behind "draft a message to…": write, have the person review it,
// write again on a rejection, and save it as a note. It sends nothing.
package draft

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"max/audit"
	"max/providers"
	run "max/tiers/runs"
	"max/tiers/skill"
	"max/tiers/skills/note"
	"max/tiers/skills/oversight"
)

const (
	name       = "draft"
	mostDrafts = 10
	patience   = 2 * time.Minute

	instructions = "You write short messages for the user to send. Write only the message, as the user, in plain sentences. Add no facts of your own."
)

type state struct {
	Request string `json:"request"`
	Text    string `json:"text,omitempty"`
	// Wishes has an entry, which may be empty, for each rejection.
	Wishes []string `json:"wishes,omitempty"`
	Model  string   `json:"model,omitempty"`
}

// Drafts is the decider that starts the workflow.
type Drafts struct {
	runs     *run.Runner
	workflow *run.Workflow
	local    providers.Model
}

// New declares the workflow.
func New(runs *run.Runner, local providers.Model) (d *Drafts, err error) {
	d = &Drafts{runs: runs, local: local}
	d.workflow, err = run.Define(runs, name,
		run.Step[state]{Name: "write", Do: d.write, Next: []string{"review", "ask cloud"}, OnError: "ask cloud", Visits: mostDrafts, Timeout: patience},
		run.Step[state]{Name: "ask cloud", Do: askCloud, Next: []string{"review"}, Visits: mostDrafts},
		run.Step[state]{Name: "review", Do: review, Next: []string{"save", "write"}, Visits: mostDrafts},
		run.Step[state]{Name: "save", Do: save})
	return d, err
}

const kind = `(?:an?|the|my) (?:[\pL-]+,? ){0,3}?`

var (
	asking = regexp.MustCompile(`(?is)^(?:(?:ok|okay|hey|now|please|just|(?:can|could|would|will) you|help me(?: to)?|i (?:want|need|would like|'d like)(?: you)? to|let'?s),? )*` +
		`((?:(?:draft|compose|write|prepare)(?: up| out)?(?: [\pL']+){0,2}? ` + kind + `(?:message|e-?mail|text|letter|reply|response|apology|invitation)|` +
		`draft (?:me )?` + kind + `(?:note|memo)|draft something|write (?:me )?` + kind + `(?:thank[- ]you|cover) note)` +
		`(?:[ ,:]+((?:to|for|about|saying|asking|telling|thanking|inviting|that|from)\b.*?))?)[.?! ]*$`)
	dangling = regexp.MustCompile(`(?i)(?:^|\s)(?:to|for|about|saying|asking|telling|that|my|the|and)$`)
)

// Decide implements skill.Decider.
func (d *Drafts) Decide(_ context.Context, r skill.Request) (skill.Plan, bool) {
	m := asking.FindStringSubmatch(r.Text)
	begun, asked := skill.FocusOf[string](r.Last(), name)
	switch {
	case m == nil && asked && r.Last().Status == skill.Asked && len(strings.Fields(r.Text)) > 2:
		m = []string{"", begun + ": " + r.Text}
	case m == nil:
		return skill.Plan{}, false
	case m[2] == "" || dangling.MatchString(m[2]):
		return skill.Plan{Skill: name, Tier: 2, Ending: skill.Unfinished,
			Answer: skill.Answer{Status: skill.Asked, Reply: "Who is it for, and what should it say?", Focus: m[1]}}, true
	}
	return skill.Plan{Skill: name, Tier: 2, Late: true, Generate: func(ctx context.Context, say func(string)) skill.Answer {
		id, s := audit.NewID(), state{Request: m[1]}
		answer := oversight.Follow(ctx, d.runs, r, id, func(tx *audit.Tx) error { return d.runs.Start(tx, d.workflow, id, m[1], s) }, say, &s)
		if answer.Model = s.Model; answer.Status == skill.Waiting {
			answer.Act = func(tx *audit.Tx) error { return run.Tie(tx, id) }
		}
		return answer
	}}, true
}

func (s *state) prompt() providers.Request {
	request := providers.Request{System: instructions, Messages: []providers.Message{{Role: providers.RoleUser, Text: s.Request}}}
	if len(s.Wishes) > 0 {
		wishes := strings.Join(strings.Fields(strings.Join(s.Wishes, " ")), " ")
		request.Temperature = 0.6 // at zero, a small model gives the same text again
		request.Messages = append(request.Messages, providers.Message{Role: providers.RoleAssistant, Text: s.Text},
			providers.Message{Role: providers.RoleUser, Text: "Write the message again. " + cmp.Or(wishes, "Word it differently.")})
	}
	return request
}

func (s *state) take(c *run.Context, response providers.Response) error {
	if s.Text, s.Model = strings.TrimSpace(response.Text), response.Model; s.Text == "" {
		return errors.New("the model wrote nothing")
	}
	if c.Output = s.Text; response.Truncated {
		s.Text += "… (cut off at its length limit)"
	}
	return nil
}

func (d *Drafts) write(c *run.Context, s *state) (string, error) {
	if c.PrefersCloud() {
		c.Output = "runs.model is cloud"
		return "ask cloud", nil
	}
	request, begun := s.prompt(), false
	request.MaxTokens = 300
	response, err := d.local.Chat(c, request, func(text string) {
		if begun {
			c.Say(text)
		} else if text = strings.TrimLeft(text, " \n"); text != "" {
			begun = true
			c.Say(oversight.DraftLead + text)
		}
	})
	if err != nil {
		return "", err
	}
	return "review", s.take(c, response)
}

func askCloud(c *run.Context, s *state) (string, error) {
	reason := "You asked for a draft, and runs.model is cloud."
	if failure := c.Failure(); failure != "" && c.Cloud() == "" && !c.Asked(name) {
		return "", errors.New(failure)
	} else if failure != "" {
		reason = "You asked for a draft, and the local model failed."
	}
	response, err := c.Paid(name, reason, s.prompt())
	if err != nil {
		return "", err
	}
	return "", s.take(c, response)
}

func review(c *run.Context, s *state) (string, error) {
	answer, err := c.Ask(name, run.Question{Kind: run.Review, Subject: s.Text, Text: "Shall I save it? Or tell me what to change."})
	switch c.Output = strings.TrimSpace(string(answer.Verdict) + " " + answer.Text); answer.Verdict {
	case run.Reject:
		if len(s.Wishes)+1 == mostDrafts {
			return "", errors.New("that was draft number " + strconv.Itoa(mostDrafts) + ", my last; ask me anew")
		}
		s.Wishes = append(s.Wishes, answer.Text)
		return "write", nil
	case run.Edit:
		s.Text = answer.Text
	case run.Approve:
	}
	return "save", err
}

func save(c *run.Context, s *state) (string, error) {
	plan := note.Plan("Draft: " + s.Text)
	if plan.Act == nil {
		return "", errors.New("it is too long for a note; `max runs` still shows its text")
	}
	c.Report = "Saved in your notes. I haven't sent it."
	return "", c.Change(name, audit.Entry{Actor: audit.Max, Action: plan.Skill, What: plan.Reply, Why: "The person approved the draft"}, true, plan.Act)
}
