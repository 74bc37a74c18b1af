// Package cloud is the rule for when the local model falls short: it fails, times out or says
// that it cannot answer, or the person asks for more or calls its answer wrong. Then a request to
// a cloud model is queued in the turn's own commit. Nothing said in a turn ever approves one.
package cloud

import (
	"embed"
	"slices"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/spendgate"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/turn"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// Owner marks the requests that a turn queued.
const Owner = "turn"

const (
	actionAsk     = "answer.cloud"
	actionApprove = "control.approve"
	actionDeny    = "control.deny"
)

// Offers makes the offers of one spend gate.
type Offers struct{ gate *spendgate.Gate }

// New returns the offers of a gate.
func New(gate *spendgate.Gate) *Offers { return &Offers{gate} }

// Skill declares what the person can say about cloud models.
func (o *Offers) Skill() skill.Skill {
	spec := actions.ForPerson
	return skill.Skill{
		Actions: append(o.cardActions(),
			actions.Define(spec(actionAsk, "Queue a question for a cloud model, where it waits for approval.",
				actions.Change), o.ask),
			actions.Define(spec(actionApprove, "Say where a waiting cloud request can be approved.",
				actions.Read), o.pointToApproval),
			actions.Define(spec(actionDeny, "Withdraw a waiting cloud request.", actions.Change), o.deny),
		),
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{actionAsk: readWish},
			Kinds:   pattern.Kinds{"cloud": isCloudModel, "request": requestID.MatchString},
			Closed:  []string{actionDeny},
		},
	}
}

type askArgs struct {
	Question string `json:"question,omitempty" jsonschema:"without it, the question that was last asked"`
	Model    string `json:"model,omitempty" jsonschema:"as people call it, such as Claude; without it, the usual one"`
}

// Queued is a question that waits for a cloud model.
type Queued struct {
	Question string `json:"question,omitempty"`
	Offer    *Offer `json:"offer,omitempty"` // nil if no cloud model is set up
	// Missing is the model that was asked for and is not set up.
	Missing string `json:"missing,omitempty"`
}

// Reply implements actions.Result.
func (q Queued) Reply(time.Time) actions.Reply {
	reply := actions.Reply{Tier: 2, Certainty: turn.Unknown}
	switch {
	case q.Offer == nil:
		reply.Text = "No cloud model is set up, so I can't ask one. Choose one in the settings."
	case q.Missing != "":
		reply.Text = q.Missing + " isn't set up."
	}
	return q.Offer.Add(reply)
}

func (o *Offers) ask(c actions.Context, args askArgs) (*actions.Outcome[Queued], error) {
	model, found := o.pick(args.Model)
	if model == "" {
		return actions.Answer(Queued{}), nil
	}
	about, known := subject{question: args.Question, before: c.History}, true
	var replaced *spendgate.Request
	if args.Question == "" {
		about, known = lastSubject(c.History)
		replaced = o.lastOffered(c.History)
	}
	if !known {
		return nil, actions.Need("question", actions.Words, "What should I ask?")
	}
	result := Queued{Question: about.question}
	if replaced != nil && (args.Model == "" || replaced.Model == model) {
		result.Offer = &Offer{ID: replaced.ID, Model: replaced.Model, Earlier: true, actor: c.Actor}
		return actions.Answer(result), nil
	}
	if !found {
		result.Missing = args.Model
	}
	result.Offer = o.offer(c, model, "You asked for a cloud model.", about)
	return actions.Commit(result, func(tx *audit.Tx) error {
		if replaced != nil {
			if err := o.gate.Withdraw(tx, replaced.ID); err != nil {
				return err
			}
		}
		return result.Offer.Queue(tx)
	}), nil
}

// pick finds a switched-on model by the name that people call it, or else gives the usual one.
func (o *Offers) pick(name string) (model string, found bool) {
	on := slices.DeleteFunc(o.gate.Models(), func(m spendgate.Model) bool { return !m.On })
	for _, m := range on {
		if name == "" || m.Name == name || nameOf(m.Name) != "" && nameOf(m.Name) == nameOf(name) {
			return m.Name, true
		}
	}
	if len(on) == 0 {
		return "", false
	}
	return on[0].Name, false
}

type requestArgs struct {
	ID string `json:"id,omitempty" jsonschema:"the request; without it, the newest that waits"`
}

// Unapproved is a request that still waits, although the conversation has said yes to it.
type Unapproved struct{ Offer }

// Reply implements actions.Result.
func (u Unapproved) Reply(time.Time) actions.Reply {
	reply := u.Add(actions.Reply{})
	reply.Text = "I can't take a yes in conversation. " + u.where()
	return reply
}

// pointToApproval answers a yes, which could be anybody's, or a television's.
func (o *Offers) pointToApproval(c actions.Context, args requestArgs) (*actions.Outcome[Unapproved], error) {
	request, err := o.meant(args.ID)
	if err != nil {
		return nil, err
	}
	return actions.Answer(Unapproved{Offer{ID: request.ID, Model: request.Model, actor: c.Actor}}), nil
}

// deny obeys a no from anyone, because it sends nothing.
func (o *Offers) deny(_ actions.Context, args requestArgs) (*actions.Outcome[actions.Message], error) {
	request, err := o.meant(args.ID)
	if err != nil {
		return nil, err
	}
	return actions.Commit(actions.Message{Text: "All right, I won't send it."}, func(tx *audit.Tx) error {
		return o.gate.Withdraw(tx, request.ID)
	}), nil
}

func (o *Offers) meant(id string) (spendgate.Request, error) {
	for _, request := range slices.Backward(o.gate.Pending()) {
		if undecided(request) && (id == "" || request.ID == id) {
			return request, nil
		}
	}
	return spendgate.Request{}, actions.Refuse(actions.NotFound, "No cloud request is waiting.")
}

// lastOffered is the request that the last exchange spoke of, if it still waits.
func (o *Offers) lastOffered(history []turn.Exchange) *spendgate.Request {
	if len(history) == 0 || history[len(history)-1].Approval == "" {
		return nil
	}
	request, err := o.meant(history[len(history)-1].Approval)
	if err != nil {
		return nil
	}
	return &request
}

func undecided(r spendgate.Request) bool {
	return r.Owner == Owner && (r.Status == spendgate.Waiting || r.Status == spendgate.Held)
}
