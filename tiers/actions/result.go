package actions

import (
	"time"

	"max/internal/problem"
	"max/tiers/turn"
)

// Result is what an action returns. Its JSON is a contract with scripts.
type Result interface {
	// Reply words the result. It is said only once the change has committed.
	Reply(now time.Time) Reply
}

// Reply is a result as the person gets it. Only Text is needed.
type Reply struct {
	Text      string         // written for the screen; the voice makes it speakable
	Status    turn.Status    // empty means Answered
	Certainty turn.Certainty // empty means Sure
	Tier      int            // 0 means 1
	Skill     string         // for the record, where that is not the action's name
	Sources   []turn.Source
	Answer    string // the few words of a source that answer the question
	Model     string
	Approval  string
	// Problem is why the reply is a failure, if it is one that still has a result.
	Problem *problem.Report
	// Refs are what "it" and "the first one" mean afterwards, in the order that they were said.
	Refs []Ref
	// Question is what the text ends by asking, if the next words can answer it.
	Question *Question
	// Aside leaves the conversation on the topic that it had.
	Aside bool
}

// Ref points at something that MAX keeps.
type Ref struct {
	Kind string `json:"kind"` // such as "timer"
	ID   string `json:"id"`
}

// Refs points at things of one kind.
func Refs(kind string, ids ...string) []Ref {
	refs := make([]Ref, len(ids))
	for i, id := range ids {
		refs[i] = Ref{kind, id}
	}
	return refs
}

// Message is the result of an action that has only words to give.
type Message struct {
	Text string `json:"text"`
}

// Reply implements Result.
func (m Message) Reply(time.Time) Reply { return Reply{Text: m.Text} }

// The codes of errors that any action can end in.
const (
	UnknownAction problem.Code = "unknown_action"
	BadArguments  problem.Code = "bad_arguments"
	NeedsDetail   problem.Code = "needs_detail" // the data's "argument" names it
	NeedsYes      problem.Code = "needs_yes"
	NotAllowed    problem.Code = "not_allowed"
	NotFound      problem.Code = "not_found"
	NotConnected  problem.Code = "not_connected" // the service that the action needs
	Invalid       problem.Code = "invalid"       // a value is past a limit, or makes no sense
)

// Refuse is an action's error in whole sentences, which become the reply as they are.
func Refuse(code problem.Code, format string, args ...any) error {
	return refusal{problem.New(code, format, args...)}
}

type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }
