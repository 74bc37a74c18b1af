package runs

import (
	"cmp"
	"encoding/json"

	"max/internal/problem"
)

// Kind is what a run is asking about.
type Kind string

// The kinds of question.
const (
	Review  Kind = "review"  // a text: approve it, edit it, or reject it with what to change
	Use     Kind = "tool"    // a call: approve it, edit its JSON arguments, or reject it
	Outcome Kind = "outcome" // an effect that may have happened: approve repeats it, reject goes on without
	Payment Kind = "paid"    // the spend gate's request with the same ID, which is answered there
)

// Question is what a run waits for.
type Question struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Tool names the skill or tool whose trust the answer bears on.
	Tool string `json:"tool,omitempty"`
	// Subject is what an edit replaces: the text under review, or the call's arguments.
	Subject string `json:"subject,omitempty"`
	// Schema, unless empty, is the JSON Schema that edited arguments must fit.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Longest, unless zero, is the most bytes that an answer's text may have.
	Longest int `json:"longest,omitempty"`
}

// Verdict is a person's decision.
type Verdict string

// The verdicts.
const (
	Approve Verdict = "approve"
	Edit    Verdict = "edit"
	Reject  Verdict = "reject"
)

// Answer is a verdict, with the new Subject for Edit or an optional reason for Reject.
type Answer struct {
	Verdict Verdict `json:"verdict"`
	Text    string  `json:"text,omitempty"`
}

var verdictDeeds = map[Verdict]string{
	Approve: "Approved a step of",
	Edit:    "Edited a step of",
	Reject:  "Rejected a step of",
}

const longestAnswer = 64 << 10 // bytes

// accepts returns why an answer does not fit the question, or nil.
func (q *Question) accepts(a Answer) error {
	switch longest := cmp.Or(q.Longest, longestAnswer); {
	case q.Kind == Payment:
		return problem.New(BadAnswer, "a paid call is answered at the spend gate").
			Advise("use `max approve %s` or `max deny %[1]s`", q.ID)
	case verdictDeeds[a.Verdict] == "":
		return problem.New(BadAnswer, "%q is not approve, edit or reject", a.Verdict)
	case len(a.Text) > longest:
		return problem.New(BadAnswer, "the text is too long; shorten it from %d letters to %d", len(a.Text), longest)
	case a.Verdict != Edit:
	case q.Kind == Outcome || a.Text == "":
		return problem.New(BadAnswer, "there is no text to put in its place; approve or reject it")
	case q.Kind == Use && (a.Text[0] != '{' || !json.Valid([]byte(a.Text))):
		return problem.New(BadAnswer, "the arguments must be a JSON object, such as %s", q.Subject)
	case q.Kind == Use:
		return checkArguments(q.Schema, a.Text)
	}
	return nil
}
