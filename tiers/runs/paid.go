package runs

import (
	"encoding/json"
	"errors"

	"max/audit"
	"max/audit/settings"
	"max/providers"
	"max/spendgate"
)

// Cloud is the cloud model that is set up, or empty.
func (c *Context) Cloud() string {
	if c.driver.config.Gate == nil {
		return ""
	}
	return c.driver.config.Gate.Usual()
}

// PrefersCloud reports whether the person has chosen the cloud model for runs.
func (c *Context) PrefersCloud() bool { return settings.RunModel.Get(c.driver.log) == "cloud" }

// Paid returns a cloud model's reply, or ErrPaused while the request is at the spend gate.
func (c *Context) Paid(key, reason string, request providers.Request) (response providers.Response, err error) {
	if done, ok := c.recall(kindAnswer, key); ok {
		if done.Error != "" {
			return response, errors.New(done.Error)
		}
		err = json.Unmarshal([]byte(done.Output), &response)
		return response, err
	}
	gate := c.driver.config.Gate
	if gate == nil {
		return response, spendgate.ErrNoModel
	}
	ask := spendgate.Ask{ID: audit.NewID(), Owner: Owner + c.driver.id, Reason: reason, Request: request}
	question := Question{ID: ask.ID, Kind: Payment, Text: "A request to the cloud model is waiting for your yes."}
	return response, c.pause(key, question, func(tx *audit.Tx) error { return gate.Queue(tx, ask) })
}

// collect takes the result of a paid call from the gate, once there is one.
func (d *runDriver) collect(id string) (bool, error) {
	request, err := d.config.Gate.Get(id)
	if err == nil && request.Status.Open() {
		return false, nil
	}
	e := d.journal.answering(Answer{Verdict: Approve})
	switch {
	case err != nil:
		e.Error = err.Error()
	case request.Status == spendgate.Answered:
		e.Output = string(encode(request.Response()))
	case request.Status == spendgate.Failed:
		e.Error = "the cloud request failed: " + request.Problem
	default:
		e.Error = "the cloud request was " + string(request.Status)
	}
	if request.Charge != nil {
		e.Micros, e.MS = int64(request.Charge.Amount), float64(request.Took.Milliseconds())
	}
	return true, d.add(d.journal.visit, d.entry("run.answer", "has the result of the request "+id), e)
}

// withdraw takes a run's unsent request out of the spend gate.
func (r *Runner) withdraw(tx *audit.Tx, j *journal) error {
	if j.Question == nil || j.Question.Kind != Payment {
		return nil
	}
	request, err := r.config.Gate.Get(j.Question.ID)
	if err == nil && (request.Status == spendgate.Waiting || request.Status == spendgate.Held) {
		return r.config.Gate.Withdraw(tx, request.ID)
	}
	return nil
}
