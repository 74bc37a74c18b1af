package runs_test

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	run "max/tiers/runs"
)

func TestAFaultyWorkflowIsRefusedAtTheStart(t *testing.T) {
	runner := run.New(run.Config{Log: audittest.Open(t)})
	for want, steps := range map[string][]step{
		`unknown step "c"`:  {noting("a", "b"), noting("b", "c")},
		`unknown step "d"`:  {{Name: "a", Do: noting("a").Do, OnError: "d"}},
		"b is unreachable":  {noting("a"), noting("b")},
		"a name of its own": {noting("a", "a"), noting("a")},
		"either Do or":      {{Name: "a"}},
		"has no steps":      {},
	} {
		if _, err := run.Define(runner, "test", steps...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func counting(visits, until int) step {
	return step{Name: "count", Next: []string{"count", run.End}, Visits: visits, Do: func(_ *run.Context, s *tally) (string, error) {
		if s.Count, s.Seen = s.Count+1, append(s.Seen, "one more item"); s.Count == until {
			return run.End, nil
		}
		return "count", nil
	}}
}

func TestALoopEndsAtItsBound(t *testing.T) {
	r := start(t, counting(3, 5))
	if got := r.is(run.Failed); r.state.Count != 3 || !strings.Contains(got.Report, "limit of 3") {
		t.Errorf("%+v: %s", r.state, got.Report)
	}
}

func TestStorageGrowsLinearlyOverAThousandSteps(t *testing.T) {
	r := start(t, counting(1000, 1000))
	var first, second int
	r.must(r.log.Read(t.Context(), func(q audit.Querier) error {
		return q.QueryRow(`SELECT (sum(length(body)) FILTER (n <= 500))::INT, (sum(length(body)) FILTER (n > 500))::INT FROM run_events`).Scan(&first, &second)
	}))
	if len(r.is(run.Done).Steps) != 1000 || len(r.state.Seen) != 1000 || second > first*11/10 {
		t.Errorf("%d items; %d bytes for the first half, %d for the second", len(r.state.Seen), first, second)
	}
}

func TestTimeoutsAndPanicsAreRetriedAndThenTakeTheErrorRoute(t *testing.T) {
	var attempts int
	r := start(t, step{Name: "try", Timeout: 20 * time.Millisecond, Retries: 2, OnError: "mend", Do: func(c *run.Context, s *tally) (string, error) {
		if s.Count, attempts = 7, attempts+1; attempts == 2 {
			panic("a fault")
		}
		<-c.Done()
		return "", c.Err()
	}}, step{Name: "mend", Do: func(c *run.Context, s *tally) (string, error) {
		s.Name = c.Failure()
		return "", nil
	}})
	if r.is(run.Done); attempts != 3 || r.state.Count != 0 || r.state.Name != "try took longer than 20ms" {
		t.Errorf("%d attempts left %+v", attempts, r.state)
	}
}

func TestParallelBranchesMergeAsDeclared(t *testing.T) {
	adding := func(name string, writes map[string]run.Merge, change func(*tally)) run.Branch[tally] {
		return run.Branch[tally]{Name: name, Writes: writes, Do: func(_ *run.Context, s *tally) error {
			s.Seen = append(s.Seen, name)
			change(s)
			return nil
		}}
	}
	appends, replaces := map[string]run.Merge{"seen": run.Append}, map[string]run.Merge{"seen": run.Append, "name": run.Replace}
	slow, rename := func(*tally) { time.Sleep(20 * time.Millisecond) }, func(s *tally) { s.Name = s.Seen[0] }

	r := start(t, step{Name: "fan", Parallel: []run.Branch[tally]{adding("a", appends, slow), adding("b", replaces, rename)}})
	if r.is(run.Done); !slices.Equal(r.state.Seen, []string{"a", "b"}) || r.state.Name != "b" {
		t.Errorf("%+v", r.state)
	}
	for want, branches := range map[string][]run.Branch[tally]{
		"both changed name": {adding("a", replaces, rename), adding("b", replaces, rename)},
		"does not declare":  {adding("a", appends, rename)},
	} {
		r := start(t, step{Name: "fan", Parallel: branches})
		if report := r.is(run.Failed).Report; !strings.Contains(report, want) || len(r.state.Seen) > 0 {
			t.Errorf("want %q, got %q and %+v", want, report, r.state)
		}
	}
}

func TestOfTwoToolsInOneStepOneWaitsAndEachRunsOnce(t *testing.T) {
	var calls [2]atomic.Int32
	using := func(i int, name string) run.Branch[tally] {
		return run.Branch[tally]{Name: name, Do: func(c *run.Context, _ *tally) error {
			if name == "careful" {
				if _, err := c.Ask(name, run.Question{Kind: run.Review}); err != nil {
					return err
				}
			}
			return effect(c, name, func() error { calls[i].Add(1); return nil })
		}}
	}
	r := start(t, step{Name: "fan", Parallel: []run.Branch[tally]{using(0, "quick"), using(1, "careful")}})
	r.restart()
	r.answer("go on")
	if r.is(run.Done); calls[0].Load() != 1 || calls[1].Load() != 1 {
		t.Errorf("%d and %d calls", calls[0].Load(), calls[1].Load())
	}
}

func TestASubWorkflowPausesAndReturnsToItsParent(t *testing.T) {
	inner := run.Sub("inner", func(s *tally) *string { return &s.Name }, "after",
		run.Step[string]{Name: "ask", Next: []string{"shout"}, Do: func(c *run.Context, name *string) (string, error) {
			answer, err := c.Ask("name", run.Question{Kind: run.Review})
			*name = answer.Text
			return "", err
		}},
		run.Step[string]{Name: "shout", Do: func(_ *run.Context, name *string) (string, error) {
			*name = strings.ToUpper(*name)
			return "", nil
		}})
	r := start(t, append([]step{noting("before", "inner"), noting("after")}, inner...)...)
	r.restart()
	r.answer("ada")
	if got := r.is(run.Done); r.state.Name != "ADA" || !slices.Equal(r.state.Seen, []string{"before", "after"}) || got.Steps[2].Name != "inner/shout" {
		t.Errorf("%+v after %+v", r.state, got.Steps)
	}
}

func TestAFailedEffectIsTriedAgainOnlyByARetry(t *testing.T) {
	calls := 0
	r := start(t, step{Name: "send", Retries: 1, Do: func(c *run.Context, _ *tally) (string, error) {
		return "", effect(c, "send", func() error { calls++; return errors.New("refused") })
	}})
	if report := r.is(run.Failed).Report; calls != 2 || !strings.Contains(report, "refused") {
		t.Errorf("%d calls: %s", calls, report)
	}
}
