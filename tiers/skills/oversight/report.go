// Package oversight is where runs meet the conversation: what MAX says about a run, and what the
// person's "stop", "yes" and "make it shorter" do to it.
package oversight

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"max/audit"
	run "max/tiers/runs"
	"max/tiers/skill"
)

// Agent names the one workflow of tier 3.
const Agent = "agent"

// DraftLead comes before a text under review.
const DraftLead = "Here's a draft:\n\n"

// Report is what MAX says, unasked, when a run pauses or ends.
func Report(s run.Summary) (title string, record skill.Record) {
	answer := account(s, s.Actor)
	record = skill.NewRecord(s.Title, answer.Status)
	record.Tier, record.Skill = tier(s), s.Workflow
	record.Reply, record.Certainty, record.Approval = answer.Reply, answer.Certainty, answer.Approval
	titles := map[run.Status]string{run.Waiting: "Waiting for you", run.Countdown: "MAX made changes", run.Failed: "Not finished", run.Cancelled: "Stopped"}
	return cmp.Or(titles[s.Status], "Finished"), record
}

func tier(s run.Summary) int {
	if s.Workflow == Agent {
		return 3
	}
	return 2
}

func account(s run.Summary, actor string) skill.Answer {
	answer := skill.Answer{Reply: s.Report, Status: skill.Answered, Certainty: skill.Likely}
	switch s.Status {
	case run.Waiting:
		answer.Status, answer.Approval = skill.Waiting, s.Question.ID
		if answer.Reply = s.Question.Text; s.Question.Kind == run.Review {
			answer.Reply, answer.Certainty = DraftLead+s.Question.Subject+"\n\n"+answer.Reply, skill.Unsure
		}
		if actor == audit.CommandLine || !spokenYesCounts(s.Question) {
			answer.Reply += " " + where(actor, s.Question)
		}
		if made := s.Unasked(); len(made) > 0 {
			answer.Reply += " So far: " + Changes(made) + ` "Stop" reverses that.`
		}
	case run.Countdown:
		if actor == audit.CommandLine {
			answer.Reply += fmt.Sprintf(" `max runs stop %s` reverses that, and `max runs keep %[1]s` keeps it.", s.ID)
		}
		if !s.Until.IsZero() {
			answer.Reply += fmt.Sprintf(` Say "stop" within %.0f seconds to reverse it.`, max(1, time.Until(s.Until).Seconds()))
		}
	case run.Running, run.Stopping:
		answer.Reply, answer.Status = "I'm still working on it.", skill.Started
	case run.Done, run.Failed, run.Cancelled:
	}
	if s.Failed {
		answer.Status, answer.Certainty = skill.Failed, skill.Unknown
	}
	return answer
}

// Changes words what a run has changed.
func Changes(changes []run.Change) string {
	var all []string
	for _, c := range changes {
		all = append(all, c.What)
	}
	return strings.Join(all, " ")
}

// spokenYesCounts only where the result can be undone: a yes could be a television's.
func spokenYesCounts(q *run.Question) bool {
	return q.Kind == run.Review || q.Kind == run.Use && !strings.Contains(q.Tool, "/")
}

func where(actor string, q *run.Question) string {
	if actor == audit.CommandLine {
		return "Read it with `max approvals`, and answer with `max approve " + q.ID + "`, `max edit` or `max deny`."
	}
	return "You can approve it on its card in the window."
}

// Follow is the Generate of a late plan: it commits act, which starts or answers the run id, and
// answers with what the run comes to. state receives the run's.
func Follow(ctx context.Context, runs *run.Runner, r skill.Request, id string, act run.Act, say func(string), state any) skill.Answer {
	var said strings.Builder
	s, err := runs.Follow(ctx, id, audit.Entry{Actor: r.Actor, Why: r.Text}, act, func(text string) {
		said.WriteString(text)
		say(text)
	}, state)
	answer := account(s, r.Actor)
	if err != nil {
		answer = skill.Answer{Reply: fmt.Sprintf("I couldn't do that: %v.", err), Status: skill.Failed, Certainty: skill.Unknown}
	}
	// The turn speaks the end of a reply only if it continues what was said.
	rest, continues := strings.CutPrefix(answer.Reply, strings.TrimSpace(said.String()))
	if !continues {
		rest = " " + rest
	}
	answer.Reply = said.String() + rest
	return answer
}
