package tiers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"max/audit"
	"max/audit/audittest"
	"max/tiers/skill"
)

const beans = audit.Table[string]("bean")

// counter adds a bean and says how many there are, fails when asked to, and generates all else.
func counter(log *audit.Log) skill.DeciderFunc {
	return func(_ context.Context, r skill.Request) (skill.Plan, bool) {
		if r.Text != "add" && r.Text != "fail" {
			return skill.Plan{Skill: "answer", Tier: 2, Generate: func(_ context.Context, say func(string)) skill.Answer {
				say("One two ")
				say("three.")
				return skill.Answer{Reply: "One two three.", Model: "counting"}
			}}, true
		}
		return skill.Plan{Skill: "bean.add", Answer: skill.Answer{Reply: fmt.Sprint(len(beans.All(log)) + 1), Focus: "bean",
			Act: func(tx *audit.Tx) error {
				if err := beans.Put(tx, audit.NewID(), "bean"); err != nil || r.Text == "add" {
					return err
				}
				return errors.New("the jar is full")
			}}}, true
	}
}

func start(t *testing.T) (*Engine, *audit.Log) {
	log := audittest.Open(t)
	return New(log, counter(log)), log
}

func prepare(t *testing.T, e *Engine, text string) *Turn {
	return e.Prepare(t.Context(), skill.Request{Text: text, Actor: audit.Voice})
}

func finish(turn *Turn) (record skill.Record, said string) {
	record = turn.Finish(func(text string) { said += text })
	return record, said
}

func TestAPreparedTurnHasNoEffectAndIsDecidedAgainIfThingsChange(t *testing.T) {
	e, log := start(t)
	waiting := prepare(t, e, "add")
	if log.Seq() != 0 || len(e.History()) != 0 {
		t.Fatal("preparing had an effect")
	}
	finish(prepare(t, e, "add"))
	if record, said := finish(waiting); said != "2" || record.Reply != "2" || !slices.Equal(record.Audit, []int64{2}) {
		t.Fatalf("said %q: %+v", said, record)
	}
}

func TestAFailedActIsNeverClaimed(t *testing.T) {
	e, log := start(t)
	record, said := finish(prepare(t, e, "fail"))
	if record.Status != skill.Failed || said != "I couldn't do that: the jar is full." || len(beans.All(log)) != 0 || len(record.Audit) != 1 {
		t.Fatalf("said %q: %+v", said, record)
	}
}

func TestRequestsWithNoWordsOrTooMany(t *testing.T) {
	e, log := start(t)
	if record, _ := finish(prepare(t, e, " ?! ")); record.Status != skill.Ignored || log.Seq() != 0 {
		t.Errorf("%+v", record)
	}
	if record, _ := finish(prepare(t, e, strings.Repeat("a", LongestRequest+1))); record.Status != skill.Failed || len(record.Heard) > 100 {
		t.Errorf("%+v", record)
	}
}

func TestTheConversationResumesAsItWasAmended(t *testing.T) {
	e, log := start(t)
	finish(prepare(t, e, "add"))
	early, _ := finish(prepare(t, e, "add"))
	turn := prepare(t, e, "count")
	peeked := strings.Join(slices.Collect(turn.Peek()), "")
	long, said := finish(turn)
	if err := errors.Join(e.Retract(early), e.Interrupted(long, 2)); err != nil || said != long.Reply || peeked != said {
		t.Fatalf("%v; said %q, peeked %q", err, said, peeked)
	}
	for _, history := range [][]skill.Exchange{e.History(), New(log).History()} {
		focus, _ := skill.FocusOf[string](history[0], "bean")
		if len(history) != 2 || focus != "bean" || history[1].Reply != "One two" || len(beans.All(log)) != 1 {
			t.Fatalf("%+v", history)
		}
	}
	if _, err := log.Commit(audit.Entry{Actor: audit.Voice, Action: "memory.forget"}, func(tx *audit.Tx) error { return tx.Erase(long.Audit[0]) }); err != nil {
		t.Fatal(err)
	}
	if len(e.History()) != 1 {
		t.Errorf("an erased turn stayed: %+v", e.History())
	}
}
