package draft

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/runs"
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
	// A draft comes back for review after whatever fails, so that it is never lost.
	mostReviews  = 100
	longestDraft = 9_900 // bytes, which a note can hold
	patience     = 2 * time.Minute
)

type state struct {
	Request string `json:"request"`
	Written
	// Wishes has an entry, which may be empty, for each rejection. A text that was given starts with one.
	Wishes []string `json:"wishes,omitempty"`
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
		{Name: stepCloud, Do: askCloudOrKeep, Next: []string{stepReview}, Visits: mostDrafts},
		{Name: stepReview, Do: review, Next: []string{stepSave, stepWrite, stepReview}, Visits: mostReviews},
		{Name: stepSave, Do: d.save, Next: []string{runs.End, stepReview}, Visits: mostReviews},
	}
}

// task is what the next draft is to be.
func (s *state) task() task {
	if len(s.Wishes) == 0 {
		return firstDraft(s.Request)
	}
	return revision(s.Text, s.Wishes[len(s.Wishes)-1])
}

func (d *drafter) write(c *runs.Context, s *state) (string, error) {
	if c.PrefersCloud() {
		c.Output = "Runs are set to use the cloud model"
		return stepCloud, nil
	}
	written, err := s.task().write(c, d.local)
	if err != nil {
		return "", err
	}
	s.Written, c.Output = written, written.Text
	return stepReview, nil
}

// askCloudOrKeep goes back to the text that there is, if no new one can be had.
func askCloudOrKeep(c *runs.Context, s *state) (string, error) {
	before := s.Written
	err := askCloud(c, s)
	if err == nil || before.Text == "" || errors.Is(err, runs.ErrPaused) || c.Err() != nil {
		return stepReview, err
	}
	s.Written = before
	s.Remark = fmt.Sprintf("I couldn't write it again: %v. It is as it was.", err)
	c.Output = s.Remark
	return stepReview, nil
}

func askCloud(c *runs.Context, s *state) error {
	reason := "You asked for a draft, and runs are set to use the cloud model."
	if failure := c.Failure(); failure != "" {
		if c.Cloud() == "" && !c.Asked(name) {
			return errors.New(failure)
		}
		reason = "You asked for a draft, and the local model failed."
	}
	response, err := c.Paid(name, reason, s.task().prompt)
	if err != nil {
		return err
	}
	s.Written = Written{Text: strings.TrimSpace(response.Text), Model: response.Model}
	if c.Output = s.Text; s.Text == "" {
		return errors.New("the model wrote nothing")
	}
	if response.Truncated {
		s.Text += "… (cut off at its length limit)"
	}
	return nil
}

func review(c *runs.Context, s *state) (string, error) {
	answer, err := c.Ask(name, runs.Question{
		Kind:    runs.Review,
		Subject: s.Text,
		Longest: longestDraft,
		Text:    strings.TrimSpace(s.Remark + " Shall I save it? Or tell me what to change."),
	})
	if err != nil {
		return "", err
	}
	c.Output = strings.TrimSpace(string(answer.Verdict) + " " + answer.Text)
	switch answer.Verdict {
	case runs.Reject:
		if len(s.Wishes)+1 == mostDrafts {
			s.Remark = fmt.Sprintf("That was draft number %d, my last. You can still edit it.", mostDrafts)
			return stepReview, nil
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
		s.Remark = "I couldn't save it as a note. " + reply.Text
		return stepReview, nil
	}
	c.Report = "Saved in your notes. I haven't sent it."
	entry := audit.Entry{Actor: audit.Max, Action: call.Action, What: reply.Text, Why: "The person approved the draft"}
	return "", c.Change(name, entry, true, plan.Apply)
}
