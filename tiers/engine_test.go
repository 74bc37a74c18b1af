package tiers_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"max/audit"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/turn"
	"max/tiers/understanding"
)

const beans = audit.Table[string]("bean")

type saying = *actions.Outcome[actions.Message]

// jar adds a bean and says how many there are, fails when asked to, and counts slowly.
func jar(log *audit.Log) skill.Skill {
	add := func(failure error) func(actions.Context, actions.None) (saying, error) {
		return func(actions.Context, actions.None) (saying, error) {
			count := actions.Message{Text: fmt.Sprint(len(beans.All(log)) + 1)}
			return actions.Commit(count, func(tx *audit.Tx) error {
				return errors.Join(beans.Put(tx, audit.NewID(), "bean"), failure)
			}), nil
		}
	}
	count := func(actions.Context, actions.None) (*actions.Outcome[counted], error) {
		return actions.Stream(counted{}, func(_ context.Context, say func(string)) (*actions.Outcome[counted], error) {
			say("One two ")
			say("three.")
			return actions.Answer(counted{}), nil
		}, nil), nil
	}
	ponder := func(actions.Context, actions.None) (saying, error) {
		return actions.Stream(actions.Message{}, func(ctx context.Context, _ func(string)) (saying, error) {
			<-ctx.Done()
			return actions.Answer(actions.Message{}), nil
		}, nil), nil
	}
	spec := func(name string, risk actions.Risk) actions.Spec {
		return actions.Spec{Name: name, Description: "Use the jar.", Risk: risk}
	}
	phrasings := "# bean.add\nadd\n# bean.spill\nspill\n# bean.count\ncount\n# bean.ponder\nponder\n"
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec("bean.add", actions.Change), add(nil)),
			actions.Define(spec("bean.spill", actions.Change), add(errors.New("the jar is full"))),
			actions.Define(spec("bean.count", actions.Read), count),
			actions.Define(spec("bean.ponder", actions.Read), ponder),
		},
		Grammar: understanding.Grammar{Data: fstest.MapFS{"phrasings.txt": {Data: []byte(phrasings)}}},
	}
}

type counted struct{}

func (counted) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: "One two three.", Tier: 2, Model: "counting"}
}

func prepare(t *testing.T, talk *skilltest.Talk, text string) *tiers.Turn {
	return talk.Engine.Prepare(t.Context(), tiers.Request{Text: text, Actor: audit.Voice})
}

func finish(prepared *tiers.Turn) (record turn.Record, said string) {
	record = prepared.Finish(func(text string) { said += text })
	return record, said
}

func TestAPreparedTurnHasNoEffectAndIsDecidedAgainIfThingsChange(t *testing.T) {
	talk := skilltest.New(t, jar)
	waiting := prepare(t, talk, "add")
	if talk.Log.Seq() != 0 || len(talk.Dialogue.History()) != 0 {
		t.Fatal("preparing had an effect")
	}
	talk.Say("add")
	if record, said := finish(waiting); said != "2" || record.Reply != "2" || !slices.Equal(record.Audit, []int64{2}) {
		t.Fatalf("said %q: %+v", said, record)
	}
}

func TestAFailedChangeIsNeverClaimed(t *testing.T) {
	talk := skilltest.New(t, jar)
	record, said := finish(prepare(t, talk, "spill"))
	if record.Status != turn.Failed || said != "I couldn't do that: the jar is full." {
		t.Errorf("said %q: %+v", said, record)
	}
	if len(beans.All(talk.Log)) != 0 || len(record.Audit) != 1 {
		t.Errorf("want no bean and one row: %+v", record)
	}
}

func TestATurnStoppedBeforeItsFirstWordIsNotAnswered(t *testing.T) {
	talk := skilltest.New(t, jar)
	for _, actor := range []string{audit.CommandLine, audit.Voice} {
		ctx, stop := context.WithCancel(t.Context())
		prepared := talk.Engine.Prepare(ctx, tiers.Request{Text: "ponder", Actor: actor})
		stop()
		if record, _ := finish(prepared); record.Status != turn.Failed || !strings.Contains(record.Reply, "stopped") {
			t.Errorf("%s: %+v", actor, record)
		}
	}
}

func TestRequestsWithNoWordsOrTooMany(t *testing.T) {
	talk := skilltest.New(t, jar)
	if record := talk.Say(" ?! "); record.Status != turn.Ignored || talk.Log.Seq() != 0 {
		t.Errorf("%+v", record)
	}
	record := talk.Say(strings.Repeat("a", tiers.LongestRequest+1))
	if record.Status != turn.Failed || len(record.Heard) > 100 {
		t.Errorf("%+v", record)
	}
}

// The voice makes a reply's sound while the turn is being finished. Run with -race.
func TestATurnCanBeReadWhileItIsFinished(t *testing.T) {
	talk := skilltest.New(t, jar)
	for text, want := range map[string]string{"add": "1", "count": "One two three."} {
		prepared := prepare(t, talk, text)
		talk.Say("spill") // so that it is decided again
		var readers sync.WaitGroup
		readers.Go(func() {
			prepared.Ending()
			if peeked := strings.Join(slices.Collect(prepared.Peek()), ""); peeked != want {
				t.Errorf("peeked %q, want %q", peeked, want)
			}
		})
		if _, said := finish(prepared); said != want {
			t.Errorf("said %q, want %q", said, want)
		}
		readers.Wait()
	}
}

func TestTheConversationResumesAsItWasAmended(t *testing.T) {
	talk := skilltest.New(t, jar)
	talk.Now = time.Time{}
	talk.Say("add")
	early, long := talk.Say("add"), talk.Say("count")
	if err := errors.Join(talk.Engine.Retract(early), talk.Dialogue.Interrupted(long, 2)); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		history := talk.Dialogue.History()
		if len(history) != 2 || history[1].Reply != "One two" || len(beans.All(talk.Log)) != 1 {
			t.Fatalf("%+v", history)
		}
		talk.Restart()
	}
	erase := func(tx *audit.Tx) error { return tx.Erase(long.Audit[0]) }
	if _, err := talk.Log.Commit(audit.Entry{Actor: audit.Voice, Action: "memory.forget"}, erase); err != nil {
		t.Fatal(err)
	}
	if history := talk.Dialogue.History(); len(history) != 1 {
		t.Errorf("an erased turn stayed: %+v", history)
	}
}
