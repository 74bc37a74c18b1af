package spendgate

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/problem"
	"max/providers"
)

// Status is where a request stands. It only moves on from Sending, so no request is sent twice.
type Status string

// A request is open while it is Waiting, Held or Sending. The rest are final.
const (
	Waiting   Status = "waiting" // for a yes
	Held      Status = "held"    // had a yes but could not go; Problem says why
	Sending   Status = "sending"
	Answered  Status = "answered"
	Failed    Status = "failed" // Problem says why
	Denied    Status = "denied"
	Cancelled Status = "cancelled"
)

// Open reports whether the request can still get an answer.
func (s Status) Open() bool { return s == Waiting || s == Held || s == Sending }

// Request is a call to a paid model, as its card shows it.
type Request struct {
	ID     string    `json:"id"`
	At     time.Time `json:"at"`
	Status Status    `json:"status"`
	Owner  string    `json:"owner"`
	Model  string    `json:"model"`
	// Address is set when the text would go elsewhere than to the provider's own address.
	Address string `json:"address"`
	Reason  string `json:"reason"`
	// Text is all that leaves the PC, with placeholders for what Replaced lists.
	Text string `json:"text"`
	// Question is the part of Text that Edit replaces, and Context counts the messages around it.
	Question string        `json:"question"`
	Context  int           `json:"context"`
	Replaced []Replacement `json:"replaced"`
	// Highest is what a yes reserves. With Estimate, the call could cost more.
	Highest  Micros `json:"highest_micros"`
	Estimate bool   `json:"estimate"`
	Price    *Price `json:"price"` // nil for an unpriced model
	Left     Micros `json:"budget_left_micros"`
	// Digest changes with the model, the address, the text and the highest cost.
	Digest string `json:"digest"`
	// Problem is why a request is held or failed, or why a yes would leave a waiting one held.
	Problem     string       `json:"problem"`
	ProblemCode problem.Code `json:"problem_code,omitempty"`
	// Answer and ToolCalls have the real values back in place of the placeholders.
	Answer    string               `json:"answer"`
	ToolCalls []providers.ToolCall `json:"tool_calls,omitempty"`
	Truncated bool                 `json:"truncated,omitempty"`
	// ApprovedBy, an audit actor, and Charge are set once it is sent.
	ApprovedBy string  `json:"approved_by,omitempty"`
	Charge     *Charge `json:"charge,omitempty"`
	// Took is how long its call ran, if that is known.
	Took time.Duration `json:"-"`
	// EndedBy is who denied or cancelled it unsent. Only listeners are told.
	EndedBy string `json:"-"`
}

// Asked is the question with the real values in it.
func (r Request) Asked() string { return restore(r.Question, r.Replaced) }

// Response is the answer in the form that a local model gives.
func (r Request) Response() providers.Response {
	response := providers.Response{Model: r.Model, Text: r.Answer, ToolCalls: r.ToolCalls, Truncated: r.Truncated}
	if r.Charge != nil {
		response.Usage = r.Charge.Usage
	}
	return response
}

// Open requests have a table of their own, so listing them never reads the finished ones.
const (
	openRequests     = audit.Table[record]("cloud.open")
	finishedRequests = audit.Table[record]("cloud.finished")
)

// record is a request as it is stored, with the person's real text.
type record struct {
	ID          string               `json:"id"`
	At          time.Time            `json:"at"`
	Status      Status               `json:"status"`
	Owner       string               `json:"owner"`
	Model       string               `json:"model"`
	Reason      string               `json:"reason"`
	Prompt      prompt               `json:"prompt"`
	Problem     string               `json:"problem,omitempty"`
	ProblemCode problem.Code         `json:"problem_code,omitempty"`
	SentAt      time.Time            `json:"sent_at,omitzero"`
	ApprovedBy  string               `json:"approved_by,omitempty"`
	Address     string               `json:"address,omitempty"`
	Highest     Micros               `json:"highest_micros,omitempty"`
	Answer      string               `json:"answer,omitempty"`
	ToolCalls   []providers.ToolCall `json:"tool_calls,omitempty"`
	Truncated   bool                 `json:"truncated,omitempty"`
	Took        time.Duration        `json:"took_ns,omitempty"`
	Forgotten   bool                 `json:"forgotten,omitempty"`
	CopyOf      string               `json:"copy_of,omitempty"` // the request that it tries again
	// Rows are the audit rows that may quote it.
	Rows []int64 `json:"rows"`
}

// prompt is providers.Request with names that are a stored format.
type prompt struct {
	System      string              `json:"system,omitempty"`
	Messages    []providers.Message `json:"messages,omitempty"`
	Tools       []providers.Tool    `json:"tools,omitempty"`
	Schema      json.RawMessage     `json:"schema,omitempty"`
	MaxTokens   int                 `json:"max_tokens"`
	Temperature float64             `json:"temperature,omitempty"`
}

// question is the index of the person's last message, or -1.
func (p prompt) question() int {
	for i, message := range slices.Backward(p.Messages) {
		if message.Role == providers.RoleUser {
			return i
		}
	}
	return -1
}

// tokens is an upper bound: a token is at least a byte, and providers add some framing.
func (p prompt) tokens() int {
	const perMessage, perToolUse = 16, 1000
	bound := len(providers.Transcript(providers.Request(p))) + perMessage*(len(p.Messages)+1)
	if len(p.Tools) > 0 || len(p.Schema) > 0 {
		bound += perToolUse
	}
	for _, message := range p.Messages {
		if replay := message.Replay(); replay != nil {
			bound += min(replay.Tokens, mostTokens)
		}
	}
	return bound
}

func find(state audit.State, id string) (record, error) {
	for _, table := range []audit.Table[record]{openRequests, finishedRequests} {
		if r, ok := table.Get(state, id); ok {
			return r, nil
		}
	}
	return record{}, problem.New("not_found", "%w %q", ErrUnknown, id).
		With("id", id).
		Advise("`max approvals` lists those that wait")
}

// setStatus replaces the problem too. cause may be nil.
func (r *record) setStatus(status Status, cause error) {
	r.Status = status
	r.Problem, r.ProblemCode = describe(cause)
}

func describe(err error) (string, problem.Code) {
	if err == nil {
		return "", ""
	}
	return err.Error(), problem.Of(err).Code
}

func (r *record) save(tx *audit.Tx) error {
	r.Rows = append(r.Rows, tx.Seq)
	if r.Status.Open() {
		return openRequests.Put(tx, r.ID, *r)
	}
	if err := openRequests.Delete(tx, r.ID); err != nil {
		return err
	}
	return finishedRequests.Put(tx, r.ID, *r)
}

// card prices a record under the present settings. The prompt returned is the one that it shows.
func (r record) card(state audit.State, month Spend) (Request, prompt) {
	outgoing, hidden := redact(r.Prompt)
	c := Request{
		ID:          r.ID,
		At:          r.At,
		Status:      r.Status,
		Owner:       r.Owner,
		Model:       r.Model,
		Address:     r.Address,
		Reason:      r.Reason,
		Text:        providers.Transcript(providers.Request(outgoing)),
		Replaced:    hidden,
		Highest:     r.Highest,
		Left:        month.Left,
		Problem:     r.Problem,
		ProblemCode: r.ProblemCode,
		Answer:      r.Answer,
		ToolCalls:   r.ToolCalls,
		Truncated:   r.Truncated,
		ApprovedBy:  r.ApprovedBy,
		Took:        r.Took,
	}
	if i := outgoing.question(); i >= 0 {
		c.Question, c.Context = outgoing.Messages[i].Text, len(outgoing.Messages)-1
	}
	provider, _, _ := strings.Cut(r.Model, "/")
	// A command-line tool takes no cap, and xAI's leaves reasoning out.
	c.Estimate = provider == "cli" || provider == "xai"
	if charge, sent := ledger(r.SentAt).Get(state, r.ID); sent {
		c.Charge, c.Price = &charge, charge.Price
	}
	if r.Status != Waiting && r.Status != Held {
		return c, outgoing
	}
	c.Address = settings.CloudBaseURL.For(provider).Get(state)
	c.Price = priceOf(state, r.Model, outgoing.tokens(), month.at)
	if c.Price != nil {
		c.Highest = c.Price.worst(outgoing.tokens(), outgoing.MaxTokens)
	}
	if c.Estimate {
		c.Highest = max(c.Highest, dollars(settings.Estimate.Get(state)))
	}
	bound, _ := json.Marshal([]any{c.ID, c.Model, c.Address, c.Highest, outgoing}) // it was stored as JSON
	c.Digest = fmt.Sprintf("%.16x", sha256.Sum256(bound))
	fromSettings := r.ProblemCode == codeBudget || r.ProblemCode == codeCloudModel // so it may be mended by now
	if obstacle := c.obstacle(state, month); obstacle != nil || fromSettings {
		c.Problem, c.ProblemCode = describe(obstacle)
	}
	return c, outgoing
}

// obstacle is why the settings keep a request from going, if they do.
func (r Request) obstacle(state audit.State, month Spend) error {
	switch {
	case !switchedOn(state, r.Model):
		key := settings.CloudEnabled.For(r.Model).Key
		return problem.New(codeCloudModel, "%s is switched off; set %s to on", r.Model, key).With("setting", key)
	case r.Price == nil && !strings.HasPrefix(r.Model, "cli/"):
		const format = "%s has no price for this request; set %s to INPUT,OUTPUT in dollars per million tokens"
		key := settings.Price.For(r.Model).Key
		return problem.New(codeCloudModel, format, r.Model, key).With("setting", key)
	case month.Budget == 0:
		key := settings.Budget.Key
		return problem.New(codeBudget, "the monthly budget is zero; set %s", key).With("setting", key)
	case month.Spent+month.Reserved+r.Highest > month.Budget:
		const format = "it could cost %s, and %s of this month's budget is left; raise %s or wait for next month"
		key := settings.Budget.Key
		return problem.New(codeBudget, format, r.Highest, month.Left, key).With("setting", key)
	}
	return nil
}
