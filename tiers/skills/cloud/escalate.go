// Package cloud is the rule for when the local model falls short: it fails, times out or says
// that it cannot answer, or the person asks for more or calls its answer wrong. Then a request to
// a cloud model is queued in the turn's own commit. Nothing said in a turn ever approves one.
package cloud

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"max/audit"
	"max/spendgate"
	"max/tiers/skill"
)

// Owner marks the requests that a turn queued.
const Owner = "turn"

const (
	skillCloud   = "answer.cloud"
	skillApprove = "control.approve"
	skillDeny    = "control.deny"
	skillWrong   = "memory.wrong"
)

// Offers is the decider for what the person says about cloud models. It goes first.
type Offers struct{ gate *spendgate.Gate }

// New returns the offers of a gate.
func New(gate *spendgate.Gate) *Offers { return &Offers{gate} }

// focus is left by "ask Claude": the question, or with none, the model that awaits one.
type focus struct {
	Question string `json:"question,omitempty"`
	Model    string `json:"model,omitempty"`
}

// Decide answers "ask Claude …", "get a better answer", and a yes or no to a waiting request.
func (o *Offers) Decide(_ context.Context, r skill.Request) (skill.Plan, bool) {
	if plan, ok := o.verdict(r); ok {
		return plan, true
	}
	if wanted, ok := parseWish(r.Text); ok {
		return o.grant(r, wanted), true
	}
	if asked, ok := skill.FocusOf[focus](r.Last(), "answer"); ok && r.Last().Skill == skillCloud && r.Last().Status == skill.Asked {
		if patterns().no.MatchString(plain(r.Text)) {
			return skill.Plan{Skill: skillDeny, Ending: skill.Closed, Answer: skill.Answer{Reply: "All right."}}, true
		}
		return o.queued(r, asked.Model, subject{question: r.Text, before: r.History}, ""), true
	}
	return skill.Plan{}, false
}

func (o *Offers) grant(r skill.Request, wanted wish) skill.Plan {
	plan := skill.Plan{Skill: skillCloud, Tier: 2}
	model, preface := o.pick(wanted.name)
	if model == "" {
		plan.Answer = skill.Answer{Reply: "No cloud model is set up, so I can't ask one. Choose one in the settings.", Certainty: skill.Unknown}
		return plan
	}
	if wanted.question != "" {
		return o.queued(r, model, subject{question: wanted.question, before: r.History}, preface)
	}
	about, ok := lastSubject(r.History)
	if !ok {
		plan.Answer = skill.Answer{Reply: preface + "What should I ask?", Status: skill.Asked, Focus: focus{Model: model}}
		return plan
	}
	waiting, isWaiting := o.waiting(r.Last())
	if isWaiting && (wanted.name == "" || waiting.Model == model) {
		plan.Answer = skill.Answer{Reply: "That request is already waiting. " + where(r, waiting.ID), Status: skill.Waiting,
			Approval: waiting.ID, Focus: focus{Question: about.question}}
		return plan
	}
	if plan = o.queued(r, model, about, preface); isWaiting {
		plan.Act = both(func(tx *audit.Tx) error { return o.gate.Withdraw(tx, waiting.ID) }, plan.Act)
	}
	return plan
}

func (o *Offers) queued(r skill.Request, model string, about subject, preface string) skill.Plan {
	answer := skill.Answer{Reply: preface, Certainty: skill.Unknown, Focus: focus{Question: about.question}}
	return skill.Plan{Skill: skillCloud, Tier: 2, Answer: o.offer(r, answer, model, "You asked for a cloud model.", about)}
}

// pick finds a switched-on model by the name that people call it. With none, it offers the usual one and says so.
func (o *Offers) pick(name string) (model, preface string) {
	on := slices.DeleteFunc(o.gate.Models(), func(m spendgate.Model) bool { return !m.On })
	if len(on) == 0 {
		return "", ""
	}
	for _, m := range on {
		if name == "" || nameOf(m.Name) == name {
			return m.Name, ""
		}
	}
	return on[0].Name, name + " isn't set up. "
}

// offer adds the waiting request to what an answer already says and does.
func (o *Offers) offer(r skill.Request, answer skill.Answer, model, reason string, about subject) skill.Answer {
	ask := spendgate.Ask{ID: audit.NewID(), Owner: Owner, Model: model, Reason: reason, Request: about.request()}
	answer.Act = both(answer.Act, func(tx *audit.Tx) error { return o.gate.Queue(tx, ask) })
	answer.Status, answer.Approval = skill.Waiting, ask.ID
	if answer.Reply != "" && !strings.HasSuffix(answer.Reply, " ") {
		answer.Reply += " "
	}
	answer.Reply += fmt.Sprintf("A request to %s is waiting. %s", cmp.Or(nameOf(model), "the cloud model"), where(r, ask.ID))
	return answer
}

func where(r skill.Request, id string) string {
	if r.Actor == audit.CommandLine {
		return "Read it with `max approvals`, and send it with `max approve " + id + "`."
	}
	return "You can approve it on its card in the window."
}

func both(first, second func(*audit.Tx) error) func(*audit.Tx) error {
	return func(tx *audit.Tx) error {
		if first != nil {
			if err := first(tx); err != nil {
				return err
			}
		}
		return second(tx)
	}
}

// waiting returns the request that an exchange spoke of, if it still waits.
func (o *Offers) waiting(e skill.Exchange) (spendgate.Request, bool) {
	if e.Approval == "" {
		return spendgate.Request{}, false
	}
	request, err := o.gate.Get(e.Approval)
	return request, err == nil && undecided(request)
}

func undecided(r spendgate.Request) bool {
	return r.Owner == Owner && (r.Status == spendgate.Waiting || r.Status == spendgate.Held)
}

// verdict answers a yes or a no. A bare one counts only straight after an offer. A no is obeyed,
// because it sends nothing; a yes could be anybody's, or a television's.
func (o *Offers) verdict(r skill.Request) (skill.Plan, bool) {
	text, p := plain(r.Text), patterns()
	request, found := o.waiting(r.Last())
	approves, denies := p.approve.MatchString(text), p.deny.MatchString(text)
	if found {
		approves, denies = approves || p.yes.MatchString(text), denies || p.no.MatchString(text)
	} else if approves || denies {
		if open := slices.DeleteFunc(o.gate.Pending(), func(r spendgate.Request) bool { return !undecided(r) }); len(open) > 0 {
			request, found = open[len(open)-1], true
		}
	}
	plan := skill.Plan{Skill: skillApprove}
	switch {
	case !approves && !denies:
		return skill.Plan{}, false
	case !found:
		plan.Reply = "No cloud request is waiting."
	case approves:
		plan.Answer = skill.Answer{Reply: "I can't take a yes in conversation. " + where(r, request.ID), Status: skill.Waiting, Approval: request.ID}
	default:
		plan.Skill, plan.Reply = skillDeny, "All right, I won't send it."
		plan.Act = func(tx *audit.Tx) error { return o.gate.Withdraw(tx, request.ID) }
	}
	return plan, true
}

// AfterModel wraps the local model's decider, to offer the cloud when its answer falls short.
func (o *Offers) AfterModel(local skill.Decider) skill.Decider {
	return skill.DeciderFunc(func(ctx context.Context, r skill.Request) (skill.Plan, bool) {
		plan, ok := local.Decide(ctx, r)
		if generate := plan.Generate; ok && generate != nil {
			plan.Generate = func(ctx context.Context, say func(string)) skill.Answer {
				var said strings.Builder
				answer := generate(ctx, func(text string) { said.WriteString(text); say(text) })
				if ctx.Err() != nil {
					return answer // the person stopped it
				}
				return o.ifShort(r, answer, said.String())
			}
		} else if ok {
			plan.Answer = o.ifShort(r, plan.Answer, "")
		}
		return plan, ok
	})
}

func (o *Offers) ifShort(r skill.Request, answer skill.Answer, said string) skill.Answer {
	reason, model := "The local model said that it cannot answer.", o.gate.Usual()
	if model == "" || answer.Status != skill.Failed && answer.Certainty != skill.Unknown {
		return answer
	}
	if answer.Status == skill.Failed {
		reason = "The local model failed or took too long."
	}
	// The turn speaks the end of a reply only if it continues what was said.
	if !strings.HasPrefix(answer.Reply, said) {
		if answer.Status == skill.Failed {
			said += " " + answer.Reply
		}
		answer.Reply = said
	}
	return o.offer(r, answer, model, reason, subject{question: r.Text, before: r.History})
}

// AfterCorrection wraps memory's commands, to offer the cloud when a model's answer is called wrong.
func (o *Offers) AfterCorrection(memory skill.Decider) skill.Decider {
	return skill.DeciderFunc(func(ctx context.Context, r skill.Request) (skill.Plan, bool) {
		plan, ok := memory.Decide(ctx, r)
		if !ok || plan.Skill != skillWrong || plan.Generate != nil {
			return plan, ok
		}
		about, known := lastSubject(r.History)
		_, already := o.waiting(r.Last())
		if model, wrong := o.gate.Usual(), r.Last().Model; known && !already && model != "" && wrong != "" && wrong != model {
			plan.Answer = o.offer(r, plan.Answer, model, "You said that the last answer was wrong.", about)
		}
		return plan, true
	})
}

// Report is what MAX says, unasked, when a turn's request is answered or fails.
func Report(r spendgate.Request) (title string, record skill.Record, ok bool) {
	name := cmp.Or(nameOf(r.Model), "The cloud model")
	record = skill.NewRecord(r.Asked(), skill.Answered)
	record.Tier, record.Skill, record.Model, record.Approval = 2, skillCloud, r.Model, r.ID
	title, record.Reply, record.Certainty = name+" answered", r.Answer, skill.Likely
	if r.Truncated {
		record.Reply += " " + cutOff
	}
	if r.Status == spendgate.Failed {
		title, record.Status, record.Certainty = name+" did not answer", skill.Failed, skill.Unknown
		record.Reply = fmt.Sprintf("%s: %s. I won't try again without another yes.", title, r.Problem)
	}
	return title, record, r.Owner == Owner && (r.Status == spendgate.Answered || r.Status == spendgate.Failed)
}

const cutOff = "(The answer was cut off at its token limit.)"
