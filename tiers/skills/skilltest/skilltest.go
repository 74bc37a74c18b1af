// Package skilltest holds conversations with skills, through the real engine and audit log, on a
// clock that the test moves.
package skilltest

import (
	"strings"
	"sync"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/schedule"
	"max/tiers/skills/skill"
	"max/tiers/turn"
	"max/tiers/understanding"
	"max/tiers/understanding/classify"
)

// Talk is one conversation.
type Talk struct {
	Log      *audit.Log
	Actions  *actions.Registry
	Dialogue *dialogue.Dialogue
	Engine   *tiers.Engine
	// Now starts at 10:00 UTC on Wednesday 4 March 2026. The zero time follows the real clock.
	Now   time.Time
	Actor string
	// Doubt, if set, makes the requests spoken ones.
	Doubt func(wording string) float64

	t             testing.TB
	skills        []skill.Skill
	understanding *understanding.Understanding
	mu            sync.Mutex
	notices       []dialogue.Notice
}

// Maker makes a skill for a data folder.
type Maker func(*audit.Log) skill.Skill

// New starts a conversation in an empty data folder, which understands by phrasings alone.
func New(t testing.TB, makers ...Maker) *Talk {
	t.Helper()
	return start(t, nil, makers)
}

// Learned is New with the shipped classifier and the real encoder.
func Learned(t testing.TB, makers ...Maker) *Talk {
	t.Helper()
	return start(t, Classifier(t), makers)
}

// Classifier is the shipped one, with its encoder downloaded.
func Classifier(t testing.TB) understanding.Classifier {
	testkit.Models(t, modelfiles.Embedder)
	return classify.Shipped()
}

func start(t testing.TB, classifier understanding.Classifier, makers []Maker) *Talk {
	k := Open(t)
	var skills []skill.Skill
	for _, makeSkill := range makers {
		skills = append(skills, makeSkill(k.Log))
	}
	k.Install(classifier, skills...)
	return k
}

// Open is a conversation with no skills yet, for those that need more than the log. Call Install next.
func Open(t testing.TB) *Talk {
	log := audittest.Open(t)
	return &Talk{
		Log:     log,
		Actions: actions.NewRegistry(log),
		Now:     time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC),
		Actor:   audit.CommandLine,
		t:       t,
	}
}

// Install gives the conversation its skills, once. The classifier may be nil.
func (k *Talk) Install(classifier understanding.Classifier, skills ...skill.Skill) {
	k.t.Helper()
	u, err := skill.Install(k.Log, k.Actions, classifier, skills)
	if err != nil {
		k.t.Fatal(err)
	}
	k.skills, k.understanding = skills, u
	k.Restart()
}

// Restart resumes the conversation from the log, as a new process would.
func (k *Talk) Restart() {
	k.Dialogue = dialogue.New(k.Log, k.now, func(n dialogue.Notice) {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.notices = append(k.notices, n)
	})
	k.t.Cleanup(k.Dialogue.Flush)
	k.Engine = tiers.New(k.Log, k.Dialogue, k.understanding, k.Actions, k.now)
}

func (k *Talk) now() time.Time {
	if k.Now.IsZero() {
		return time.Now()
	}
	return k.Now
}

// Notices returns what MAX has announced since the last call. Nobody has heard them yet.
func (k *Talk) Notices() []dialogue.Notice {
	k.mu.Lock()
	defer k.mu.Unlock()
	notices := k.notices
	k.notices = nil
	return notices
}

// Wait moves the clock on, and returns what rings by then.
func (k *Talk) Wait(d time.Duration) (rang []string) {
	k.Now = k.Now.Add(d)
	announce := func(a schedule.Announcement) { rang = append(rang, a.Text) }
	schedule.RingDue(k.Log, k.Now, announce, skill.Sources(k.skills)...)
	return rang
}

func (k *Talk) request(text string) tiers.Request {
	return tiers.Request{Text: text, Actor: k.Actor, Doubt: k.Doubt}
}

// Turn decides a request without acting.
func (k *Talk) Turn(text string) *tiers.Turn { return k.Engine.Peek(k.t.Context(), k.request(text)) }

// Plan is the record that a request would get. Its skill and reply are empty if no skill takes it.
func (k *Talk) Plan(text string) turn.Record { return taken(k.Turn(text).Record()) }

// Say runs a turn. Its skill and reply are empty if no skill takes it.
func (k *Talk) Say(text string) turn.Record {
	return taken(k.Engine.Prepare(k.t.Context(), k.request(text)).Finish(func(string) {}))
}

func taken(r turn.Record) turn.Record {
	if r.Skill == "control.refuse" && r.Error.Code == actions.Invalid {
		r.Skill, r.Reply = "", ""
	}
	return r
}

// Expect says a request, and checks its skill and that the reply holds each of the parts.
// A part that begins with "!" must be absent.
func (k *Talk) Expect(text, wantSkill string, parts ...string) turn.Record {
	k.t.Helper()
	r := k.Say(text)
	if r.Skill != wantSkill {
		k.t.Errorf("%q went to %q (%q), want %q", text, r.Skill, r.Reply, wantSkill)
	}
	for _, part := range parts {
		if words, absent := strings.CutPrefix(part, "!"); strings.Contains(r.Reply, words) == absent {
			k.t.Errorf("%q: the reply is %q, want %q", text, r.Reply, part)
		}
	}
	return r
}

// Do calls an action as the window does, with arguments in JSON.
func (k *Talk) Do(action, args string) (turn.Record, error) {
	caller := actions.Caller{Actor: audit.Window, Via: actions.Control}
	return k.Engine.Do(k.t.Context(), caller, actions.Call{Action: action, Args: []byte(args)})
}

// MustDo is Do for a call that must work.
func (k *Talk) MustDo(action, args string) turn.Record {
	k.t.Helper()
	r, err := k.Do(action, args)
	if err != nil {
		k.t.Fatalf("%s %s: %v", action, args, err)
	}
	return r
}
