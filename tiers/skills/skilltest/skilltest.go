// Package skilltest holds conversations with skills, through the real router and audit log,
// on a clock that the test moves.
package skilltest

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/tiers/router"
	"max/tiers/skill"
)

// Talk is one conversation.
type Talk struct {
	Log    *audit.Log
	Router *router.Router
	Now    time.Time // starts at 10:00 UTC on Wednesday 4 March 2026
	// Doubt, if set, makes the requests spoken ones.
	Doubt func(wording string) float64

	t       testing.TB
	history []skill.Exchange
}

// New starts a conversation in an empty data folder.
func New(t testing.TB, skills ...router.Skill) *Talk {
	t.Helper()
	log := audittest.Open(t)
	r, err := router.New(log, skills)
	if err != nil {
		t.Fatal(err)
	}
	return &Talk{Log: log, Router: r, Now: time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC), t: t}
}

// Plan decides a request without acting. Its Skill is empty if no skill takes it.
func (k *Talk) Plan(text string) skill.Plan {
	request := skill.Request{Text: text, Actor: audit.CommandLine, Now: k.Now, History: k.history, Doubt: k.Doubt}
	if plan, ok := k.Router.Decide(k.t.Context(), request); ok {
		return plan
	}
	return skill.Plan{}
}

// Say decides a request and commits it.
func (k *Talk) Say(text string) skill.Plan {
	k.t.Helper()
	plan := k.Plan(text)
	exchange := skill.Exchange{At: k.Now, Record: skill.Record{Heard: text, Status: plan.Status, Skill: plan.Skill, Slots: plan.Slots, Reply: plan.Reply}}
	var err error
	if plan.Focus != nil {
		if exchange.Focus, err = json.Marshal(plan.Focus); err != nil {
			k.t.Fatal(err)
		}
	}
	if plan.Skill != "" {
		entry := audit.Entry{Actor: audit.CommandLine, Action: plan.Skill, What: plan.Reply, Why: text}
		if exchange.Seq, err = k.Log.Commit(entry, plan.Act); err != nil {
			k.t.Fatalf("%q: %v", text, err)
		}
	}
	k.history = append(k.history, exchange)
	return plan
}

// Expect says a request, and checks its skill and that the reply holds each of the parts.
func (k *Talk) Expect(text, wantSkill string, parts ...string) skill.Plan {
	k.t.Helper()
	plan := k.Say(text)
	if plan.Skill != wantSkill {
		k.t.Errorf("%q went to %q (%q), want %q", text, plan.Skill, plan.Reply, wantSkill)
	}
	for _, part := range parts {
		if !strings.Contains(plan.Reply, part) {
			k.t.Errorf("%q: the reply %q lacks %q", text, plan.Reply, part)
		}
	}
	return plan
}
