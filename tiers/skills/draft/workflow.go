package draft

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/providers"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/skills/oversight"
)

// The names of the workflow and of its steps are a stored format.
const (
	name       = "draft"
	stepWrite  = "write"
	stepCloud  = "ask cloud"
	stepReview = "review"
	stepSave   = "save"
)

const (
	mostDrafts = 10
	mostTokens = 300
	patience   = 2 * time.Minute

	instructions = "You write short messages for the user to send. " +
		"Write only the message, as the user, in plain sentences. Add no facts of your own."
)

type state struct {
	Request string `json:"request"`
	Text    string `json:"text,omitempty"`
	// Wishes has an entry, which may be empty, for each rejection.
	Wishes []string `json:"wishes,omitempty"`
	Model  string   `json:"model,omitempty"`
}

func (d *drafter) steps() []runs.Step[state] {
	return []runs.Step[state]{
		{
			Name:    stepWrite,
			Do:      d.write,
			Next:    []string{stepReview, stepCloud},
			OnError: stepCloud,
			Visits:  mostDrafts,
			Timeout: patience,
		},
		{Name: stepCloud, Do: askCloud, Next: []string{stepReview}, Visits: mostDrafts},
		{Name: stepReview, Do: review, Next: []string{stepSave, stepWrite}, Visits: mostDrafts},
		{Name: stepSave, Do: d.save},
	}
}

func (s *state) prompt() providers.Request {
	request := providers.Request{
		System:   instructions,
		Messages: []providers.Message{{Role: providers.RoleUser, Text: s.Request}},
	}
	if len(s.Wishes) == 0 {
		return request
	}
	wishes := strings.Join(strings.Fields(strings.Join(s.Wishes, " ")), " ")
	again := "Write the message again. " + cmp.Or(wishes, "Word it differently.")
	request.Temperature = 0.6 // at zero, a small model gives the same text again
	request.Messages = append(request.Messages,
		providers.Message{Role: providers.RoleAssistant, Text: s.Text},
		providers.Message{Role: providers.RoleUser, Text: again})
	return request
}

func (s *state) take(c *runs.Context, response providers.Response) error {
	s.Text, s.Model = strings.TrimSpace(response.Text), response.Model
	if s.Text == "" {
		return errors.New("the model wrote nothing")
	}
	c.Output = s.Text
	if response.Truncated {
		s.Text += "… (cut off at its length limit)"
	}
	return nil
}

func (d *drafter) write(c *runs.Context, s *state) (string, error) {
	if c.PrefersCloud() {
		c.Output = "runs.model is cloud"
		return stepCloud, nil
	}
	request, begun := s.prompt(), false
	request.MaxTokens = mostTokens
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
	return stepReview, s.take(c, response)
}

func askCloud(c *runs.Context, s *state) (string, error) {
	reason := "You asked for a draft, and runs.model is cloud."
	if failure := c.Failure(); failure != "" {
		if c.Cloud() == "" && !c.Asked(name) {
			return "", errors.New(failure)
		}
		reason = "You asked for a draft, and the local model failed."
	}
	response, err := c.Paid(name, reason, s.prompt())
	if err != nil {
		return "", err
	}
	return "", s.take(c, response)
}

func review(c *runs.Context, s *state) (string, error) {
	answer, err := c.Ask(name, runs.Question{
		Kind:    runs.Review,
		Subject: s.Text,
		Text:    "Shall I save it? Or tell me what to change.",
	})
	if err != nil {
		return "", err
	}
	c.Output = strings.TrimSpace(string(answer.Verdict) + " " + answer.Text)
	switch answer.Verdict {
	case runs.Reject:
		if len(s.Wishes)+1 == mostDrafts {
			return "", fmt.Errorf("that was draft number %d, my last; ask me anew", mostDrafts)
		}
		s.Wishes = append(s.Wishes, answer.Text)
		return stepWrite, nil
	case runs.Edit:
		s.Text = answer.Text
	case runs.Approve:
	}
	return stepSave, nil
}

func (d *drafter) save(c *runs.Context, s *state) (string, error) {
	caller := actions.Caller{Actor: audit.Max, Via: actions.Agent}
	call := actions.Call{Action: "note.add"}.With("label", "Draft: "+s.Text)
	plan := d.registry.Plan(actions.Context{Context: c, Caller: caller, Now: time.Now()}, call)
	reply := plan.Reply()
	if !plan.Commits() {
		c.Report = "I couldn't save it as a note. " + reply.Text + " The run still has its text."
		return "", errors.New(reply.Text)
	}
	c.Report = "Saved in your notes. I haven't sent it."
	entry := audit.Entry{Actor: audit.Max, Action: call.Action, What: reply.Text, Why: "The person approved the draft"}
	return "", c.Change(name, entry, true, plan.Apply)
}
