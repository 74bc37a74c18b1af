package runs_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/tiers/runs"
	"max/tiers/runs/trust"
)

func TestOnlyAPersonAnswersAndOnlyOnce(t *testing.T) {
	r := start(t, noting("first", "ask"), asking("ask"))
	yes := r.Answer(r.id, r.is(runs.Waiting).Question.ID, runs.Answer{Verdict: runs.Approve})
	if r.Do(audit.Max, yes) == nil {
		t.Error("MAX answered its own question")
	}
	r.do(yes)
	if r.is(runs.Done); r.Do(audit.Window, yes) == nil || len(r.state.Seen) != 1 {
		t.Errorf("a second answer counted, or a step ran twice: %+v", r.state)
	}
}

func TestOneCountdownCoversARunAndARestartOffersItAgain(t *testing.T) {
	r := start(t, marking("a", "b"), marking("b"))
	before := r.is(runs.Countdown).Until
	r.restart()
	if again := r.is(runs.Countdown).Until; !again.After(before) || len(marks.All(r.log)) != 2 {
		t.Fatalf("the countdown ended at %v, and now at %v", before, again)
	}
	r.do(r.Stop(r.id))
	if report := r.is(runs.Cancelled).Report; len(marks.All(r.log)) != 0 || !strings.Contains(report, "reversed") {
		t.Errorf("%d marks stay: %s", len(marks.All(r.log)), report)
	}
	if stage := trust.Of(r.log, "mark.add").Stage; stage != trust.Supervised {
		t.Errorf("after one override the skill is %s", stage)
	}
}

func TestChangesStayOnceTheCountdownIsOver(t *testing.T) {
	r := start(t, marking("a"))
	_, err := settings.Set(r.log, audit.Window, settings.Countdown.Key, "1")
	r.must(err)
	for r.restart(); r.CountingDown(); {
		time.Sleep(10 * time.Millisecond)
	}
	if r.is(runs.Done); len(marks.All(r.log)) != 1 || r.Do(audit.Window, r.Stop(r.id)) == nil {
		t.Error("the change did not stay")
	}
}

func TestStopInterruptsAStepUnderWay(t *testing.T) {
	begun := make(chan struct{})
	hang := func(c *runs.Context, _ *tally) (string, error) {
		close(begun)
		<-c.Done()
		return "", c.Err()
	}
	r := start(t, marking("a", "ask"), asking("ask", "hang"), step{Name: "hang", Do: hang})
	r.must(r.Do(audit.Window, r.Answer(r.id, r.is(runs.Waiting).Question.ID, runs.Answer{Verdict: runs.Approve})))
	<-begun
	r.do(r.Stop(r.id))
	if r.is(runs.Cancelled); len(marks.All(r.log)) != 0 {
		t.Error("its change stays")
	}
}

func TestARewindReversesLaterChangesAndGoesAgain(t *testing.T) {
	r := start(t, marking("kept", "ask"), asking("ask", "dropped"), marking("dropped", "last"), noting("last"))
	r.answer("Ada")
	steps := r.is(runs.Countdown).Steps
	if len(steps[0].Reverses) != 2 || len(steps[1].Reverses) != 1 || len(steps[3].Reverses) != 0 {
		t.Errorf("%+v", steps)
	}
	r.do(r.Rewind(r.id, steps[1].N))
	if _, stays := marks.Get(r.log, "dropped"); stays || len(marks.All(r.log)) != 1 || r.state.Name != "" {
		t.Fatalf("%+v with %d marks", r.state, len(marks.All(r.log)))
	}
	r.answer("Grace")
	r.is(runs.Countdown)
	if r.state.Name != "Grace" || !slices.Equal(r.state.Seen, []string{"last"}) || len(marks.All(r.log)) != 2 {
		t.Errorf("%+v", r.state)
	}
}

func TestRetentionDeletesTheStepsOfEndedRunsAndNoAuditRow(t *testing.T) {
	r := start(t, asking("ask"))
	later := time.Now().AddDate(0, 0, 31)
	r.must(r.Prune(t.Context(), later))
	r.answer("still here")
	r.must(r.Prune(t.Context(), time.Now()))
	r.is(runs.Done)
	rows := r.log.Seq()
	r.must(r.Prune(t.Context(), later))
	if _, err := r.Get(t.Context(), r.id); !errors.Is(err, runs.ErrUnknown) || r.log.Seq() != rows+1 {
		t.Errorf("%v, with %d rows after %d", err, r.log.Seq(), rows)
	}
}

func TestForgettingDeletesARunThatHoldsTheText(t *testing.T) {
	r := start(t, asking("ask"))
	r.answer("the code is 4417")
	for _, text := range []string{"another thing", "4417"} {
		_, err := r.log.Commit(audit.Entry{Actor: audit.Window, Action: "memory.forget"}, func(tx *audit.Tx) error {
			return r.Forget(tx, func(held string) bool { return strings.Contains(held, text) })
		})
		r.must(err)
		if _, err := r.Get(t.Context(), r.id); errors.Is(err, runs.ErrUnknown) != (text == "4417") {
			t.Errorf("after forgetting %q: %v", text, err)
		}
	}
}
