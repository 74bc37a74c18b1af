package oversight

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/spendgate"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/turn"
)

// Report is a run as it stands, or as it stood when a person acted on it.
type Report struct {
	Run runs.Summary `json:"run"`
	// Model is the language model that wrote what is reported, if the caller knows it.
	Model string `json:"model,omitempty"`

	reply actions.Reply
}

// NewReport words a run for the one who started it.
func NewReport(summary runs.Summary) Report { return reportTo(summary.Actor, summary) }

// Reply implements actions.Result.
func (r Report) Reply(time.Time) actions.Reply {
	reply := r.reply
	reply.Model = r.Model
	reply.Skill = cmp.Or(reply.Skill, r.Run.Workflow)
	reply.Tier = cmp.Or(reply.Tier, tierOf(r.Run))
	if r.Run.ID != "" {
		reply.Refs = actions.Refs(Kind, r.Run.ID)
	}
	return reply
}

// Title heads the report when it is announced.
func (r Report) Title() string {
	switch r.Run.Status {
	case runs.Waiting:
		return "Waiting for you"
	case runs.Countdown:
		return "MAX made changes"
	case runs.Failed:
		return "Not finished"
	case runs.Cancelled:
		return "Stopped"
	default:
		return "Finished"
	}
}

// Started is the report of a run that goes on in the background.
func Started(summary runs.Summary, text string) Report {
	summary.Status, summary.Question = runs.Running, nil
	return Report{Run: summary, reply: actions.Reply{Text: text, Status: turn.Started}}
}

// asControl gives the report the skill that a stop or the like has in the record.
func (r Report) asControl(skill string) Report {
	r.reply.Skill, r.reply.Tier = skill, 1
	return r
}

func tierOf(s runs.Summary) int {
	if s.Workflow == Agent {
		return 3
	}
	return 2
}

func reportTo(actor string, s runs.Summary) Report {
	reply := actions.Reply{Text: s.Report, Certainty: turn.Likely}
	if s.Micros > 0 {
		reply.Text += fmt.Sprintf(" Its cloud calls came to %s.", spendgate.Micros(s.Micros))
	}
	switch s.Status {
	case runs.Waiting:
		reply = waiting(actor, s)
	case runs.Countdown:
		reply.Text += howToReverse(actor, s)
	case runs.Running, runs.Stopping:
		reply.Text, reply.Status = "I'm still working on it.", turn.Started
	case runs.Done, runs.Failed, runs.Cancelled:
	}
	if s.Failed {
		reply.Status, reply.Certainty = turn.Failed, turn.Unknown
	}
	return Report{Run: s, reply: reply}
}

func waiting(actor string, s runs.Summary) actions.Reply {
	q := s.Question
	reply := actions.Reply{
		Text:      q.Text,
		Status:    turn.Waiting,
		Certainty: turn.Likely,
		Approval:  q.ID,
	}
	if q.Kind == runs.Review {
		reply.Text, reply.Certainty = DraftLead+q.Subject+"\n\n"+q.Text, turn.Unsure
	}
	reply.Question = questionOf(s, reply.Text)
	if actor == audit.CommandLine || !spokenYesCounts(q) {
		reply.Text += " " + whereToAnswer(actor, q)
	}
	if made := s.Unasked(); len(made) > 0 {
		reply.Text += " So far: " + Changes(made) + ` "Stop" reverses that.`
	}
	return reply
}

// questionOf hands a run's question to the dialogue. Each call names that question, so an answer
// that comes late cannot count for a newer one.
func questionOf(s runs.Summary, text string) *actions.Question {
	return &actions.Question{
		Text:     text,
		Takes:    actions.Agreement,
		Call:     answerCall(s, runs.Approve),
		OnNo:     new(answerCall(s, runs.Reject)),
		OnCancel: new(actions.NewCall(stopAction, runArgs{ID: s.ID})),
	}
}

func answerCall(s runs.Summary, verdict runs.Verdict) actions.Call {
	return actions.NewCall(answerAction, answerArgs{ID: s.ID, Question: s.Question.ID, Verdict: verdict})
}

func howToReverse(actor string, s runs.Summary) (text string) {
	if actor == audit.CommandLine {
		text = fmt.Sprintf(" `max runs stop %s` reverses that, and `max runs keep %[1]s` keeps it.", s.ID)
	}
	if !s.Until.IsZero() {
		text += fmt.Sprintf(` Say "stop" within %.0f seconds to reverse it.`, max(1, time.Until(s.Until).Seconds()))
	}
	return text
}

// Changes words what a run has changed.
func Changes(changes []runs.Change) string {
	var all []string
	for _, c := range changes {
		all = append(all, c.What)
	}
	return strings.Join(all, " ")
}

// spokenYesCounts only where the result can be undone: a yes could be a television's.
func spokenYesCounts(q *runs.Question) bool {
	return q.Kind == runs.Review || q.Kind == runs.Use && !strings.Contains(q.Tool, "/")
}

func whereToAnswer(actor string, q *runs.Question) string {
	if actor == audit.CommandLine {
		return "Read it with `max approvals`, and answer with `max approve " + q.ID + "`, `max edit` or `max deny`."
	}
	return "You can approve it on its card in the window."
}

// Follow is the work of an actions.Job: it commits act, which starts or answers the run id, and
// reports what the run comes to. state, which may be nil, receives the run's.
func Follow(
	ctx context.Context, runner *runs.Runner, c actions.Context, id string, act runs.Act, say func(string), state any,
) (Report, error) {
	if state == nil {
		state = new(struct{})
	}
	var said strings.Builder
	sayAndKeep := func(text string) {
		said.WriteString(text)
		say(text)
	}
	entry := audit.Entry{Actor: c.Actor, Why: cmp.Or(c.Said, "The person chose so")}
	summary, err := runner.Follow(ctx, id, entry, act, sayAndKeep, state)
	if err != nil {
		return Report{}, err
	}
	report := reportTo(c.Actor, summary)
	// The turn speaks the end of a reply only if it continues what was said.
	rest, continues := strings.CutPrefix(report.reply.Text, strings.TrimSpace(said.String()))
	if !continues {
		rest = " " + rest
	}
	report.reply.Text = said.String() + rest
	return report, nil
}
